"""A player tries everything, in a campaign that has a secret of every kind."""

import json
from dataclasses import replace

import pytest

from bot.play.core import ids
from bot.play.core.wire import VERSION, Choose, Submit
from tests.rigs.table import fill
from tests.rigs.walk import SECRET, assert_no_secret, controls_in, every_control, everything_in

DEALS = ids.TakeOffer | ids.ChooseOffer | ids.BuyTons | ids.SellTons | ids.BookLoad

# What a player might type, for every command. `{}` is tried as a system that they know, and as one that is hidden.
TRIES = {
    "roll": ["dice:1d20", "dice:1d6 to_gm:True", f"dice:1d6 {'long ' * 30}"],
    "r": ["dice:luck"],
    "initiative": ["", "dice:1d20"],
    "macro panel": [""],
    "odds": ["dice:2d6 secret:True"],
    "history": [""],
    "macro save": ["name:a dice:1", "name:a dice:1 campaign:True"],
    "macro list": [""],
    "macro delete": ["name:a", "name:luck"],
    "table roll": ["table:Sights times:9", "table:Patrons", "table:Cards", "table:plots"],
    "table set": ["name:Sights", "name:New entries:a; b"],
    "table import": [f"file:{__file__}"],
    "table show": ["table:Sights", "table:Patrons", "table:Cards"],
    "table list": [""],
    "table export": ["", "table:Patrons"],
    "table attach": ["table:Sights on:arrival where:{}"],
    "table delete": ["table:Sights"],
    "date": ["", "advance:1", "set:9"],
    "tally": ["", "secret:True", "name:Rations", "name:doom", "name:doom set:1 secret:True"],
    "note": ["text:x about:{}"],
    "logbook": ["", "secret:True", "about:{}", "about:Haven", "about:Moor 5047", "find:note", "find:seen"],
    "campaign set": ["game:traveller"],
    "help": [""],
    "privacy": [""],
    "navmap": ["", "system:Cyvuspe", "system:Cyvuspe seed:1", "system:Ford seed:2", "system:Den"],
    "point add": ["system:{} type:Base"],
    "point edit": ["system:Cyvuspe point:Ambush name:x"],
    "point remove": ["system:Cyvuspe point:Ambush"],
    "point reveal": ["system:Cyvuspe point:Ambush"],
    "point reroll": ["system:{}"],
    "encounter": ["", "world:{}"],
    "hyperspace": ["width:5 height:5", "resume:True", "name:Duel opponent:13"],
    "weather": ["region:Moor", "region:Moor seed:1", "region:{} rolls:3 10"],
    "wilderness check": ["what:all region:{}"],
    "wilderness shift": ["column:biome dice:1d6 region:{}"],
    "wilderness explore": ["region:Moor", "region:{}", "region:Moor direction:N", "region:waste", ""],
    "wilderness map": ["", "region:Moor", "region:{}", "region:Moor around:5047", "region:Moor around:tower"],
    "wilderness hex": ["region:Moor hex:5047", "region:Moor hex:tower", "region:Moor name:x", "region:{}"],
    "region set": ["name:Moor climate:1"],
    "region import": ["file:key.csv name:Moor"],
    "region list": [""],
    "region delete": ["name:Moor"],
    "sector create": ["name:New"],
    "sector show": ["", "sector:Reach", "around:{}", "sector:Deep"],
    "sector list": [""],
    "sector route": [
        "start:Haven end:{}",
        "start:Haven end:Ford jump:1",
        "start:Haven end:Ford via:{} fuel:any",
    ],
    "sector edit": ["sector:Reach name:x"],
    "sector reroll": ["around:{}"],
    "sector chart": ["name:New"],
    "polity set": ["name:Haven League colour:red"],
    "polity claim": ["polity:Haven League around:{}"],
    "polity list": [""],
    "polity delete": ["polity:Hl"],
    "sector import": [f"file:{__file__} name:Reach"],
    "sector export": [f"format:{form}" for form in ("tab", "column", "sec", "csv", "png", "svg")],
    "sector reveal": [""],
    "sector delete": ["sector:Reach"],
    "system show": ["system:{}", "system:Haven", "system:Ford", "system:lair"],
    "system find": [
        "",
        "base:pirate",
        "near:Ford",
        "name:z",
        "sector:Reach",
        "allegiance:Hl",
        "allegiance:cult",
    ],
    "system add": ["name:{}"],
    "system edit": ["system:{} zone:red", "system:{}"],
    "system link": ["system:Haven other:{}", "system:Haven other:{} kind:route"],
    "system unlink": ["system:Ford other:{}"],
    "system delete": ["system:{}"],
    "travel": ["to:{}", "to:Nav 1", "to:Ford via:{}"],
    "party": ["", "name:Scouts", "name:Nobody"],
    "ship": ["", "type:Yacht", "name:Mine"],
    "campaign party": ["name:New", "name:Scouts rename:New", "name:Scouts remove:True"],
    "atlas": ["", "secrets:True"],
    "campaign create": ["name:Main"],
    "campaign use": ["name:Main"],
    "campaign show": [""],
    "campaign rename": ["name:x"],
    "campaign gm": ["user:12"],
    "campaign delete": [""],
    "campaign restore": ["name:Main"],
    "campaign undo": [""],
    "campaign redo": [""],
    "campaign log": [""],
    "campaign export": [""],
    "campaign import": [f"file:{__file__}"],
}


@pytest.fixture
async def stop(table):
    return await fill(table)


