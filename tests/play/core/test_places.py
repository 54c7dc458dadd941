import pytest

from bot.party.place import about
from bot.play.core import places
from tests.rigs.table import ROLL_CYVUSPE, fill


@pytest.mark.parametrize(
    ("typed", "to_travel", "to_write_about"),
    [
        ("Troy", "AtSystem", "region"),  # a system and a region
        ("Usoso", "AtSquare", "base"),
        ("Usoso (Cyvuspe)", "AtSquare", "base"),
        ("Nav 3", "AtSquare", None),
        ("Cyvuspe", "AtSquare", "system"),  # a system, and its first planet
        ("Moor", "InRegion", "region"),
        ("Moor 5049", "InHex", "hex"),
        ("0101", "AtSystem", "hex"),  # the party is on the ground
        ("Keep", "InHex", "hex"),
        ("Nowhere", None, None),
    ],
)
async def test_what_a_text_means_to_each_command(table, gm, typed, to_travel, to_write_about):
    await gm(ROLL_CYVUSPE, "/point edit system:Cyvuspe point:Nav 12 name:Usoso", "/travel to:Cyvuspe")
    await gm(
        "/region set name:Troy",
        f"/sector import file:{table.file('a.csv', 'Name,Hex' + chr(10) + 'Troy,0101')}",
    )
    await gm("/region set name:Moor", "/travel to:Moor", "/wilderness hex hex:5048 name:Keep")
    seat = await table.bot.services.seat(gm.caller)
    going, noted = [
        await places.read(seat, typed, each) for each in (places.TO_TRAVEL, places.TO_WRITE_ABOUT)
    ]
    assert (going and type(going).__name__, noted and about(noted).kind) == (to_travel, to_write_about)


@pytest.mark.parametrize(
    ("option", "meanings"), [("/travel to:", places.TO_TRAVEL), ("/note about:", places.TO_WRITE_ABOUT)]
)
async def test_all_that_autocomplete_offers_is_a_place(table, gm, player, option, meanings):
    await fill(table)
    await gm("/travel to:Cyvuspe", "Place the party here", "/travel to:Moor")
    for person in (gm, player):
        seat, offered = await table.bot.services.seat(person.caller), await person.offered(option)
        assert len(offered) > 10
        assert [typed for typed in offered if not await places.read(seat, typed, meanings)] == []
