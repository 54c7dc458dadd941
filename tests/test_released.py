"""What a release stored or sent keeps working. That release made the fixtures, and they are never made again."""

import asyncio
import itertools
import json
import re
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.party import store as parties
from bot.play.upkeep import purge
from bot.reply import Button, Reply
from bot.storage.payload import Payload
from tests.rigs.table import FIXTURES, Message, Seen, Table

EVERY_KIND = FIXTURES / "every-kind-4.sqlite"
# Each release's database, the ids that it drew for that database, and how many kinds of result it holds.
RELEASES = {
    "1.0": (EVERY_KIND, "every-id-1.json", 14),
    "1.1": (FIXTURES / "every-kind-13.sqlite", "every-id-2.json", 22),
    "1.2": (FIXTURES / "every-kind-25.sqlite", "every-id-3.json", 36),
}

_PARTY_AND_OPENING = re.compile(r"(?<=^nc1)@[0-9]+|:@[0-9a-f]{18}$")  # which are no fields of an id
NINE_IDS = json.loads((FIXTURES / "nine-ids-2.json").read_text(encoding="utf-8"))
# Where a released answer has been corrected. A new region starts on the campaign's day.
NOW_SAYS = {
    ("1.0", "nc1:weather"): "Day 3:",
    # A flight says its leg, and no longer lists the map.
    ("1.1", "nc1:flight-ambush:0:32:50x50:90x90:10x10"): "The party is at Nav 1",
    ("1.1", "nc1:help"): "The date, the logbook and tallies",  # a page that has grown
}


@asynccontextmanager
async def opened(fixture, folder, workers):
    """A copy of a released database, in which nothing has expired."""
    shutil.copy(fixture, folder / "navcomp.db")
    async with Table(folder, workers) as table:
        async with table.db.transaction() as sql:
            await sql.run("UPDATE results SET used_at = ?", time.time())
            await sql.run("UPDATE campaigns SET deleted_at = ? WHERE deleted_at", time.time() - 60)
            await sql.run("UPDATE edits SET at = ?", time.time())
        yield table


@pytest.fixture
async def released(tmp_path, workers):
    async with opened(EVERY_KIND, tmp_path, workers) as table:
        yield table


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("database-*.sqlite")), ids=lambda path: path.name)
async def test_every_released_database_opens_whole_and_its_buttons_work(tmp_path, workers, fixture):
    async with opened(fixture, tmp_path, workers) as table:
        assert holds_all_of(await table.gm("/campaign export"), FIXTURES / "campaign-1.json")
        assert "1d20+5" in await table.player("/macro list")
        assert "= **7**" in await table.player("/history")
        assert "Set out from Haven" in await table.gm("/campaign undo", "Redo")
        for custom_id in json.loads((FIXTURES / "buttons-1.json").read_text()):
            await Seen(table.gm, Message("old", Reply(buttons=(Button("Old", custom_id),)))).click("Old")


def holds_all_of(exported, fixture):
    released, now = json.loads(fixture.read_bytes()), json.loads(exported.file.data)
    if released["version"] < 3:  # which had one party, and no list of them
        (party,) = now["parties"]
        assert party.get("drive", 2) == released["drive"]
        for region in now["regions"]:
            region["has_party"] = region["id"] == party.get("region_id")
    return all(
        old.items() <= new.items()
        for name, rows in released.items()
        if isinstance(rows, list)
        for old, new in zip(rows, now[name], strict=True)
    )


async def test_export_1_imports(gm):
    await gm(f"/campaign import file:{FIXTURES / 'campaign-1.json'}")
    assert "Ambush 56x32" in await gm("/navmap system:Cyvuspe", "GM view")
    assert "Day 5: sleet" in await gm("/weather region:Moor", "GM view")
    assert "trip to Ford" in await gm("/party")


async def test_export_2_imports_whole(gm):
    await gm(f"/campaign import file:{FIXTURES / 'campaign-2.json'}")
    assert holds_all_of(await gm("/campaign export"), FIXTURES / "campaign-2.json")
    assert "thunderstorm" in await gm("/party")


