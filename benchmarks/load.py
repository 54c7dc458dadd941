"""/roll under load, beside a bot that does nothing; its delay while maps are drawn; and memory."""

import asyncio
import statistics
import time

from benchmarks.rig import hosted, mib, yardstick


async def rate(discord, count):
    """Commands a second, with 100 in flight."""

    async def roller():
        for _ in range(count // 100):
            await discord.slash("roll", dice="1d20+5")

    start = time.perf_counter()
    async with asyncio.timeout(300):
        await asyncio.gather(*(roller() for _ in range(100)))
    return count / (time.perf_counter() - start)


async def p99(discord):
    delays = []
    for _ in range(1500):
        delays.append((await discord.slash("roll", dice="1d20+5")).ack_seconds)
        await asyncio.sleep(0.004)
    return 1000 * statistics.quantiles(delays, n=100)[98], max(delays)


async def while_drawing(discord):
    await discord.gm("sector create", name="Reach", size="traveller-sector")
    quiet, _ = await p99(discord)
    rolling, maps = asyncio.create_task(p99(discord)), []

    async def draw():
        while not rolling.done():
            maps.append(await discord.slash("sector show"))

    await asyncio.gather(*(draw() for _ in range(4)))
    busy, slowest = await rolling
    print(
        f"/roll p99: {quiet:.1f} ms quiet, {busy:.1f} ms while four 32×40 maps are drawn: {busy / quiet:.1f} times"
    )
    print(
        f"Latest first response: {max(slowest, *(m.ack_seconds for m in maps)):.2f} s, over {len(maps)} maps"
    )


async def busy_memory(discord):
    discord.remember = True  # some of these answer with two messages
    work = asyncio.gather(
        *(discord.slash("sector export", format="png") for _ in range(3)),
        *(discord.slash("odds", dice="400d100kh200", _user=str(user)) for user in (5, 6)),
        discord.gm("sector create", name="More", size="traveller-sector", density="dense"),
        discord.gm("campaign export"),
    )
    rss = pss = 0
    while not work.done():
        rss, pss = max(rss, mib(discord)), max(pss, mib(discord, measure="pss"))
        await asyncio.sleep(0.05)
    await work
    return f"{pss:.0f} MiB (PSS), or {rss:.0f} as the sum of RSS"


async def main():
    async with hosted() as discord, yardstick() as idle:
        print(f"Idle: {mib(discord):.0f} MiB (the bot that does nothing: {mib(idle):.0f})")
        await rate(idle, 1000), await rate(discord, 1000)
        rounds = [(await rate(idle, 2000), await rate(discord, 2000)) for _ in range(21)]
        nothing, rolls = map(statistics.median, zip(*rounds, strict=True))
        # So that the machine's drift cancels.
        ratio = statistics.median(ours / theirs for theirs, ours in rounds)
        print(f"With 100 in flight: {rolls:.0f} rolls a second against {nothing:.0f}: {ratio:.2f}")
        sizes = [mib(discord)]
        for _ in range(4):
            await rate(discord, 25_000)
            sizes.append(mib(discord))
        print("MiB at each 25,000 of 100,000 more rolls:", ", ".join(f"{size:.1f}" for size in sizes))
        await while_drawing(discord)
        print(f"Peak with every worker busy: {await busy_memory(discord)}")


if __name__ == "__main__":
    asyncio.run(main())
