"""Every custom id. Released ones are in old messages for good: add, never change.

`gm` says that the button is on the GM's view. A `request_id` names the kept options of a command that asked first.
A form's `digest` is of the text that release 1.1 opened it with. Newer forms keep their opening instead.
"""

from enum import IntEnum

from bot.play.core.wire import Choose, Click, Submit, View

# Views


class ResultView(View):
    """The view of a kept result."""

    result_id: str


class TextResult(ResultView, name="text"): ...


class OddsChart(ResultView, name="odds"): ...


class BattleMap(ResultView, name="battle"): ...


class UnsavedMap(ResultView, name="unsaved-map"): ...


class UnsavedWeek(ResultView, name="week"): ...


class TripReport(ResultView, name="journey"): ...


class FoundSystems(ResultView, name="found"): ...


class TableResult(ResultView, name="table"): ...


class Encounter(ResultView, name="meeting"): ...


class NavMap(View, name="map"):
    system_id: int


class SystemCard(View, name="system"):
    system_id: int


class SectorMap(View, name="sector"):
    sector_id: int
    left: int
    top: int
    right: int
    bottom: int


class RouteMap(View, name="route"):
    start_id: int
    end_id: int
    jump: int  # 0 where none was given
    avoid_red: bool


class BoundRouteMap(View, name="bound-route"):
    start_id: int
    end_id: int
    jump: int
    avoid_red: bool
    fuel: str  # none where nothing binds
    via_id: int  # 0 for none


class PolityList(View, name="polities"): ...


class RegionCard(View, name="region"):
    region_id: int


class RegionMap(View, name="region-map"):
    region_id: int


class RegionAround(View, name="region-around"):
    region_id: int
    hex: str


class PartyCard(View, name="party"): ...


class SectorList(View, name="sectors"): ...


class CampaignCard(View, name="campaign"): ...


class DateCard(View, name="date"): ...


class LogbookPage(View, name="log"):
    search_id: str  # none for the whole logbook
    page: int
    own: bool  # a private copy, with the reader's own secret notes


class TallyList(View, name="tallies"): ...


class TallyCard(View, name="tally"):
    digest: str  # of its name, as the gaps between ids would show that another is secret


class ShipCard(View, name="ship"): ...


class DiceHelp(View, name="dice-help"): ...


class RollHistory(View, name="history"):
    user_id: int  # 0 for everyone's


# On any reply


class Show(Click, name="show"):
    view: View


class GmView(Click, name="gm"):
    view: View


class Post(Click, name="post"):
    view: View


class Print(Click, name="print"):
    gm: bool
    view: View


class RecordSheet(Click, name="record-sheet"):
    gm: bool
    view: View


class Cancel(Click, name="cancel"): ...


class ShowRolls(Click, name="rolls"):
    result_id: str


class ReopenForm(Click, name="reopen"):
    result_id: str


class More(Choose, name="more"):
    """A menu of the buttons that a card has no room for. Each value is a button's id."""


# Encounters


class CheckAgain(Click, name="check-again"):
    result_id: str


class MeetSomeone(Click, name="meet"):
    result_id: str


# Help and privacy


class HelpTopic(Choose, name="help"): ...


class DiceOfGame(Choose, name="dice-of-game"): ...


class ChooseGame(Choose, name="choose-game"): ...


class StartCampaign(Click, name="start-campaign"):
    game: str


class RollSetting(Click, name="setting"): ...


class EraseMyData(Click, name="erase"): ...


# Campaigns


class Undo(Click, name="undo"):
    edit_id: int


class UndoWithDeals(Click, name="undo-with-deals"):
    edit_id: int
    last_deal_id: int  # that the question named


class Redo(Click, name="redo"):
    edit_id: int


class DeleteCampaign(Click, name="delete-campaign"):
    campaign_id: int


class DeleteCampaignForGood(Click, name="delete-campaign-for-good"):
    campaign_id: int


class RestoreCampaign(Click, name="restore-campaign"):
    campaign_id: int