async def test_database_13_opens_whole(tmp_path, workers):
    async with opened(RELEASES["1.1"][0], tmp_path, workers) as table:
        assert holds_all_of(await table.gm("/campaign export"), FIXTURES / "campaign-2.json")
        assert "turn 3" in await table.player("/hyperspace name:Duel", "Next turn")


async def test_export_3_imports_whole(gm):
    await gm(f"/campaign import file:{FIXTURES / 'campaign-3.json'}")
    assert holds_all_of(await gm("/campaign export"), FIXTURES / "campaign-3.json")
    assert "Cr900,000 · hold 3/16 t" in await gm("/party name:Scouts")


async def test_database_25_opens_whole(tmp_path, workers):
    async with opened(RELEASES["1.2"][0], tmp_path, workers) as table:
        assert holds_all_of(await table.gm("/campaign export"), FIXTURES / "campaign-3.json")
        trader = table.person(11, channel_id=305)
        assert "The party is at Regina" in await trader("/campaign undo", "Undo", "/party")


@pytest.mark.parametrize("release", RELEASES)
async def test_every_released_id_does_what_it_did(tmp_path, workers, release):
    """One with no `says` had nothing left to do in that database, and has its answer in `nine-ids-2.json`."""
    database, ids, _ = RELEASES[release]
    async with opened(database, tmp_path, workers) as table:
        live, start = (sqlite3.connect(path, check_same_thread=False) for path in (table.db.path, ":memory:"))
        with closing(live), closing(start):
            live.backup(start)
            for old in json.loads((FIXTURES / ids).read_text(encoding="utf-8")):
                assert str(table.bot.router.read(old["id"])) == _PARTY_AND_OPENING.sub("", old["id"])
                if "says" not in old:
                    assert old["id"] in [each["id"] for each in NINE_IDS]
                    continue
                person = table.person(
                    old["user"],
                    server_id=old.get("server", 10),
                    channel_id=old.get("channel", 100),
                    manages_server="channel" in old,
                )
                seen = await person.sends(old["id"], old.get("form"), in_private=old["in_private"])
                says = NOW_SAYS.get((release, old["id"]), old["says"])
                assert says in (seen.form.title if seen.form else seen) or says in seen.alt, old
                assert (seen.failed, seen.private) == (False, old["private"]), old
                # In a thread, as a roll's history may hold the lock.
                await asyncio.to_thread(start.backup, live)


@pytest.mark.parametrize("release", RELEASES)
async def test_every_released_kind_of_result_keeps_its_bytes(tmp_path, workers, release):
    shapes = {shape.kind: shape for shape in Payload.__subclasses__()}
    assert len(shapes) == len(Payload.__subclasses__()), "two classes have one kind"
    database, _, kinds = RELEASES[release]
    async with opened(database, tmp_path, workers) as table:
        rows = await table.db.reader.all("SELECT kind, data FROM results")
    assert len({kind for kind, _ in rows}) == kinds
    for kind, data in rows:
        assert shapes[kind].from_json(data).to_json() == data


async def test_released_deletions_can_be_undone(released):
    gm = released.gm
    await gm(*["/campaign undo"] * 4)
    card = await gm("/system show system:Wreck", "GM view")
    assert all(fact in card for fact in ("C544652-7", "Salvage", "Tunnels: Cyvuspe"))
    assert "Doomed · 8×10 · 23 worlds" in await gm("/sector list")
    assert "Day 3: Wetter, Settlement" in await gm("/weather region:Fen", "GM view")
    navmap = await gm("/navmap system:Cyvuspe")
    assert "Nav 10 63x45" in navmap
    assert "Jump to Wreck" in navmap
    await gm(*["/campaign redo"] * 5)
    await gm.refused("/system show system:Wreck")
    await gm("/system show system:Mistake")


