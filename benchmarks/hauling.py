"""Years of a Merchant Trader that only hauls, through the cogs. Takes a sector's file, and worlds on its mains to start at."""

import asyncio
import itertools
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path

from bot.console.session import taps
from bot.workers import Workers
from tests.rigs.table import Table
from tests.samples.traders import jump, port, tap, totals

YEARS, CALLS = 24, 26


def best_port(chance, ports):
    return min(ports, key=lambda world: (ports[world], chance.random()))


def any_port(chance, ports):
    return chance.choice(sorted(ports))


async def call(gm, chance, choose):
    """Refuel, and take all that waits for a world where the ship can refuel again."""
    jumps = (await gm("/party")).menus[0].options
    ports = {
        each.label: re.search("port (.)", each.description)[1]
        for each in jumps
        if "no fuel" not in each.description
    }
    card, booking = await port(gm), f"Book {(world := choose(chance, ports))} Cr"
    if any(label.startswith("Refuel") for label in card.labels):
        card = await tap(card, "Refuel")
    for offer in taps(card.message.reply):
        if offer.label.startswith(booking):
            await gm.session.tap(card.message, offer)
            break
    else:
        await gm("/date advance:7")
    await jump(gm, world)


async def main(sector, *starts):
    workers = Workers()
    with tempfile.TemporaryDirectory() as folder:
        async with Table(Path(folder), workers) as table:
            gm = table.gm
            await gm("/campaign create name:Haul game:traveller", f"/sector import file:{sector}")
            for choose in (best_port, any_port):
                gains = []
                for year, start in zip(range(YEARS), itertools.cycle(starts)):
                    if "Place the party here" in (await gm.tries(f"/travel to:{start}")).labels:
                        await gm("Place the party here")
                    await gm("/ship type:Merchant Trader", "/tally name:Credits set:0")
                    chance = random.Random(year)
                    for _ in range(CALLS):
                        await call(gm, chance, choose)
                    gains.append((await totals(gm))[0] / 1e6)
                low, median, high = min(gains), statistics.median(gains), max(gains)
                print(f"{choose.__name__}: a median of MCr {median:.2f} a year, from {low:.2f} to {high:.2f}")
    await workers.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