class UseHere(Click, name="use-here"):
    campaign_id: int


class PlayAs(Click, name="play-as"):
    game: str


class NextDate(Click, name="next-date"):
    shown: int


class CalendarLines(Submit, name="calendar-lines"):
    request_id: str


class CatchUp(Click, name="catch-up"):
    shown: int


class GiveChannel(Click, name="give-channel"):
    request_id: str


class RemoveParty(Click, name="remove-party"):
    party_id: int


# The logbook


class TurnPage(Click, name="log-page"):
    gm: bool
    view: View


class OpenEntry(Choose, name="log-entry"):
    gm: bool
    view: View


class ExportLogbook(Click, name="log-export"):
    gm: bool
    view: View


class EditEntry(Click, name="edit-entry"):
    entry_id: int


class EntryText(Submit, name="entry-text"):
    entry_id: int


class RevealEntry(Click, name="reveal-entry"):
    entry_id: int


class DeleteEntry(Click, name="delete-entry"):
    entry_id: int
    sure: bool


class ShowRecap(Click, name="show-recap"): ...


class PostRecap(Click, name="post-recap"): ...


# Tallies


class ChangeTally(Click, name="change-tally"):
    request_id: str
    digest: str  # none to start a new one


class UndoChange(Click, name="undo-change"):
    result_id: str


class ExportTallies(Click, name="tally-export"):
    gm: bool
    digest: str  # none for all of them


class RevealTally(Click, name="reveal-tally"):
    digest: str


class DeleteTally(Click, name="delete-tally"):
    digest: str
    sure: bool


# Dice


class Audience(IntEnum):
    TABLE = 0
    ROLLER = 1
    GM = 2


class RollAgain(Click, name="again"):
    audience: Audience
    times: int
    text: str


class RollAgainKept(Click, name="again-kept"):
    audience: Audience
    times: int
    result_id: str


class DeleteMacro(Click, name="delete-macro"):
    result_id: str


class RollMacro(Click, name="macro"):
    result_id: str
    index: int


class JoinInitiative(Click, name="join"):
    fight_id: int


class InitiativeRoll(Submit, name="join-with"):
    fight_id: int


class NextInInitiative(Click, name="next-up"):
    fight_id: int
    turns: int  # how many had ended when the card was drawn


class BackInInitiative(Click, name="back-up"):
    fight_id: int
    turns: int


class RerollInitiative(Click, name="reroll-order"):
    fight_id: int
    turns: int


class LeaveInitiative(Click, name="leave-order"):
    fight_id: int


class WhoLeaves(Choose, name="who-leaves"):
    fight_id: int


class OpenStatus(Click, name="status"):
    fight_id: int


class StatusLines(Submit, name="status-lines"):
    fight_id: int


class EditInitiative(Click, name="edit-order"):
    fight_id: int


class InitiativeLines(Submit, name="order-lines"):
    fight_id: int
    joins: int  # how many had joined when the form opened


class EndInitiative(Click, name="end-order"):
    fight_id: int


# Tables


class RollTable(Click, name="roll-table"):
    table_id: int
    built_in: str  # the name of a table that has no id
    modifier: int
    times: int


class PostAttached(Click, name="post-attached"):
    """A button that posts what an attached table gave, and reveals its entry in the logbook."""

    result_id: str


class KeepResult(Click, name="keep"):
    result_id: str


class KeptNote(Submit, name="kept-note"):
    result_id: str


class Shuffle(Click, name="shuffle"):
    table_id: int


class CopyTable(Click, name="copy-table"):
    built_in: str


class EditTable(Click, name="edit-table"):
    table_id: int


class TableForm(Submit, name="table-form"):
    table_id: int  # 0 for a new one


class ImportTables(Click, name="import-tables"):
    request_id: str
    replacing: bool


# Nav maps


class SaveNewMap(Click, name="new-map"):
    request_id: str
    system_id: int  # 0 for a new system


