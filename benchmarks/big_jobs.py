"""One server does its worst, while another rolls dice, checks for encounters and opens a saved nav map.

A feature that can hold the write lock or a worker for long adds its own worst job to `jobs`.
"""

import asyncio
import random
import re
import time

from benchmarks.rig import hosted, mib
from tests.rigs.campaign_files import (
    campaign_file,
    chain,
    explored,
    in_one_sector,
    long_calendars,
    sector_csv,
)
from tests.rigs.fake_discord import text_of
from tests.rigs.process import GM, finished
from tests.rigs.table import CYVUSPE

NEIGHBOUR = "50"
PROBES = {"roll": {"dice": "1d20+5"}, "encounter": {"world": "Regina"}, "navmap": {"system": "Cyvuspe"}}


class Server:
    def __init__(self, discord, server_id):
        self.discord, self.id = discord, str(server_id)

    async def __call__(self, command, *labels, says="", **options):
        """Run a command, and tap these buttons in turn."""
        self.discord.guild = self.id
        message, *_ = await finished(self.discord, self.discord.slash(command, **GM, **options))
        for label in labels:
            self.discord.guild = self.id
            message, *_ = await finished(self.discord, self.discord.press(message, label))
        assert says in text_of(message), text_of(message)
        return message


async def probe(discord, command, until):
    worst = 0
    while not until.done():
        discord.guild = NEIGHBOUR
        worst = max(worst, (await discord.slash(command, **PROBES[command])).seconds)
        await asyncio.sleep(0.03)
    return worst


async def measure(discord, name, job):
    log_start, start, work = len(discord.log), time.perf_counter(), asyncio.ensure_future(job)
    probes = asyncio.gather(*(probe(discord, command, work) for command in PROBES))
    peak = 0
    while not work.done():
        peak = max(peak, await asyncio.to_thread(mib, discord))
        await asyncio.sleep(0.05)
    seconds, worst = time.perf_counter() - start, await probes
    hold = max(map(float, re.findall(r"lock was held for ([\d.]+) s", discord.log[log_start:])), default=0)
    delays = " | ".join(f"{1000 * delay:.0f}" for delay in worst)
    print(f"| {name} | {seconds:.1f} | {1000 * hold:.0f} | {peak:.0f} | {delays} |", flush=True)
    return work.result()


async def sector_jobs(discord, server, width, height):
    size, file = f"{width}×{height}", ("a.csv", sector_csv(width, height))
    importing = server("sector import", file=file, tunnels=True, hidden=True, says="Imported")
    await measure(discord, f"Import a full {size} sector, with tunnels", importing)
    await measure(discord, "Reveal it", server("sector reveal", "Reveal", says="Revealed"))
    route = server("sector route", start="0101", end=f"{width}{height}", jump=2, says="jumps")
    await measure(discord, "Find a route across it", route)
    update = ("a.csv", file[1].replace(b"A788899", b"B788899"))
    await measure(
        discord, "Update every world", server("sector import", "Update", file=update, says="Updated")
    )
    await server("polity set", name="Realm")
    await measure(
        discord, "Have a polity claim it", server("polity claim", polity="Realm", sector="a", says="claimed")
    )
    if width == 32:
        await measure(
            discord, "Roll it all again", server("sector reroll", "Roll again", density="dense", says="new")
        )
    await measure(discord, "Delete it", server("sector delete", "Delete", sector="a", says="Deleted"))
    await measure(discord, "Undo that", server("campaign undo", says="Undid"))


async def round_trip(discord, server, name, tables):
    file = ("a.json", await asyncio.to_thread(campaign_file, **tables))
    await server("campaign import", file=file, says="Imported")
    exported = await measure(discord, f"Export {name}", server("campaign export", says="All of"))
    again = server("campaign import", file=("b.json", discord.attachment(exported)), says="Imported")
    await measure(discord, "Import that", again)


def noisy_systems(count):
    """Descriptions that can't be packed, with an emoji, which makes Python's copy of the file four times as large."""
    chance, letters = random.Random(1), [chr(code) for code in range(33, 127)]
    return [
        {"id": n, "name": f"S{n}", "description": "😀" + "".join(chance.choices(letters, k=3990))}
        for n in range(1, count + 1)
    ]


