"""Finds a real example of every button, menu and form, for the walks in which the wrong person uses them."""

import re
from dataclasses import dataclass, replace

from bot.console.forms import fill_in
from bot.console.session import taps
from bot.play.core import ids
from bot.play.core.wire import Choose

SECRET = re.compile(r"(?i)(?<!pu)zz|56x32|11x77|0405|raider|pirate|about -30|low=-30, high=-30")

# What a GM types, in the campaign that `fill` makes, to be shown each control.
PROMPTS = [
    ["/point remove system:Cyvuspe point:Ambush"],
    ["/point reroll system:Cyvuspe"],
    ["/system delete system:Zzlair"],
    ["/sector delete sector:Zzdeep"],
    ["/region delete name:Moor"],
    ["/campaign delete"],
    ["/navmap system:Cyvusp"],
    ["/navmap system:Zzlair seed:1"],
    ["/navmap system:Cyvuspe", "GM view", "Edit map"],
    ["/navmap"],
    ["/navmap seed:1", "Save"],
    ["/encounter world:Haven secret:True"],
    ["/wilderness explore region:Moor"],
    ["/navmap jumps:1 secret:True"],
    ["/weather region:Moor seed:1"],
    ["/weather region:Zzlair"],
    ["/wilderness map region:Zzwaste"],
    ["/region set name:Moor"],
    ["/wilderness map region:Moor around:5047", "GM view"],
    ["/wilderness hex region:Moor hex:5047", "Edit"],
    ["/region import file:{folder}/key.csv name:Moor"],
    ["/wilderness shift column:elevation dice:1d6 rolls:6"],
    ["/weather region:Moor", "GM view", "Overrule a day"],
    ["/weather climate:1 secret:True"],
    ["/travel to:Zzlair"],
    ["/party"],
    ["/party name:Scouts"],
    ["/party name:Scouts", "Ship", "Port", "Book some…"],
    ["/party name:Scouts", "Ship", "Port", "Buy…: any lot"],
    ["/party name:Scouts", "Ship", "Port", "Sell some…"],
    ["/party name:Scouts", "Ship", "Port", "GM view", "Edit market"],
    ["/campaign party name:Scouts", "/ship", "Edit", "/ship", "Edit hold", "/campaign party name:Main party"],
    ["/campaign party name:Scout"],
    ["/campaign party name:Scouts remove:True"],
    ["/system show system:Den"],
    ["/system show system:Zzlair", "Edit"],
    ["/system find"],
    ["/sector list"],
    ["/history secret:True"],
    ["/campaign show secret:True"],
    ["/sector show sector:Zzdeep"],
    ["/sector show sector:Reach", "GM view"],
    ["/sector route start:Haven end:Ford"],
    ["/sector import file:{folder}/reach.csv name:Reach"],
    ["/sector route start:Haven end:Ford fuel:any"],
    ["/sector reroll sector:Zzdeep"],
    ["/sector chart name:New"],
    ["/sector chart name:Reach"],
    ["/sector import file:{folder}/twins.csv hidden:True", "Undo"],
    ["/polity list"],
    ["/hyperspace secret:True", "Edit terrain"],
    ["/hyperspace name:Duel secret:True", "Delete", "/hyperspace name:Dual secret:True"],
    ["/region set name:Mooor"],
    ["/odds dice:2d6 secret:True"],
    ["/roll dice:1d6"],
    ["/roll dice:1d6 to_gm:True"],
    ["/macro save name:b dice:1", "/macro delete name:b"],
    ["/macro panel"],
    ["/initiative dice:1d20", "Join"],
    ["/initiative", "Edit"],
    ["/initiative dice:5 name:Rat", "Status"],
    ["/initiative", "Next", "Leave"],
    ["/help topic:dice"],
    ["/table roll table:Zzplots"],
    ["/table roll table:Rumours"],
    ["/table roll table:Jobs", "GM view", "Keep"],
    ["/table roll table:Zzplots", "Keep"],
    ["/table roll table:Omens", "GM view", "Show rolls"],
    ["/table show table:Cards"],
    ["/table show table:Zzplots", "Edit"],
    ["/table import file:{folder}/zzplots.txt"],
    ["/date"],
    ["/campaign set calendar:custom"],
    ["/tally", "GM view"],
    ["/tally name:Rations secret:True"],
    ["/tally name:Zzdoom", "Delete"],
    ["/tally name:Zzdom change:1", "Use Zzdoom"],
    ["/logbook", "Recap"],
    ["/table attach table:Zzplots on:new-day", "/date", "Next day"],
    ["/logbook find:zz", "GM view"],
    ["/logbook about:Zzlair"],
    ["/note text:zzmore secret:True", "Edit"],
    ["/help"],
    ["/privacy"],
    ["/campaign create name:Old", "/campaign delete name:Old", "Delete"],
    ["/travel to:Cyvuspe", "Place the party here", "/campaign undo", "Redo", "Undo"],
]
# These take more to be shown than that campaign has.
RARE = [
    ids.RollSetting(),
    ids.StartCampaign("traveller"),
    ids.PlayAs("traveller"),
    ids.TurnPage(True, ids.LogbookPage("", 1, False)),
    ids.Show(ids.DateCard()),
    ids.Show(ids.DiceHelp()),
    ids.DeleteCampaignForGood(1),
    ids.RevealSector(2),
    ids.ChartSector("0" * 18),
    ids.TakeStep("0" * 18),
    ids.RereadLayout(1, "0" * 18),
    ids.CatchUp(1),
    ids.DistressCall(True, "0" * 18),
    ids.ShortOfFuel(True, True, "0" * 18),
    ids.UndoWithDeals(1, 1),
    ids.ChooseJump(),
    ids.GroundEncounter(1),
    ids.ChooseOffer("sell"),
    ids.Show(ids.ShipCard()),
    ids.ContinueWithoutStops(1),
    ids.OtherWay("0" * 18),
    ids.AmbushOnFlight(True, 1, "01x01", "", "02x02"),
    ids.AmbushOnTrip(True, 1, "01x01", ids.Pace.ONE_JUMP, "", 0, False, 1, 2, True),
    ids.AtlasPart(True, 0),
    ids.ReopenForm("0" * 18),
]


