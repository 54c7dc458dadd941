"""Two GMs and two players act at once, with stale buttons, menus and forms."""

import asyncio
import random

import pytest

from tests.rigs.table import fill
from tests.rigs.walk import controls_in

STEPS = 120  # for each person

PLACES = ["Haven", "Den", "Ford", "Cyvuspe", "Nytecu", "Moor"]

LOOKS = [
    *("/weather", "/weather region:{a}", "/party", "/navmap", "/navmap system:{a}", "/encounter", "/date"),
    *(
        "/wilderness map",
        "/wilderness check what:all",
        "/wilderness hex",
        "/system show system:{a}",
        "/sector show",
    ),
    *(
        "/logbook",
        "/note text:Note {n}",
        "/table roll table:Sights",
        "/initiative dice:{n}",
        "/hyperspace resume:True",
        "/ship",
    ),
]

EDITS = [
    *(
        "/travel to:{a}",
        "/travel to:{a} jump:{n}",
        "/travel to:{n}0x32",
        "/date advance:{n}",
        "/date set:{n}0",
        "/ship type:Courier",
    ),
    *(
        "/wilderness explore",
        "/wilderness explore region:{a} secret:True",
        "/wilderness hex region:{a} name:H{n}",
    ),
    *("/region set name:{a} climate:{n}", "/region delete name:{a}", "/weather region:{a} seed:{n}"),
    *("/navmap system:{a} secret:True", "/point add system:{a} type:Ambush", "/point reroll system:{a}"),
    *("/system edit system:{a} hidden:{flag}", "/system link system:{a} other:{b}", "/system add name:{a}"),
    *(
        "/system unlink system:{a} other:{b}",
        "/system delete system:{a}",
        "/hyperspace opponent:12 width:5 height:5",
    ),
    *(
        "/table set name:Sights",
        "/table set name:Sights entries:a; b{n} public:{flag}",
        "/table delete table:Sights",
    ),
    *["/campaign undo"] * 4,
    *["/campaign redo"] * 2,
]


def typed_over(chance, form):
    """A form's values, with one line of one field changed."""
    field = chance.choice(form.fields)
    if isinstance(field.value, bool):
        return form.values | {field.key: not field.value}
    return form.values | {field.key: "\n".join(field.value.splitlines()[:-1] or [str(chance.randint(1, 7))])}


async def play(person, lines, chance, public):
    """Type, tap and fill in at random. `Seen` fails the test on any unexpected error."""
    controls, forms, worked = [], [], 0
    for _ in range(STEPS):
        pool = chance.choice([controls[-12:], controls[-12:], controls, public[-40:]])
        if forms and chance.random() < 0.15:
            form = chance.choice(forms)
            seen = await person.sends(form.custom_id, typed_over(chance, form), in_private=True)
        elif pool and chance.random() < 0.55:
            control = chance.choice(pool)
            seen = await person.sends(control.custom_id, control.given, in_private=control.in_private)
        else:
            a, b = chance.sample(PLACES, 2)
            line = chance.choice(lines).format(a=a, b=b, n=chance.randint(1, 9), flag=chance.random() < 0.3)
            seen = await person.tries(line)
        worked += not seen.failed
        if seen.form:
            forms.append(seen.form)
        else:
            found = list(controls_in(seen.message.reply))
            controls += found
            public += [control for control in found if not control.in_private]
    return worked


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_breaks_and_afterwards_all_can_be_undone_and_exported(table, gm, seed):
    await fill(table)
    await gm("/campaign gm user:14")
    async with table.db.transaction() as sql:
        await sql.run("DELETE FROM edits")  # so that no undo unseats the second GM
    crowd = {
        gm: LOOKS + EDITS,
        table.person(14): LOOKS + EDITS,
        table.player: LOOKS,
        table.other_player: LOOKS,
    }
    public = []
    worked = await asyncio.gather(
        *(
            play(person, lines, random.Random(f"{seed} {number}"), public)
            for number, (person, lines) in enumerate(crowd.items())
        )
    )
    assert min(worked) > STEPS / 4

    async def exports_and_imports():
        file = table.file("c.json", (await gm("/campaign export")).file.data)
        await table.person(21, server_id=20)(f"/campaign import file:{file}")

    await exports_and_imports()
    edits = await table.db.reader.value("SELECT count(*) FROM edits WHERE NOT undone")
    assert edits > 5
    deals_were_lost = False
    for _ in range(edits):
        seen = await gm("/campaign undo")
        if "will go with it, for good" in seen:
            seen, deals_were_lost = await seen.click("Undo"), True
        assert "Undid" in seen
        await table.player.tries("/weather")
    await exports_and_imports()
    undone = await table.db.reader.value("SELECT count(*) FROM edits WHERE undone")
    assert deals_were_lost or undone >= edits
    for _ in range(min(edits, undone)):
        await gm("/campaign redo")
        await table.player.tries("/weather")
    await exports_and_imports()
