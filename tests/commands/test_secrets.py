"""A player tries everything, in a campaign that has a secret of every kind."""

import re
from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.play.buttons import ACTIONS, press
from bot.play.views import VIEWS
from bot.reply import Button, custom_id, split_custom_id
from tests.rigs.table import Seen, fill

SECRET = re.compile(r"(?i)zz|56x32|11x77|0405|raider|pirate|-30")

# What a player might type, for every command. `{}` is tried as a system that they know, and as one that is hidden.
TRIES = {
    "roll": ["dice:1d20", "dice:1d6 to_gm:True", f"dice:1d6 {'long ' * 30}"],
    "odds": ["dice:2d6 secret:True"],
    "history": [""],
    "macro save": ["name:a dice:1"],
    "macro list": [""],
    "macro delete": ["name:a"],
    "help": [""],
    "privacy": [""],
    "navmap": ["", "system:Cyvuspe", "system:Cyvuspe seed:1", "system:Ford seed:2", "system:Den"],
    "point add": ["system:{} type:Base"],
    "point edit": ["system:Cyvuspe point:Ambush name:x"],
    "point remove": ["system:Cyvuspe point:Ambush"],
    "point reveal": ["system:Cyvuspe point:Ambush"],
    "point reroll": ["system:{}"],
    "encounter": ["", "world:{}"],
    "hyperspace": ["width:5 height:5", "resume:True"],
    "weather": ["region:Moor", "region:Moor seed:1", "region:{} rolls:3 10"],
    "wilderness check": ["what:all region:{}"],
    "wilderness shift": ["column:biome dice:1d6 region:{}"],
    "wilderness explore": ["region:Moor", "region:{}"],
    "region set": ["name:Moor climate:1"],
    "region list": [""],
    "region delete": ["name:Moor"],
    "sector create": ["name:New"],
    "sector show": ["", "sector:Reach", "around:{}", "sector:Deep"],
    "sector list": [""],
    "sector route": ["start:Haven end:{}", "start:Haven end:Ford jump:1"],
    "sector import": [f"file:{__file__} name:Reach"],
    "sector export": [f"format:{form}" for form in ("tab", "column", "sec", "csv", "png")],
    "sector reveal": [""],
    "sector delete": ["sector:Reach"],
    "system show": ["system:{}", "system:Haven", "system:Ford", "system:lair"],
    "system find": ["", "base:pirate", "near:Ford", "name:z", "sector:Reach"],
    "system add": ["name:{}"],
    "system edit": ["system:{} zone:red", "system:{}"],
    "system link": ["system:Haven other:{}"],
    "system unlink": ["system:Ford other:{}"],
    "system delete": ["system:{}"],
    "travel": ["to:{}"],
    "party": [""],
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
# What a GM types to be shown each button that only a GM should have.
GM_PROMPTS = [
    "/point remove system:Cyvuspe point:Ambush",
    "/point reroll system:Cyvuspe",
    "/system delete system:Zzlair",
    "/sector delete sector:Zzdeep",
    "/region delete name:Moor",
    "/campaign delete",
    "/navmap system:Cyvusp",
    "/weather region:Moor seed:1",
    "/travel to:Zzlair",
    "/system show system:Zzlair",
    "/sector show sector:Zzdeep",
    "/weather region:Zzlair",
    "/navmap system:Zzlair seed:1",
]


def everything_in(seen):
    """All that reaches the screen or can be read from the message. A picture is all in its subject."""
    reply = seen.message.reply
    if seen.person.caller.manages_server:
        reply = replace(reply, aside=None)  # that goes to the GM who asked, and no one else
    return repr(replace(reply, picture=None)) + (
        reply.picture.alt + repr(reply.picture.subject) if reply.picture else ""
    )


def assert_no_secret(seen, typed=""):
    text = everything_in(seen).replace(typed or "\0", "")
    # A result's id is random, and any map may have a Pirate Base in plain sight.
    assert not SECRET.search(re.sub(r"[0-9a-f]{18}|Pirate Base", "", text)), text
    assert "bases='SC'" not in text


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
    assert found == {"zz", "56x32", "11x77", "0405", "raider", "pirate", "-30"}


async def test_a_player_finds_no_secret_and_changes_nothing(table, gm, player, stop):
    assert TRIES.keys() == player.session.commands.keys(), "a new command needs a line in TRIES"
    prompts = [await gm(line) for line in GM_PROMPTS]
    prompts += [
        await gm(f"/sector import file:{table.folder / 'reach.csv'} name:Reach"),
        await gm("/campaign undo", "Redo"),
    ]
    prompts += [await gm("/campaign undo")]
    await gm("Redo")
    public = [stop] + [
        await gm(line) for line in ("/system find", "/sector list", "/sector route start:Haven end:Ford")
    ]
    prompts += [(await gm("/travel to:Cyvuspe", "Place the party here")).aside]
    await gm("/campaign undo")
    before, clicked = await table.rows(), set()

    async def click_everything(seen, depth=3):
        for button in seen.buttons:
            action, args = split_custom_id(button.custom_id)
            key = (action, *args[:3]) if action != "pan" else (action, *args[:2])
            if key not in clicked and depth and not button.disabled and action != "erase":
                clicked.add(key)
                result = Seen(player, await player.session.click(seen.message, button))
                assert_no_secret(result)
                await click_everything(result, depth - 1)

    for command, tries in TRIES.items():
        for options in tries:
            for name in ("Den", "Zzlair") if "{}" in options else ("",):
                seen = await player.tries(f"/{command} {options.format(name)}")
                assert_no_secret(seen, name)
                await click_everything(seen)
        for parameter in player.session.commands[command].parameters:
            for typed in ("", "z", "lair", "04", "5", "Den, z") if parameter.autocomplete else ():
                given = " system:Cyvuspe" * (parameter.name == "point")
                offered = await player.offered(f"/{command}{given} {parameter.display_name}:{typed}")
                assert not SECRET.search(" ".join(offered)), offered
    for seen in public:
        assert not seen.private
        assert_no_secret(seen)
    for seen in public + prompts:
        await click_everything(seen)

    # And ids that were never on a button.
    forged = [
        custom_id(action, view, *args)
        for action in ("gm", "show", "post")
        for view in VIEWS
        for n in range(1, 9)
        for args in ([n], [n, 1, 1, 9, 9], [1, n, 0, 0])
    ]
    forged += [
        custom_id(action, *[n] * count)
        for action in ACTIONS.keys() - {"erase"}
        for n in (1, 2, 4)
        for count in range(4)
    ]
    for forgery in forged:
        assert_no_secret(Seen(player, await player.session.click(stop.message, Button("", forgery))))
    for name in (name for name, action in ACTIONS.items() if action.form):
        with pytest.raises(UserError, match="Only a GM"):
            await press(table.bot.game, player.caller, custom_id(name, 1), {"description": "x", "day": "1"})
    await player("/privacy", "Erase my data")

    assert await table.rows() == before
    only_forged = {"erase", "save-map", "restore-campaign", "system-texts", "overrule-day"}
    assert ACTIONS.keys() - {key[0] for key in clicked} == only_forged, (
        "a new button needs a way into this walk"
    )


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
