"""The GM of another campaign uses every button, menu and form of this one."""

import pytest

from bot.play.core import ids
from tests.rigs.table import fill
from tests.rigs.walk import assert_no_secret, every_control

# These name nothing of anyone's, and act on the clicker's own campaign or data.
HARMLESS = (
    ids.Cancel | ids.RollAgain | ids.HelpTopic | ids.DiceOfGame | ids.EraseMyData
    | ids.ChooseGame | ids.RollSetting | ids.PlayAs | ids.NextDate | ids.SectorLinks
    | ids.MapHere | ids.EncounterHere | ids.WeatherHere | ids.BattleHere | ids.BiomeCheck | ids.AtlasPart
    | ids.ShowRecap | ids.PostRecap | ids.ExportTallies | ids.ChooseJump
)  # fmt: skip

OWN_VIEWS = (
    ids.PartyCard
    | ids.PolityList
    | ids.SectorList
    | ids.CampaignCard
    | ids.RollHistory
    | ids.DateCard
    | ids.DiceHelp
    | ids.LogbookPage
    | ids.TallyList
)


async def walk(table, controls, stranger):
    """Yields each control's id, and the stranger's reply."""
    before = await table.rows()
    for name in ("campaigns", "parties"):
        before[name] = before[name][:1]  # the stranger may change their own
    await stranger("/system add name:Own uwp:A788899-A", "/travel to:Own")
    for control in controls:
        action = table.bot.router.read(control.custom_id)
        if action == ids.More():
            action = table.bot.router.read(*control.given)
        if action != ids.EraseMyData():  # or the stranger would be nobody's GM from then on
            yield (
                action,
                await stranger.sends(control.custom_id, control.given, in_private=control.in_private),
            )
    after = await table.rows()
    assert all(set(before[name]) <= set(after[name]) for name in before)


@pytest.mark.parametrize(
    "place",
    [{"channel_id": 200}, {"server_id": 20, "channel_id": 200, "manages_server": True}],
    ids=["another channel", "another server"],
)
async def test_from_elsewhere_everything_is_refused(table, place):
    controls = await every_control(table, await fill(table))
    stranger = table.person(21, **place)
    await stranger("/campaign create name:Mine", "/campaign use name:Mine")
    async for action, seen in walk(table, controls, stranger):
        built_in = getattr(action, "built_in", "")
        if not (
            built_in or isinstance(action, HARMLESS) or isinstance(getattr(action, "view", None), OWN_VIEWS)
        ):
            assert (seen.failed, seen.private) == (True, True), action
            assert_no_secret(seen)
        assert isinstance(action, ids.HelpTopic | ids.ChooseGame) or not seen.match(
            "Haven|Den\\b|Ford|Cyvuspe|Moor|Reach"
        ), action


async def test_taking_over_the_channel_opens_none_of_the_old_campaigns_secrets(table):
    controls = await every_control(table, await fill(table))
    await table.gm("/campaign create name:Mine", "/campaign use name:Mine", "/campaign gm user:21")
    async for action, seen in walk(table, controls, table.person(21)):
        if not isinstance(action, HARMLESS):
            assert_no_secret(seen)
