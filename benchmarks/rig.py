"""What the process benchmarks share."""

import asyncio
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.rigs.process import Hosted


@asynccontextmanager
async def hosted(*argv, start=True):
    with tempfile.TemporaryDirectory() as folder:
        async with Hosted(Path(folder)) as discord:
            discord.remember = False
            if start:
                await discord.start(*argv)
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


def mib(discord, *, workers=True):
    processes = [psutil.Process(discord.process.pid), *(discord.children() if workers else [])]
    total = 0
    for process in processes:
        try:
            total += process.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 2**20