class RerollMap(Click, name="reroll"):
    system_id: int
    request_id: str


class MapRolls(Click, name="map-rolls"):
    system_id: int


class SaveMap(Click, name="save-map"):
    result_id: str


class AnotherMap(Click, name="another-map"):
    result_id: str


class ChartNeighbours(Click, name="chart-neighbours"):
    system_id: int


class RemovePoint(Click, name="remove-point"):
    system_id: int
    point_id: int


class RevealPoint(Click, name="reveal-point"):
    system_id: int
    point_id: int


class EditMap(Click, name="edit-map"):
    system_id: int


class MapLines(Submit, name="map-lines"):
    system_id: int
    digest: str = ""


# Systems


class EditSystem(Click, name="edit-system"):
    system_id: int


class SystemTexts(Submit, name="system-texts"):
    system_id: int
    description_digest: str = ""
    notes_digest: str = ""


class DeleteSystem(Click, name="delete-system"):
    system_id: int


# Sectors


class Pan(Click, name="pan"):
    index: int  # keeps two buttons apart when they lead to the same place
    gm: bool
    sector_id: int
    left: int
    top: int
    right: int
    bottom: int


class OpenSystem(Choose, name="open-system"):
    gm: bool
    sector_id: int


class RereadLayout(Click, name="reread-layout"):
    sector_id: int
    request_id: str


class UpdateSector(Click, name="update-sector"):
    sector_id: int
    request_id: str


class RereadBases(Click, name="reread-bases"):
    sector_id: int
    request_id: str
    as_pirates: bool


class JoinTwins(Click, name="join-twins"):
    sector_id: int


class SectorLinks(Submit, name="sector-links"): ...


class ChangeLinks(Submit, name="change-links"):
    sector_id: int


class ChartSector(Click, name="chart-sector"):
    request_id: str


class RerollPart(Click, name="reroll-part"):
    request_id: str


class RevealSector(Click, name="reveal-sector"):
    sector_id: int


class DeleteSector(Click, name="delete-sector"):
    sector_id: int


# Wilderness


class NextDay(Click, name="day"):
    gm: bool
    region_id: int
    shown: int


class Explore(Click, name="explore"):
    gm: bool
    region_id: int
    last_step: int


class Step(Click, name="step"):
    gm: bool
    region_id: int
    last_step: int
    way: int  # clockwise, from 0 for north


class TakeStep(Click, name="take-step"):
    request_id: str


class EditHex(Click, name="edit-hex"):
    region_id: int
    hex: str


class HexForm(Submit, name="hex-form"):
    region_id: int
    hex: str


class ExportHexes(Click, name="export-hexes"):
    region_id: int


class ImportHexes(Click, name="import-hexes"):
    request_id: str


class GroundEncounter(Click, name="ground-encounter"):
    region_id: int


class BiomeCheck(Click, name="biome-check"):
    biome: int
    up: bool


class EnterRegion(Click, name="enter-region"):
    region_id: int


class Checks(Click, name="checks"):
    region_id: int


class WeekRolls(Click, name="week-rolls"):
    region_id: int


class RethrowWeek(Click, name="rethrow-week"):
    region_id: int
    request_id: str


class NextWeek(Click, name="next-week"):
    result_id: str


class Country(Choose, name="country"):
    result_id: str


class Overrule(Click, name="overrule"):
    region_id: int


class OverruleDay(Submit, name="overrule-day"):
    region_id: int


class SetRegion(Click, name="set-region"):
    request_id: str


class DeleteRegion(Click, name="delete-region"):
    region_id: int


# Hyperspace


class ChangeTurn(Click, name="turn"):
    result_id: str
    shown: int
    wanted: int


class AnotherBattle(Click, name="another-battle"):
    result_id: str


class NamedBattle(Click, name="named-battle"):
    request_id: str


class DeleteBattle(Click, name="delete-battle"):
    result_id: str
    sure: bool


class EditTerrain(Click, name="edit-terrain"):
    result_id: str


