"""What a step costs as more of a region is explored, on a walk and on laid-out land."""

import asyncio
import itertools
import statistics
from dataclasses import replace

from benchmarks.big_jobs import Server
from benchmarks.rig import hosted, median_ms
from bot.hexes import Hex
from bot.wilderness import map_store
from bot.wilderness.land.lay_out import lay_out
from bot.wilderness.land.recipe import VERSION, Recipe
from bot.wilderness.rules import Ratings
from tests.rigs.campaign_files import campaign_file, explored
from tests.rigs.process import GM

SIZES = (10, 200, 5_000)  # 200 fill the card's picture
LANDS = ("walk", "laid-out")
MARCH = 40  # steps into new ground


def region(land, size):
    tables = explored(size)
    if land == "laid-out":
        laid_out = lay_out(Recipe("1", Ratings()))
        tables["regions"][0] |= {
            "land": land,
            "land_version": VERSION,
            "land_seed": "1",
            "land_ratings": "442",
        }
        for row in tables["hexes"]:
            ground = laid_out.ground(Hex.of(row["hex"]))
            row |= map_store.columns(replace(ground, reached=row["reached"], hidden=False, sighted=True))
    return "region.json", campaign_file(**tables)


async def steps(discord, servers, ways):
    """The median step of each server, in ms. They take turns, so that all have the same machine."""
    times = {key: [] for key in servers}
    for way in ways:
        for key, server in servers.items():
            discord.guild = server.id
            times[key].append((await discord.slash("wilderness explore", **GM, direction=way)).seconds)
    return {key: 1000 * statistics.median(taken) for key, taken in times.items()}


async def main():
    async with hosted() as discord:
        discord.remember = True
        servers = {key: Server(discord, 100 + n) for n, key in enumerate(itertools.product(LANDS, SIZES))}
        for key, server in servers.items():
            await server("campaign import", file=region(*key), says="Imported")
        for (land, size), taken in (await steps(discord, servers, "NS" * 50)).items():
            print(f"A step with {size:,} hexes, {land}: {taken:.0f} ms")
        for land in LANDS:
            whole = await median_ms(
                lambda _, land=land: servers[land, 5_000]("wilderness map", says="5000 hexes"), 3
            )
            print(f"Drawing all 5,000, {land}: {whole:.0f} ms")

        marchers = {land: Server(discord, 200 + n) for n, land in enumerate(LANDS)}
        for land, server in marchers.items():
            await server("region set", name="Moor", climate=4, biome=4, elevation=4, seed="2", land=land)
            await server("travel", to="Moor")
        for land, taken in (await steps(discord, marchers, "N" * MARCH)).items():
            # A question about water would have been timed in the place of a step.
            await marchers[land]("wilderness map", says=f"{MARCH + 1} hexes explored")
            print(f"A step into new ground, {land}: {taken:.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