async def test_the_gm_does_see_the_secrets(gm, stop):
    lines = [
        "/navmap system:Cyvuspe",
        "/system show system:Haven",
        "/sector show",
        "/weather region:Moor",
        "/system find",
    ]
    views = [await (await gm(line)).click("GM view") for line in lines] + [await stop.click("GM view")]
    found = {match.lower() for view in views for match in SECRET.findall(everything_in(view))}
    assert found == {"zz", "56x32", "11x77", "0405", "raider", "pirate", "about -30", "low=-30, high=-30"}


async def test_a_player_finds_no_secret_and_changes_nothing(table, gm, player, stop):
    assert TRIES.keys() == player.session.commands.keys(), "a new command needs a line in TRIES"
    router, gms_controls = table.bot.router, await every_control(table, stop)
    public = [stop] + [
        await gm(line) for line in ("/system find", "/sector list", "/sector route start:Haven end:Ford")
    ]
    await player("/weather", "/weather region:Moor")  # whoever looks first has the day's weather thrown
    assert_no_secret(
        await player("/logbook", "Recap", "Post")
    )  # which anyone may, and which marks what it told
    before, used, deals = await table.rows(), set(), set()

    async def use(controls, depth=3):
        for control in controls:
            action = router.read(control.custom_id)
            key = (*list(action.parts())[: 3 if isinstance(action, ids.Pan) else 4], str(control.given))
            if isinstance(action, DEALS):
                deals.add((control.custom_id, json.dumps(control.given)))
            elif key not in used and depth and action != ids.EraseMyData():
                used.add(key)
                seen = await player.sends(control.custom_id, control.given, in_private=control.in_private)
                assert_no_secret(seen)
                if isinstance(action, Submit) and not isinstance(
                    action, ids.InitiativeRoll | ids.StatusLines
                ):
                    assert seen.match("Only .*a GM|entry is gone") or "User12" in seen or "empty" in seen
                await use(controls_in(seen.message.reply), depth - 1)

    for command, tries in TRIES.items():
        for options in tries:
            for name in ("Den", "Zzlair") if "{}" in options else ("",):
                seen = await player.tries(f"/{command} {options.format(name)}")
                assert_no_secret(seen, name)
                await use(controls_in(seen.message.reply))
        for parameter in player.session.commands[command].parameters:
            for typed in ("", "z", "lair", "04", "5", "Den, z") if parameter.autocomplete else ():
                given = " system:Cyvuspe" if parameter.name == "point" else ""
                given = " region:Moor" if command == "wilderness hex" and parameter.name == "hex_" else given
                offered = await player.offered(f"/{command}{given} {parameter.display_name}:{typed}")
                assert not SECRET.search(" ".join(offered).replace("Pirate Base", "")), offered
    for seen in public:
        assert not seen.private
        assert_no_secret(seen)
        await use(controls_in(seen.message.reply))
    await use(gms_controls)

    # And ids and values that were never on a button or in a menu.
    forged = [
        (action, view, *args)
        for action in ("gm", "show", "post")
        for view in router.views
        for n in range(1, 9)
        for args in ([n], [n, 1, 1, 9, 9], [1, n, 0, 0])
    ]
    forged += [
        (action, *[n] * count)
        for action in router.actions.keys() - {"erase"}
        for n in (-1, 1, 2, 4)
        for count in range(4)
    ]
    for parts in forged:
        assert_no_secret(await player.sends(":".join(map(str, (VERSION, *parts)))))
    for control in gms_controls:
        if isinstance(action := router.read(control.custom_id), Choose):
            unlocked = replace(action, gm=False) if hasattr(action, "gm") else action
            for values in (control.given, ["4"], [""], [], ["0101", "0405"], [None]):
                assert_no_secret(await player.sends(unlocked, values))
    await player("/privacy", "Erase my data")  # which takes their notes

    assert await table.rows() == before
    for custom_id, given in sorted(deals):  # which anyone may make
        assert_no_secret(await player.sends(custom_id, json.loads(given)))
        used.add((router.read(custom_id).name,))
    assert router.actions.keys() - {key[0] for key in used} == {"erase"}


@pytest.mark.parametrize(
    "line",
    [f"/{command} {options}" for command, tries in TRIES.items() for options in tries if "{}" in options],
)
async def test_a_hidden_system_and_one_that_does_not_exist_look_the_same(gm, player, stop, line):
    hidden = await player.tries(line.format("Zzlair"))
    await gm("/system delete system:Zzlair", "Delete")
    assert hidden.message.reply == (await player.tries(line.format("Zzlair"))).message.reply


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"/{command}:Zzlair"
            for command in ("navmap system", "encounter world", "weather region", "system show system")
        ),
        *(
            f"/{command}:Zzlair"
            for command in (
                "sector show around",
                "system find near",
                "system find name",
                "wilderness explore region",
            )
        ),
        "/sector route start:Haven end:Zzlair",
        "/wilderness check what:all region:Zzlair",
        "/sector show sector:Zzdeep",
        "/system find sector:Zzdeep",
        "/navmap system:Newplace jumps:Zzlair",
        "/navmap system:Newplace seed:1",
        "/encounter rolls:12 12",
    ],
)
async def test_a_reply_whose_options_hold_a_secret_is_private(gm, stop, line):
    reply = await gm(line)
    assert reply.private
    if "Post" in reply.labels:
        assert_no_secret(await reply.click("Post"))
