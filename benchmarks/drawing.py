"""Drawing beside release 1.1, and the first picture after a start. Takes a sector's file and its XML, or rolls one."""

import asyncio
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from benchmarks.rig import hosted, median_ms, mib

ROOT, RELEASE, ROUNDS = Path(__file__).parents[1], "8479929", 7
_FIRST = {
    "A nav map": ("navmap", {"system": "Enyo"}),
    "A window of a sector": ("sector show", {"sector": "Reach", "around": "1620"}),
    "A sector's overview": ("sector show", {"sector": "Reach"}),
    "A region": ("wilderness map", {"region": "Moor"}),
}


def drawing_ms(tree, files):
    script = Path(__file__).with_name("timed_drawing.py")
    return json.loads(
        subprocess.check_output([sys.executable, script, *files], env=os.environ | {"PYTHONPATH": str(tree)})
    )


def beside_the_release(files):
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(release)
        rounds = [[drawing_ms(tree, files) for tree in (release, ROOT)] for _ in range(ROUNDS)]
    print("| Picture | 1.1, ms | Now, ms | Times as fast |\n|---|---|---|---|")
    for name in rounds[0][0]:
        then, now = (min(each[side][name] for each in rounds) for side in (0, 1))
        print(f"| {name} | {then:.0f} | {now:.0f} | {then / now:.2f} |")


async def first_and_later_ms(discord, warm, command, options):
    await discord.stop()
    await discord.start(NAVCOMP_WARM_WORKER=warm)
    await asyncio.sleep(3)
    idle = mib(discord), mib(discord, measure="pss")
    start = time.perf_counter()
    await discord.gm(command, **options)
    first = 1000 * (time.perf_counter() - start)
    later = await median_ms(lambda _: discord.gm(command, **options), 5)
    return (
        first,
        later,
        first / later,
        *idle,
    )  # each start has its own ratio, so that the machine's drift cancels


async def after_a_start():
    async with hosted() as discord:
        await discord.gm("sector create", name="Reach", size="traveller-sector", seed="1")
        await discord.gm("navmap", system="Enyo", jumps="Gimle, Dakota")
        await discord.gm("region set", name="Moor", seed="1")
        await discord.gm("travel", to="Moor")
        print(
            "| Picture | Warm worker | First, ms | Later, ms | Times | Idle RSS, MiB | PSS |\n|---|---|---|---|---|---|---|"
        )
        for name, (command, options) in _FIRST.items():
            for warm, starts in (("on", 9), ("off", 1)):
                runs = [await first_and_later_ms(discord, warm, command, options) for _ in range(starts)]
                first, later, times, rss, pss = map(statistics.median, zip(*runs, strict=True))
                print(
                    f"| {name} | {warm} | {first:.0f} | {later:.0f} | {times:.2f} | {rss:.0f} | {pss:.0f} |"
                )


if __name__ == "__main__":
    beside_the_release(sys.argv[1:])
    asyncio.run(after_a_start())
