import asyncio
import itertools
from collections import Counter
from fractions import Fraction

import pytest

from bot.dice.chances import percent
from bot.tables import store
from bot.tables.calls import Calls
from bot.tables.dice import table_dice
from bot.tables.rolling import Roller
from tests.dice.loaded import Loaded
from tests.samples.tables import chances, result


@pytest.mark.parametrize(
    ("dice", "entries"),
    [
        ("2d6", "4 or less: A; 5-7: B; 7-8: C; 11: D"),
        ("d66", "11-23: A; 24-45: B; 61-64: C"),
        ("1d4+1d6-1", "0: A; 2-3: B; 4-20: C; 30: D"),
        ("3dF", "-3 to -1: A; 0: B; 1+: C"),
        ("1d4-1d4", "-1: A; 0: B; 1: C"),
    ],
)
async def test_every_throw_gives_just_the_chances_that_are_shown(table, gm, dice, entries):
    await gm(f"/table set name:T dice:{dice} entries:{entries}")
    scope, seen = (await table.bot.services.seat(gm.caller)).scope, Counter()
    throws = list(itertools.product(*(range(1, sides + 1) for sides in table_dice(dice).sides)))
    for faces in throws:
        roller = Roller(store.Shelf(scope), Loaded(faces), Calls(None), may_draw=True)
        seen.update((await roller.roll(await store.find(scope, "T"))).text.splitlines())
    shown = chances(await gm("/table show table:T"))
    assert {text for text, _ in shown} >= seen.keys()
    assert shown == [(text, percent(Fraction(seen[text], len(throws)))) for text, _ in shown]


async def test_all_other_text_stays_text(gm):
    await gm(
        "/table set name:T entries:R2-D2 [2d6] [[1d6 hours]] [[x]] *@everyone* 1d1 x 1,000 and [[T2]]",
        "/table set name:T2 entries:end",
    )
    assert "R2-D2 [2d6] [[1d6 hours]] [[x]] *@everyone* 1d1 x 1,000 (1000) and end" in (
        rolled := await gm("/table roll table:T")
    )
    assert "@everyone" not in rolled.text


async def test_dice_inside_a_row(gm):
    await gm("/table set name:T entries:2d1–1 rats, 2d1*100gp, Cr1d1x1000, 1d1 × 1.5 m")
    assert "2d1–1 (1) rats, 2d1*100 (200)gp, Cr1d1x1000 (1000), 1d1 (1) × 1.5 m" in await gm(
        "/table roll table:T"
    )


async def test_a_deck(table, gm, player):
    await gm(
        f"/table set name:Deck entries:1-9990 c0; {'; '.join(f'{9990 + n} c{n}' for n in range(1, 11))} deck:True public:True"
    )
    await gm("/system add name:A", "/campaign undo")
    assert "only a GM draws" in await player.refused("/table roll table:Deck")
    drawn = await asyncio.gather(*(gm("/table roll table:Deck") for _ in range(10)))
    await table.restart()
    left = chances(await gm("/table show table:Deck"))
    assert Counter(chance for _, chance in left) == {"drawn": 10, "100.00%": 1}
    drawn.append(await gm("/table roll table:Deck"))
    assert sorted(map(result, drawn)) == sorted(f"c{n}" for n in range(11))
    empty = await gm.refused("/table roll table:Deck")
    await empty.refuses("Shuffle", by=player)
    await empty.click("Shuffle")
    assert "10 rows left" in await gm("/table roll table:Deck")
    await gm("/campaign redo")  # draws and shuffles are no edits


async def test_tables_that_call_each_other(gm):
    await gm("/table set name:A entries:[B]", "/table set name:B entries:[A]")
    assert "A and B keep calling each other" in await gm.refused("/table roll table:A")
    await gm(*(f"/table set name:L{n} entries:[L{n + 1}]" for n in range(1, 11)))
    assert "L11" in await gm("/table roll table:L1")
    await gm("/table set name:L11 entries:end")
    assert "10 levels" in await gm.refused("/table roll table:L1")
    await gm(
        f"/table set name:Wide entries:{'[L11]' * 99}",
        "/table roll table:Wide",
        f"/table set name:Wide entries:{'[L11]' * 100}",
    )
    assert "100 look-ups" in await gm.refused("/table roll table:Wide")


async def test_built_in_tables(table, gm, player):
    alone = table.person(12, server_id=None, channel_id=7)
    for name, rolls, gives in (
        ("Patrons", "24", "Corporate executive"),
        ("Rumours", "54", "Reliable recommendation to action"),
        ("Random encounters", "65", "Workers"),
        ("Space encounters", "10 6 1", "Dreadnought"),
        ("Space encounters", "12", "Referee's choice"),
    ):
        rolled = await alone(f"/table roll table:{name} rolls:{rolls}")
        assert (result(rolled), "Cepheus Engine SRD" in rolled, "Copy" in rolled.labels) == (
            gives,
            True,
            False,
        )
    for name in ("Ambushes", "Fighter missions", "Wilderness meetings"):
        assert "[" not in await alone(f"/table roll table:{name} times:30", "Roll again")
    await gm("/table show table:Patrons", "Copy", "/table set name:Patrons entries:Aunt Agatha")
    assert "Agatha" in await gm("/table roll table:Patrons")
    assert "Agatha" not in await player("/table roll table:Patrons")
    await gm("/table delete table:Patrons")
    assert "built in" in await gm.refused("/table delete table:Patrons")
