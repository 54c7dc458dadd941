"""Worker processes for whatever would stall the event loop. All but one start on demand, and retire when idle."""

import asyncio
import importlib
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from pebble import ProcessExpired, ProcessPool

from bot.errors import TooHardError, UserError

MAX_WAITING = 256
IDLE_SECONDS = 300
SMALL_HEXES = 20 * 20  # a job is large if it takes longer than drawing so many hexes of a sector
MOST_WORKERS = 8  # in one pool
_A_WHOLE_SECTOR = 32 * 40
_GAVE_UP = 3  # the exit code of a worker that ends itself
_CHECK_SECONDS = 0.5

P = ParamSpec("P")
T = TypeVar("T")


class _Setup(NamedTuple):
    preload: str | None  # a module
    most_growth: int | None  # bytes


def _start_worker(preload: str | None, most_growth: int | None) -> None:
    if preload:  # so that loading it counts against no job's time or memory
        importlib.import_module(preload)
    threading.Thread(target=_watch, args=(most_growth,), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)


def _watch(most_growth: int | None) -> None:
    """End this worker with its parent, even one that was killed, or once it has grown by so many bytes."""
    parent = multiprocessing.parent_process()
    assert parent
    if most_growth is None:
        parent.join()
    else:
        import psutil  # here, as only these workers need it

        memory = psutil.Process().memory_info
        limit = memory().rss + most_growth
        while parent.is_alive() and memory().rss < limit:
            parent.join(0.02)
    os._exit(_GAVE_UP)


def _timed(job: Callable[[], T]) -> tuple[T | UserError, float]:
    """A job's result or its refusal, and the seconds that it took."""
    start = time.process_time()
    try:
        return job(), time.process_time() - start
    except UserError as error:
        return error, time.process_time() - start


class _Crew:
    """Processes that start and end together."""

    def __init__(self, size: int, setup: _Setup) -> None:
        self.size, self._setup = size, setup
        self.jobs = 0  # running or waiting
        self._pool: ProcessPool | None = None

    @property
    def is_running(self) -> bool:
        return self._pool is not None and self._pool.active

    async def run(self, job: Callable[[], object], seconds: float) -> Any:
        self.jobs += 1
        try:
            return await self._run(job, seconds)
        finally:
            self.jobs -= 1

    async def _run(self, job: Callable[[], object], seconds: float) -> Any:
        if self._pool is None or not self._pool.active:
            # Spawn, because Windows has nothing else, and a fork would copy held locks.
            context: Any = multiprocessing.get_context("spawn")
            broken = self._pool
            self._pool = ProcessPool(
                self.size, initializer=_start_worker, initargs=self._setup, context=context
            )
            await _stop(broken)
        pool = self._pool
        try:
            # The first job starts the processes, which takes too long for the event loop.
            future = await asyncio.to_thread(pool.schedule, _timed, (job,), {}, seconds)
        except RuntimeError as error:  # a worker died since the check above
            raise BrokenProcessPool from error
        answer = asyncio.wrap_future(future)
        try:
            # A pool that breaks just as it takes a job never answers for it.
            while not (await asyncio.wait([answer], timeout=_CHECK_SECONDS))[0]:
                if self._pool and not pool.active:
                    raise BrokenProcessPool
            return answer.result()
        finally:
            answer.cancel()

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        await _stop(pool)