@dataclass(frozen=True)
class Control:
    custom_id: str
    given: object  # what comes with the id: nothing, a menu's values, or a form's
    in_private: bool


def controls_in(reply):
    for tap in taps(reply):
        if not tap.disabled:
            yield Control(tap.custom_id, None if tap.value is None else [tap.value], reply.private)
        if tap.custom_id.endswith(f":{ids.More.name}"):
            yield Control(tap.value, None, reply.private)
    if reply.form:
        field = reply.form.fields[0]
        yield Control(reply.form.custom_id, fill_in(reply.form, f"{field.key}:{field.value or 1}"), True)
    if reply.aside:
        yield from controls_in(reply.aside)


async def every_control(table, stop):
    """`stop` is the reply that `fill` gave."""
    found = list(controls_in(stop.message.reply))
    for lines in PROMPTS:
        for line in lines:
            found += controls_in((await table.gm(line.format(folder=table.folder))).message.reply)
    for each in RARE:
        found.append(Control(str(each), ["rest"] if isinstance(each, Choose) else None, True))
    router = table.bot.router
    actions = [router.read(control.custom_id) for control in found]
    kinds = {type(action) for action in actions} | {
        type(action.view) for action in actions if hasattr(action, "view")
    }
    assert kinds == {*router.actions.values(), *router.views.values()}, "a new id needs a line in PROMPTS"
    return found


def everything_in(seen):
    """All that reaches the screen or can be read from the message. A picture is all in its subject."""
    reply = seen.message.reply
    if seen.person.caller.manages_server:
        reply = replace(reply, aside=None)  # that goes to the GM who asked, and no one else
    if reply.file and reply.file.name.endswith(".html"):  # its drawings and styles are full of numbers
        words = re.sub(rb'(?s)<style.*?</style>| d="[^"]*"|>[0-9]{4}</text>', b"", reply.file.data)
        reply = replace(reply, file=replace(reply.file, data=words))
    return repr(replace(reply, picture=None)) + (
        reply.picture.alt + repr(reply.picture.subject) if reply.picture else ""
    )


def assert_no_secret(seen, typed=""):
    text = everything_in(seen).replace(typed or "\0", "")
    # A result's id is random, any map may have a Pirate Base in plain sight, and a built-in patron is a pirate.
    assert not SECRET.search(re.sub(r"[0-9a-f]{18}|Pirate Base|its pirates|52(` |,)Pirate", "", text)), text
    assert "bases='SC'" not in text