class TerrainLines(Submit, name="terrain-lines"):
    result_id: str
    digest: str = ""


class ExportBoard(Click, name="board"):
    result_id: str
    transparent: bool


# The party


class MapHere(Click, name="map-here"): ...


class EncounterHere(Click, name="encounter"): ...


class WeatherHere(Click, name="weather"): ...


class BattleHere(Click, name="battle"): ...


class Go(Click, name="go"):
    request_id: str
    stopping: bool


class PlaceParty(Click, name="place"):
    request_id: str
    system_id: int


class Continue(Click, name="continue"):
    """A button that carries a trip on. It names the leg that it was drawn for, so a second click throws nothing again."""

    stop_id: int
    departed: bool


class ContinueWithoutStops(Click, name="continue-nonstop"):
    """A button that carries on without stops, on a trip that is too long for one click."""

    stop_id: int


class FirstJump(Click, name="first-jump"):
    request_id: str


class NextJump(Click, name="next-jump"):
    stop_id: int
    departed: bool


class OtherWay(Click, name="other-way"):
    request_id: str


class Jump(Choose, name="jump"):
    gm: bool
    start_id: int


class Pace(IntEnum):
    """How far one tap takes a trip."""

    TO_A_MEETING = 0
    ONE_JUMP = 1
    NONSTOP = 2


class AmbushOnTrip(Click, name="trip-ambush"):
    """The GM's answer on the ambush at a system's square, and then the fields of whichever `Order` met it."""

    spring: bool
    system_id: int
    square: str
    pace: Pace
    request_id: str = ""
    stop_id: int = 0
    departed: bool = False
    start_id: int = 0
    end_id: int = 0
    gm: bool = False


class DistressCall(Click, name="distress"):
    """The GM's answer on a distress call, and on the last ambush that they were asked about on that jump, if any."""

    stop: bool
    request_id: str
    spring: bool = False
    system_id: int = 0
    square: str = ""


class ShortOfFuel(Click, name="short-of-fuel"):
    refuel: bool
    anyway: bool
    request_id: str


class JumpTo(Click, name="jump-to"):
    start_id: int
    end_id: int


class ChooseJump(Click, name="choose-jump"): ...


class FlyTo(Choose, name="fly"):
    gm: bool
    system_id: int
    start: str  # the party's square, if it had one


class AmbushOnFlight(Click, name="flight-ambush"):
    spring: bool
    system_id: int
    square: str
    start: str
    end: str


# The ship


class EditShip(Click, name="edit-ship"):
    ship_id: int


class ShipFigures(Submit, name="ship-figures"):
    ship_id: int


class EditHold(Click, name="edit-hold"):
    ship_id: int


class HoldLines(Submit, name="hold-lines"):
    ship_id: int


class RemoveShip(Click, name="remove-ship"):
    ship_id: int
    sure: bool


# The port. `terms` is a digest of what was offered, and at which call and market.


class OpenPort(Click, name="port"): ...


class TakeOffer(Click, name="take-offer"):
    terms: str


class ChooseOffer(Choose, name="choose-offer"):
    kind: str  # keeps two menus apart


class Buy(Choose, name="buy"): ...


class BuyTons(Submit, name="buy-tons"):
    terms: str


class SellSome(Click, name="sell-some"):
    terms: str


class SellTons(Submit, name="sell-tons"): ...


class BookSome(Click, name="book-some"):
    terms: str


class BookLoad(Submit, name="book-load"):
    terms: str


class UndoDeal(Click, name="undo-deal"):
    deal_id: int


class PortRolls(Click, name="port-rolls"):
    terms: str


class PortSecrets(Click, name="port-secrets"):
    terms: str


class EditMarket(Click, name="edit-market"):
    terms: str


class MarketLines(Submit, name="market-lines"):
    terms: str


class BlackMarket(Click, name="black-market"):
    terms: str
    is_open: bool


# The atlas


class AtlasPart(Choose, name="atlas"):
    gm: bool
    first: int  # keeps two menus apart
