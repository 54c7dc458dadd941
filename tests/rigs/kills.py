"""Kills the bot at random moments under writes, and checks what survives."""

import asyncio
import itertools
import random
from collections import Counter

from tests.rigs.fake_discord import text_of
from tests.rigs.process import alive


async def kill_under_writes(discord, rounds, seed=7):
    chance, numbers, acknowledged = (
        random.Random(seed),
        itertools.count(),
        {"system": set(), "sector": {}, "roll": {}},
    )

    async def write(kind, server):
        while True:
            name = f"N{chance.getrandbits(64):x}"
            discord.guild = str(server)
            if kind == "system":
                reply = await discord.gm("navmap", system=name, jumps=f"{name}a, {name}b", seed=name)
                assert "nav map" in text_of(reply), reply
                acknowledged["system"].add(name)
            elif kind == "sector":
                reply = await discord.gm("sector create", name=name, size="quadrant", density="rift")
                if "at most" not in text_of(reply):
                    acknowledged["sector"][name] = int(text_of(reply).split(" world")[0].split()[-1])
            else:
                await discord.gm("roll", dice=str(number := next(numbers)))
                acknowledged["roll"][number] = server

    for server in range(1000, 1000 + rounds):
        await discord.start()
        writers = [
            asyncio.create_task(write(kind, server)) for kind in ("system", "system", "sector", "roll")
        ]
        await discord.until(lambda server=server: server in acknowledged["roll"].values())
        await asyncio.sleep(chance.uniform(0, 1.6))
        workers = discord.children()
        assert not [writer.exception() for writer in writers if writer.done()]
        await discord.kill()
        for writer in writers:
            writer.cancel()
        await asyncio.gather(*writers, return_exceptions=True)
        async with asyncio.timeout(20):
            while any(map(alive, workers)):
                await asyncio.sleep(0.02)
        check(discord, acknowledged)
    return {kind: len(things) for kind, things in acknowledged.items()}


def check(discord, acknowledged):
    assert discord.query("PRAGMA integrity_check") == [("ok",)]
    assert discord.query("PRAGMA foreign_key_check") == []
    loose = [name for (name,) in discord.query("SELECT name FROM systems WHERE hex IS NULL")]
    mapped = dict(
        discord.query(
            "SELECT s.name, count(tunnel_id) FROM systems s JOIN points ON system_id = s.id GROUP BY s.id"
        )
    )
    assert acknowledged["system"] <= mapped.keys()
    # Whole or not at all: a map, with both of its neighbours and their jump points.
    assert set(mapped.values()) <= {2}
    assert Counter(loose) == Counter(name + end for name in mapped for end in ("", "a", "b"))
    sectors = discord.query(
        "SELECT name, (SELECT count(*) FROM systems WHERE sector_id = sectors.id), "
        "(SELECT summary FROM edits WHERE summary LIKE 'Created ' || name || ':%') FROM sectors"
    )
    assert acknowledged["sector"].items() <= {name: worlds for name, worlds, _ in sectors}.items()
    assert all(summary is None or f": {worlds} world" in summary for _, worlds, summary in sectors)
    # History keeps a channel's last 100, of which a few may have been committed but never acknowledged.
    kept = {int(typed) for (typed,) in discord.query("SELECT typed FROM history")}
    newest = max(acknowledged["roll"])
    assert {number for number in acknowledged["roll"] if number > newest - 90} <= kept
