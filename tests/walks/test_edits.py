import asyncio
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.table import Table, fill
from tests.samples.imports import exported

PLACES = ["Haven", "Den", "Ford", "Zzlair", "Cyvuspe", "Nytecu", "Moor"]

EDITS = [
    "/system add name:{new}",
    "/system add name:{new} sector:Reach hidden:True",
    "/system edit system:{a} name:{new} zone:red gm_notes:{new}",
    "/system edit system:{a} hidden:{flag}",
    "/system edit system:{a} capital:{flag} uwp:roll",
    "/system edit system:{a} sector:-",
    "/system link system:{a} other:{b}",
    "/wilderness explore region:Moor",
    "/wilderness hex region:Moor hex:505{n} name:{new} terrain:Mountain hidden:{flag}",
    "/region set name:Moor hidden:{flag} biome:{n}",
    "/travel to:Moor",
    "/system unlink system:{a} other:{b}",
    "/system delete system:{a}|Delete",
    "/navmap system:{a} jumps:{b}, {new}",
    "/point add system:{a} type:Base",
    "/point add system:{a} type:In-system jump hidden:{flag}",
    "/point edit system:{a} point:{n} place:{n}x{n} hidden:{flag}",
    "/point reveal system:{a} point:Ambush",
    "/point remove system:{a} point:{n}|Remove",
    "/point reroll system:{a}|Roll again",
    "/sector create name:{new} size:traveller-subsector density:rift hidden:{flag}",
    "/sector reveal sector:Reach",
    "/sector delete sector:Zzdeep|Delete",
    "/sector import name:Reach file:{file}|Update",
    "/sector import name:Zzfar file:{metadata}",
    "/sector edit sector:Zzdeep beside:Reach side:north",
    "/sector reroll around:{a} distance:1|Roll again",
    "/polity set name:{a} colour:red",
    "/polity claim polity:Hl around:{a} distance:{n}",
    "/polity delete polity:Hl",
    "/system link system:{a} other:{b} kind:route",
    "/region set name:{a} climate:{n} season:winter",
    "/region delete name:{a}|Delete",
    "/wilderness explore region:{a}",
    "/travel to:{a}|Go",
    "/travel to:{a}|Place the party here",
    "/party|Continue",
    "/party|Next jump",
    "/travel to:Nav {n}|Spring it",
    "/campaign set facilities:{new}, {a}",
    "/point add system:{a} type:Other facilities:{new}",
    "/campaign rename name:{new}",
    "/campaign gm role:{n}",
    "/macro save name:{a} dice:1d6+{n} campaign:True",
    "/macro delete name:{a}",
    "/table set name:{a} entries:{b}; {new} public:{flag}",
    "/table set name:{a} dice:1d{n}",
    "/table attach table:{a} on:arrival where:{b} chance:1 in {n}",
    "/table delete table:{a}",
    "/campaign set game:traveller",
    "/campaign set game:mixed calendar:stardate",
    "/system edit system:{a} unexplored:{flag}",
    "/sector edit sector:Reach unexplored:{flag}",
    "/campaign undo",
    "/campaign redo",
]
# After these, weather is seen on other days or by other parties, and no undo takes that back.
WITH_PARTIES = [
    "/campaign party name:{a}",
    "/campaign party name:Scouts rename:{new}",
    "/campaign party name:{a} remove:True|Remove",
    "/travel to:{a} party:Scouts|Go",
    "/wilderness explore region:Moor",
    "/date advance:{n}",
    "/ship type:Yacht name:{new}",
]


async def reimported(table, data):
    """Import on another server, and export from there."""
    other = table.person(21, server_id=20 + len(table.people), channel_id=200)
    await other(f"/campaign import file:{table.file('campaign.json', data)}")
    return await exported(other)


@settings(max_examples=12)
@given(st.integers(0, 2**32).map(random.Random), st.integers(1, 50), st.booleans())
def test_any_run_of_edits_can_be_exported_undone_and_redone(tmp_path_factory, workers, chance, length, split):
    async def state_of(table):
        if not split:
            return await table.rows(skip=["edits"])
        regions = await table.db.reader.all(
            "SELECT id, name, hex, hidden, climate, biome, elevation FROM regions"
        )
        return await table.rows(skip=["edits", "days", "regions"]), [*map(tuple, regions)]

    async def run():
        async with Table(tmp_path_factory.mktemp("run"), workers) as table:
            await fill(table)
            gm = table.gm
            await gm(*(f"/region set name:{name}" for name in PLACES))  # a world's first weather is no edit
            async with table.db.transaction() as sql:
                await sql.run("DELETE FROM edits")
            first = await state_of(table)
            for step in range(length):
                a, b = chance.sample(PLACES, 2)
                line, *label = chance.choice(EDITS + WITH_PARTIES * 4 * split).split("|")
                values = {
                    "new": f"New{step}x{step * 7919}",
                    "metadata": table.folder / "far.xml",
                    "n": chance.randint(1, 9),
                    "flag": chance.random() < 0.5,
                }
                seen = await gm.tries(line.format(a=a, b=b, file=table.folder / "reach.csv", **values))
                if label and label[0] in seen.labels:
                    await seen.try_click(label[0])
            last, data = await state_of(table), await exported(gm)
            undos = await table.db.reader.value("SELECT count(*) FROM edits WHERE NOT undone")
            for command, state in (("undo", first), ("redo", last)):
                for _ in range(undos):
                    await gm(f"/campaign {command}")
                assert await state_of(table) == state
            assert await reimported(table, data) == data

    asyncio.run(run())
