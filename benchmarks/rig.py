"""What the process benchmarks share."""

import asyncio
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.rigs.process import Hosted


@asynccontextmanager
async def hosted(*argv, start=True, **env):
    with tempfile.TemporaryDirectory() as folder:
        async with Hosted(Path(folder), forked=False) as discord:
            discord.remember = False
            if start:
                await discord.start(*argv, **{"NAVCOMP_WARM_WORKER": "on"} | env)
                await asyncio.sleep(3)  # until the start-up purge and backup are over
            yield discord


def yardstick():
    return hosted(str(Path(__file__).with_name("idle_bot.py")))


async def median_ms(act, times):
    """`act` gets the number of the run. The first, which warms up, isn't counted."""
    taken = []
    for run in range(times + 1):
        start = time.perf_counter()
        await act(run)
        taken.append(time.perf_counter() - start)
    return 1000 * statistics.median(taken[1:])


def mib(discord, *, workers=True, measure="rss"):
    """`rss` counts a library again in each process that has it; `pss` (Linux only) shares it out."""
    total = 0
    for process in [psutil.Process(discord.process.pid), *(discord.children() if workers else [])]:
        with suppress(psutil.Error):
            total += getattr(
                process.memory_full_info() if measure == "pss" else process.memory_info(), measure
            )
    return total / 2**20
