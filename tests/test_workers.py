import asyncio
import os
import time
from concurrent.futures.process import BrokenProcessPool

import psutil
from pebble import ProcessPool
from pebble.pool.process import PoolManager

from bot.warm_up.jobs import warm_up
from bot.workers import WorkerPool, Workers
from tests.rigs.campaign_files import chain, in_one_sector
from tests.samples.imports import import_campaign


async def test_a_small_picture_or_route_does_not_queue_behind_a_large_one(table, gm):
    await import_campaign(table, gm, in_one_sector(chain(300)))
    blocked = [
        asyncio.create_task(table.workers.large.run(tenant, time.sleep, 60))
        for tenant in range(table.workers.large.size)
    ]
    await asyncio.sleep(0)
    assert await (await gm("/sector route start:S1 end:S5 jump:2")).png()
    assert not any(job.done() for job in blocked)
    assert table.workers.for_hexes((await gm("/sector show")).picture.hexes) is table.workers.large
    for job in blocked:
        job.cancel()
    await asyncio.gather(*blocked, return_exceptions=True)


def test_the_pools_grow_with_the_cores():
    assert [Workers(cores).small.size for cores in (1, 2, 4, 8, 128)] == [1, 1, 2, 4, 8]


async def test_a_pool_that_breaks_as_a_job_is_handed_over_is_replaced(monkeypatch):
    schedule, pool = ProcessPool.schedule, WorkerPool(1, 30, "Too slow.")

    def broken_once(processes, *args):
        monkeypatch.undo()
        processes.stop()
        return schedule(processes, *args)

    monkeypatch.setattr(ProcessPool, "schedule", broken_once)
    assert await pool.run(1, abs, -3) == 3
    await pool.close()


async def test_a_job_that_a_pool_loses_as_it_breaks_is_run_again(monkeypatch):
    pool = WorkerPool(1, 30, "Too slow.")

    def lose(manager, task):
        monkeypatch.undo()
        manager.handle_broken_pool(BrokenProcessPool())

    monkeypatch.setattr(PoolManager, "schedule", lose)
    assert await asyncio.wait_for(pool.run(1, abs, -3), 30) == 3
    await pool.close()


async def test_one_warm_worker_outlasts_any_wait_and_draws_a_whole_sector():
    workers = Workers(4)
    await workers.small.keep_one_warm(warm_up)
    warm = await workers.small.run(1, os.getpid)
    busy = await asyncio.gather(*(workers.small.run(tenant, os.getpid) for tenant in (1, 2)))
    await workers.small.retire_if_idle(0)
    assert [psutil.pid_exists(each) for each in busy] == [True, False]
    assert await workers.small.run(1, os.getpid) == warm
    assert [workers.for_a_picture(hexes) for hexes in (32 * 40, 99 * 99)] == [workers.small, workers.large]
    await workers.close()
    assert not psutil.pid_exists(warm)