async def test_an_upgrade_gives_a_server_that_was_counted_as_departed_its_days_of_grace(tmp_path, workers):
    shutil.copy(EVERY_KIND, old := tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("INSERT INTO departed_servers VALUES (10, unixepoch() - 29 * 86400)")
    async with opened(old, tmp_path, workers) as table:
        await purge(table.db, time.time() + 7 * 86_400)
        await table.gm("/party")


async def test_a_released_campaign_takes_its_furthest_regions_day(released):
    gm = released.gm
    assert "## Day 3" in await gm("/date")
    assert "Day 3:" in await gm("/weather region:Zzlair")  # which was on its own day 1
    await gm(*["/campaign undo"] * 4)
    assert "Day 3:" in await gm("/weather region:Fen")
    await gm("Next day")
    assert "Day 4:" in await gm("/weather region:Moor")


async def test_a_released_trail_winds_from_the_entrance_and_stays_when_it_is_saved(released):
    async def known():
        return (await released.player("/wilderness map region:Moor")).picture.subject.hexes

    before = await known()
    path = sorted(before.values(), key=lambda ground: ground.reached)
    assert (str(path[0].hex), len(path), (path[2].terrain, path[2].landmark)) == (
        "5050",
        3,
        ("Higher Ground", "Keep"),
    )
    assert all(one.hex.distance(other.hex) == 1 for one, other in itertools.pairwise(path))
    assert len({ground.ratings for ground in path}) == 1
    await released.gm("/wilderness explore region:Moor")
    after = await known()
    assert (len(after), before.items() <= after.items()) == (4, True)
    await released.gm("/campaign undo")
    assert await known() == before


async def test_days_that_a_release_saved_stay(released):
    async with released.db.transaction() as sql:
        # Which no rule gives now.
        await sql.run("UPDATE days SET climate = 0, fall = 'snow' WHERE region_id = 1")
    card = await released.gm("/weather region:Moor", "Next day", "GM view")
    assert set(card.match(r"(-?\d+) °C")) == {"30"}


@pytest.mark.parametrize("old", NINE_IDS, ids=lambda old: old["id"])
async def test_the_ids_that_need_a_state_of_their_own(tmp_path, workers, old):
    async with opened(FIXTURES / old["database"], tmp_path, workers) as table:
        person = table.person(old["user"], server_id=old["server"], channel_id=old["channel"])
        seen = await person.sends(old["id"], in_private=old["in_private"])
    assert (old["says"] in seen, seen.failed, seen.private) == (True, False, old["private"])


async def whereabouts(table, gm):
    """In the terms of `parties-13.json`, which release 1.1 wrote as it undid and redid its own database."""
    seat = await table.bot.services.seat(gm.caller)
    party = await seat.party()
    names = {each.id: each.name for each in await seat.starmap.containing("", 0, 100)}
    return {
        "system": party.system and party.system.name,
        "square": str(party.square or "") if party.system else "",
        "by_tunnel": party.tunnel_id is not None,
        "region": party.region and party.region.name,
        "hex": party.ground and str(party.ground.hex),
        "drive": party.drive,
        "day": party.day,
        "stops": [names.get(stop.system_id) for stop in party.trip],
        "seed": (await parties.dice(seat.scope, party)).seed,
    }


@pytest.mark.parametrize(("channel", "steps"), json.loads((FIXTURES / "parties-13.json").read_text()).items())
async def test_a_released_party_is_where_it_was_through_every_undo_and_redo(
    tmp_path, workers, channel, steps
):
    async with opened(FIXTURES / "parties-13.sqlite", tmp_path, workers) as table:
        gm = table.person(11, channel_id=int(channel))
        for step in steps:
            await gm(f"/campaign {step['do']}")
            assert await whereabouts(table, gm) | {"do": step["do"]} == step
        await table.player(
            f"/campaign import file:{table.file('c.json', (await gm('/campaign export')).file.data)}"
        )


async def test_a_released_trip_goes_on_and_a_released_crew_finds_its_ship(tmp_path, workers):
    async with opened(FIXTURES / "parties-13.sqlite", tmp_path, workers) as table:
        assert "at Alell.** 022-1105" in await table.person(11, channel_id=203)("/party", "Next jump")
        assert "The ship is at Ford" in await table.person(11, channel_id=204)("/party", "Ship")