class WorkerPool:
    """Worker processes that run jobs from a queue. Each tenant has one job in it at a time, so tenants take turns."""

    def __init__(
        self,
        size: int,
        seconds: float,
        too_slow: str,
        preload: str | None = None,
        most_growth: int | None = None,
    ) -> None:
        self.size, self._seconds, self._too_slow = size, seconds, too_slow
        self.charge: Callable[[int, float], None] = lambda tenant, seconds: None  # hears of each job's time
        self._setup = _Setup(preload, most_growth)
        self._crews = [_Crew(size, self._setup)]
        self._warm_up: Callable[[], object] | None = None
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0
        self._last_used = 0.0

    async def run(self, tenant: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= MAX_WAITING:
            raise UserError("Navcomp is very busy just now. Try again in a minute.")
        call = partial(job, *args, **kwargs)
        self._waiting += 1
        try:
            async with self._turns.setdefault(tenant, asyncio.Lock()):
                try:
                    result, seconds = await self._attempt(call)
                except (ProcessExpired, BrokenProcessPool):  # jobs are pure, so a second try is safe
                    result, seconds = await self._attempt(call)
        except TimeoutError:
            result, seconds = TooHardError(self._too_slow), self._seconds
        except ProcessExpired as error:
            # Where memory is limited, any death counts as too hard, as a library may abort for want of it.
            if error.exitcode != _GAVE_UP and self._setup.most_growth is None:
                raise
            result, seconds = TooHardError(self._too_slow), self._seconds
        finally:
            self._waiting -= 1
            self._last_used = time.monotonic()
        self.charge(tenant, seconds)
        if isinstance(result, UserError):
            raise result
        return cast(T, result)

    async def _attempt(self, job: Callable[[], object]) -> Any:
        crew = min(self._crews, key=lambda crew: crew.jobs // crew.size)
        return await crew.run(job, self._seconds)

    @property
    def is_running(self) -> bool:
        return any(crew.is_running for crew in self._crews)

    @property
    def has_a_warm_worker_free(self) -> bool:
        return self._warm_up is not None and not self._crews[0].jobs

    async def keep_one_warm(self, warm_up: Callable[[], object]) -> None:
        """Start one worker now, have it run `warm_up`, and never retire it. Any others still start on demand."""
        await self.close()
        self._warm_up = warm_up
        self._crews = [_Crew(size, self._setup) for size in (1, self.size - 1) if size]
        await self._keep_warm()

    async def _keep_warm(self) -> None:
        if self._warm_up and not self._crews[0].is_running:
            with suppress(ProcessExpired, BrokenProcessPool, TimeoutError):  # then the first job starts it
                await self._crews[0].run(self._warm_up, self._seconds)

    async def retire_if_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """End the processes if they have been idle for `seconds`. That is the one sure way to get their memory back."""
        if not self._waiting and time.monotonic() - self._last_used >= seconds:
            for crew in self._crews[1:] if self._warm_up else self._crews:
                await crew.close()
            await self._keep_warm()  # it may have died

    async def close(self) -> None:
        self._warm_up = None
        await asyncio.gather(*(crew.close() for crew in self._crews))


async def _stop(pool: ProcessPool | None) -> None:
    if pool:
        pool.stop()
        await asyncio.to_thread(pool.join)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """The bot's pools of workers.

    They are kept apart, so that a large map, a campaign's file or a hard question of odds delays nobody's small map.
    """

    def __init__(self, cores: int | None = None) -> None:
        share = min(max(1, (cores or _cores()) // 2), MOST_WORKERS)
        too_slow = "That took too long. Try a smaller file, sector or area."
        self.small = WorkerPool(share, 30, too_slow)
        self.large = WorkerPool(share, 30, too_slow)
        # One on any host, so that campaign files take no more memory than the largest of them needs.
        self.campaign_files = WorkerPool(
            1,
            120,
            "That file is too much to read. Check that it is the right one, or split it.",
            most_growth=350 * 2**20,
        )
        self.odds = WorkerPool(
            max(2, share),
            3,
            "That roll is too much work for `/odds`, even to estimate. Try fewer dice, or fewer sides.",
            preload="bot.dice.odds",
            most_growth=24 * 2**20,
        )
        self.pools = (self.small, self.large, self.campaign_files, self.odds)

    def for_hexes(self, hexes: int) -> WorkerPool:
        return self.large if hexes > SMALL_HEXES else self.small

    def for_a_picture(self, hexes: int) -> WorkerPool:
        """A whole sector takes far less time to draw than a worker does to start, so it may borrow the warm one."""
        borrows = hexes <= _A_WHOLE_SECTOR and self.small.has_a_warm_worker_free and not self.large.is_running
        return self.small if borrows else self.for_hexes(hexes)

    async def free_memory(self) -> None:
        """End the idle workers that have done large jobs, or may have."""
        for pool in (self.large, self.campaign_files, self.odds):
            await pool.retire_if_idle(0)

    async def close(self) -> None:
        await asyncio.gather(*(pool.close() for pool in self.pools))