async def jobs(discord):
    servers = (Server(discord, number) for number in range(100, 200))
    await measure(discord, "Quiet", asyncio.sleep(5))
    await measure(
        discord,
        "Roll a dense 32×40 sector",
        next(servers)("sector create", name="A", size="traveller-sector", density="dense"),
    )
    await sector_jobs(discord, next(servers), 32, 40)
    await sector_jobs(discord, next(servers), 99, 99)

    server, file = next(servers), ("a.json", campaign_file(**chain(10_000, mapped=True)))
    await measure(discord, "Import 10,000 nav maps", server("campaign import", file=file, says="Imported"))

    server = next(servers)
    await server("campaign import", file=("a.json", campaign_file(**in_one_sector(chain(9801, mapped=True)))))
    await measure(
        discord,
        "Delete all that one edit can of a 99×99 sector with every nav map",
        server("sector delete", "Delete", sector="Vast", says="Deleted"),
    )
    await measure(discord, "Undo that", server("campaign undo", says="Undid"))

    server = next(servers)
    await server("campaign import", file=("a.json", campaign_file(**chain(1000))))
    await server("travel", to="S1")
    await measure(
        discord,
        "*Go without stops* on 999 jumps",
        server("travel", "Go without stops", to="S1000", says="waits"),
    )

    server, rows = (
        next(servers),
        "".join(f"{n}. Row {n}, which has {'some words ' * 5}\n" for n in range(1, 10_001)),
    )
    file = ("a.md", "".join(f"# Table {letter}\n{rows}" for letter in "ABCDE").encode())
    await measure(discord, "Import 50,000 rows of tables", server("table import", file=file, says="5 tables"))
    await measure(discord, "Replace them", server("table import", "Replace", file=file, says="5 tables"))
    await measure(discord, "Undo that", server("campaign undo", says="Undid"))

    server, file = next(servers), ("a.json", campaign_file(**in_one_sector(chain(9801))))
    await server("campaign import", file=file, says="Imported")
    await measure(
        discord, "Make the atlas of a 99×99 sector, and find it too large", server("atlas", says="one sector")
    )

    server = next(servers)
    await server("campaign create", name="Stores")
    for number in range(50):
        await server("tally", name=f"Stock {number}", set="500", daily="-1")
    await measure(
        discord, "Pass ten years with 50 daily tallies", server("date", advance=3650, says="ran out")
    )

    server = next(servers)
    await server("campaign import", file=("a.json", campaign_file(**explored(7000))), says="Imported")
    await measure(discord, "Draw a region of 7,000 hexes", server("wilderness map", says="7000 hexes"))
    await measure(discord, "Delete it", server("region delete", "Delete", name="R1", says="Deleted"))
    await measure(discord, "Undo that", server("campaign undo", says="Undid"))

    server = next(servers)
    await round_trip(discord, server, "a whole budget of days", long_calendars(8, 2760))
    await measure(
        discord,
        "Delete a region of 19,000 days",
        server("region delete", "Delete", name="R1", says="Deleted"),
    )
    await round_trip(discord, next(servers), "a whole budget of text", {"systems": noisy_systems(2500)})

    server, file = next(servers), ("a.json.gz", campaign_file(**long_calendars(14, 2400)))
    await measure(
        discord,
        "Import 14 regions of 17,000 days, which is past the budget",
        server("campaign import", file=file, says="Imported"),
    )
    await measure(discord, "Export that", server("campaign export"))
    await asyncio.sleep(62)  # the bot tidies up once a minute
    print(
        f"A minute later: {mib(discord, workers=False):.0f} MiB in the bot, {mib(discord):.0f} with its workers"
    )


async def main():
    async with hosted(NAVCOMP_LOG_LEVEL="DEBUG") as discord:
        discord.remember = True
        neighbour = Server(discord, NEIGHBOUR)
        await neighbour("navmap", **CYVUSPE)
        await neighbour("system add", name="Regina", uwp="A788899-A")
        print(
            "| Job | Takes, s | Longest hold, ms | Peak, MiB | Worst `/roll`, ms | `/encounter` | `/navmap` |"
        )
        print("|---|---|---|---|---|---|---|")
        await jobs(discord)


if __name__ == "__main__":
    asyncio.run(main())
