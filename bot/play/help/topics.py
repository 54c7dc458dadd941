"""The pages of /help. A test runs every example here."""

from dataclasses import replace
from typing import Literal, get_args

from bot import command_sets
from bot.campaign.games import GameName
from bot.command_sets import CommandSet
from bot.errors import UserError
from bot.play.core import ids
from bot.play.core.answers import one_of
from bot.play.core.controls import menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.help import dice
from bot.reply import Caller, Menu, MenuOption, Reply, lines

Topic = Literal[
    "dice",
    "initiative",
    "tables",
    "navmap",
    "sector",
    "encounter",
    "hyperspace",
    "weather",
    "campaign",
    "travel",
    "logbook",
    "ship",
]

router = Router()

_HOME = "`/party` is the table's home: where you are, and what can be done there."
_STORY = "`/note text:We owe the harbourmaster` goes in the `/logbook`, and `/date` keeps the time."
# The first page's line for each game, with the command without which that game is not offered.
_TASTERS = (
    ("r", "Any game: `/r dice:1d20+5 adv`"),
    ("navmap", "Wing Commander: `/navmap jumps:3`"),
    ("sector", "Traveller and Cepheus: `/encounter world:A788899-A`"),
    ("sector", "Stellar Quest, as GM: `/sector create name:Frontier`"),
    ("hyperspace", "Babylon 5 Wars: `/hyperspace`"),
    ("region", "Hexcrawls: `/weather climate:5 biome:2`"),
)
_FIRST_STEPS: dict[GameName, str] = {
    "traveller": f"""## Traveller
{_HOME}
`/r dice:2D+1 8+` throws a task, and `/encounter` checks for ships.
`/table roll table:Jobs` finds work. The GM can import a sector from Traveller Map, and give the party a ship to trade in.
{_STORY}""",
    "stellar-quest": f"""## Stellar Quest
{_HOME}
`/r dice:1d20+5` rolls, and `/encounter` checks for ships.
`/sector show` draws what is near, and the GM can travel to any world on it.
{_STORY}""",
    "wing-commander": f"""## Wing Commander
{_HOME}
`/navmap` shows this system's nav points, and the GM can *Fly to* each, or *Jump* down a tunnel.
`/r dice:d%` rolls, `/encounter` rolls an ambush, and `/table roll table:Fighter missions` gives orders.
{_STORY}""",
    "hexcrawl": f"""## Hexcrawl
`/region set name:Moor` rolls a region, as GM, and `/travel to:Moor` puts the party there.
`/party` is then its card: a tap for each hex, and one for each day.
`/r dice:1d20+5` rolls, and `/encounter` meets something in the wild.
{_STORY}""",
}
# Each game's own topics, in its order. A typed topic is always there.
_IN_EVERY_GAME: tuple[Topic, ...] = ("dice", "initiative", "tables", "logbook", "campaign")
_GAME_TOPICS: dict[GameName, tuple[Topic, ...]] = {
    "mixed": get_args(Topic),
    "traveller": ("travel", "ship", "sector", "encounter", "weather", *_IN_EVERY_GAME),
    "stellar-quest": ("travel", "ship", "sector", "encounter", "weather", *_IN_EVERY_GAME),
    "wing-commander": ("navmap", "travel", *_IN_EVERY_GAME),
    "hexcrawl": ("weather", *_IN_EVERY_GAME),
}

_TOPICS: dict[Topic, tuple[str, str]] = {
    "dice": (
        "Dice",
        """`/r dice:1d20+5 stealth with advantage` is the quick way.
`/roll dice:4d6 drop lowest times:6` rolls six times.
`/roll dice:8d10!t7f1` explodes, and counts successes.
`/roll dice:I swing [[1d20+5]] for [[1d8+3]]` rolls inside a sentence.
`/macro save name:dex dice:3`, and then `/macro save name:stealth dice:1d20+dex`
`/macro panel` posts your macros as buttons.
`/odds dice:2d6 target:8` gives exact chances.
`/history` lists this channel's public rolls. With `to_gm`, only a GM can open a roll.
**Which game?** Choose below for its commonest rolls.""",
    ),
    "initiative": (
        "Initiative",
        """`/initiative dice:1d20+2` joins this channel's order. A bonus like `+2`, or a total that you rolled, will do too.
`/initiative dice:+1 name:Goblin times:3` adds a group.
*Next* ends a turn, and tells the player who is up. *Back* takes that back.
*Status* puts a line like `12 hp, prone` beside an entry.
To delay, join again with a lower total. Nobody loses a turn.""",
    ),
    "tables": (
        "Random tables",
        """`/table roll table:Patrons` rolls a built-in one, and `/table list` has the rest.
`/table set name:Omens entries:1-4 Crows; 5 [[2d6]] wolves; 6 A message from a [Patrons]` saves your own, as GM.
With only a name, it opens a form to paste into. Importing takes text, Markdown, spreadsheets and Foundry's JSON.
`/table show table:Omens` gives each row's chance. A column headed `GM` is the GM's alone.
`/table attach table:Omens on:new-day chance:1 in 6` has it rolled for you.""",
    ),
    "navmap": (
        "Nav maps",
        """`/navmap system:Troy jumps:Pyrenees, War` rolls a map.
When a GM rolls it, it is saved, and each neighbour's map will have a jump point back.
*GM view* shows the ambush points, and its *Edit map* opens every point in one form. *Record sheet* is for printing.
`/navmap system:Sol jumps:Troy blank:True` starts a map of your own.
`/point add system:Troy type:Uncharted jump` chooses instead of the dice.
`/point edit system:Troy point:Nav 1 asteroids:True` changes one point.
`/system link system:Pyrenees other:War` adds a tunnel.""",
    ),
    "sector": (
        "Sectors",
        """`/sector create name:Frontier density:sparse` rolls worlds, a capital and tunnels.
`/sector show sector:Frontier area:NW` draws a quadrant; the buttons zoom and pan.
`/system find starport:A` searches.
`/sector export format:png theme:light` makes a poster to print, and `/atlas` a web page of the whole campaign.
`/sector create name:Deep hidden:True` is secret until `/sector reveal sector:Deep area:NW`.
With `unexplored` in place of `hidden`, players see where its stars are, and learn the rest by going there.
`/polity set name:Thorn Compact`, and then `/polity claim polity:Thorn Compact sector:Frontier area:NW`, draws a border.
A GM can also import Traveller Map's files or a spreadsheet, chart a map from its links, and put sectors side by side.""",
    ),
    "encounter": (
        "Starship encounters",
        """`/encounter world:A788899-A bases:both` throws the approach and the departure.
`/encounter` uses the party's world, or rolls one.
The world can also be a saved system, or a line pasted from a sector file.
*Meet someone* skips the check, when you want a ship now.
A hostile ship looks harmless until the GM opens *GM view*.""",
    ),
    "hyperspace": (
        "Hyperspace",
        """`/hyperspace width:30 height:20` rolls rapids, waveforms and whirlpools.
*Next turn* plays out what is timed, and *Back* steps back.
`/hyperspace name:Coriana` names the battle, and later resumes it. `opponent` shares it.
*Edit terrain* sets a scenario's own, and *Export* gives the bare board.
`/hyperspace resume:True` posts your last battle again.""",
    ),
    "weather": (
        "Wilderness and weather",
        """Ratings run from 0 to 9. Up is colder, drier and higher.
`/weather climate:6 biome:3` rolls a week.
`/region set name:Moor season:winter` saves a region, as GM, and `/weather region:Moor` shows its card for the day.
`/wilderness check what:all region:Moor` asks about a river, a pass, fog and the rest.
`/wilderness shift column:climate dice:2d6` throws a local change in a rating.
`/wilderness explore region:Moor direction:N` takes a step, as the card's buttons do.
`/wilderness hex region:Moor hex:5048 name:Blackkeep landmark:Keep` prepares a hex ahead.
`/wilderness map region:Moor` draws all that is explored, and a GM can import their own map and key.""",
    ),
    "campaign": (
        "Campaigns",
        """`/campaign create name:Tuesdays` makes you the GM of a new one.
`/campaign use name:Tuesdays` chooses it for this channel.
`/campaign set calendar:imperial` changes its calendar, or its game. `custom` takes your own months.
`/campaign party name:Scouts` gives this channel a party of its own.
`/campaign undo` takes back the last edit, and `/campaign log` lists them.
`/atlas` gives the table its maps and logbook as one web page, and `/campaign export` gives you all of it as a file.
`/privacy` says what is stored.""",
    ),
    "travel": (
        "Travel",
        """`/system add name:Home`, and then `/travel to:Home`, places the party.
`/party` says where we are, and its *Jump* menu makes one jump.
Travelling further shows the GM the route. *Go* stops at the first thing met, and *Next jump* at the next port.
*Fly to*, under the party's nav map, moves it within the system.
`/navmap`, `/encounter` and `/weather` alone then mean "here".
`/campaign party name:Scouts` splits the party.""",
    ),
    "ship": (
        "A ship and its trade",
        """`/ship type:Merchant Trader name:Marigold` gives the party a ship, as GM, and *Edit* changes any figure.
`/tally name:Credits set:100,000` is its account. Bills, berthing and fuel are paid from it.
*Port*, on an arrival and on the party's card, is the market. Anyone can sell, buy, book and refuel there, and a GM jumps.
Its *GM view* sets prices and Brokers. A party whose Broker is two points ahead can earn its ship's price in a year or two.
`/table show table:Trade goods` has the goods, and *Copy* makes them yours to change.""",
    ),
    "logbook": (
        "The date, the logbook and tallies",
        """`/note text:The mayor lied` is about where the party is, unless you say `about`.
`/date advance:3` passes days, as GM, and `/date` shows today.
`/note text:I kept the key secret:True` is for you and the GMs alone.
`/note text:The rent on:+30` comes up on its day.
`/tally name:Rations set:18 daily:-3` keeps a number, and `/tally name:Rations change:+6` changes it.
`/logbook find:mayor` searches. Play writes in it too, and *Export* gives you all of it.""",
    ),
}


# The command without which a topic is not offered.
_ABOUT: dict[Topic, str] = {"dice": "roll", "tables": "table"}
# The page on travel, where the host has left out the commands for space.
_ON_FOOT = """`/region set name:Moor`, and then `/travel to:Moor`, puts the party there.
`/party` is then the region's card, with a button for each way on.
`/weather` alone then means the weather there."""


def topics_of(command_set: CommandSet) -> list[Topic]:
    return [topic for topic in _TOPICS if command_sets.has(command_set, _ABOUT.get(topic, topic))]


def _only_offered(text: str, services: Services) -> str:
    """Leave out each line that names a command which the host has left out."""
    return "\n".join(filter(services.offers_all_in, text.splitlines()))


def first_steps(played: GameName, services: Services) -> str:
    """Write the first page of help: the game's own if the host offers it, or else a line for each that is."""
    if played != "mixed" and services.offers_game(played):
        return _FIRST_STEPS[played]
    return lines(
        "## Navcomp",
        *(line for command, line in _TASTERS if services.offers(command)),
        "With `secret`, only you see a reply. `/help command:roll` explains any one command.",
    )


def topics_menu(played: GameName, services: Services) -> Menu:
    offered = topics_of(services.command_set)
    options = (MenuOption(_TOPICS[topic][0], topic) for topic in _GAME_TOPICS[played] if topic in offered)
    return menu("Choose a topic", ids.HelpTopic(), options)


def topic_page(seat: Seat, topic: Topic) -> Reply:
    services = seat.services
    if topic not in topics_of(services.command_set):
        raise UserError("Whoever hosts this bot has left those commands out. `/help` has the rest.")
    title, text = _TOPICS[topic]
    if topic == "travel" and not services.offers("system"):
        text = _ON_FOOT
    topics = topics_menu(seat.game, services)
    menus = (dice.games_menu(), topics) if topic == "dice" else (topics,)
    return Reply(f"## {title}\n{_only_offered(text, services)}", menus=menus, private=True)


@router.view(ids.DiceHelp)
async def dice_help(seat: Seat, view: ids.DiceHelp) -> Reply:
    return topic_page(seat, "dice")


@router.choose(ids.DiceOfGame)
async def choose_dice(services: Services, caller: Caller, choice: ids.DiceOfGame, value: str) -> Reply:
    page = topic_page(await services.seat(caller), "dice")
    return replace(page, text=dice.page(one_of(value, dice.ROLLS))).replacing()


@router.choose(ids.HelpTopic)
async def choose_topic(services: Services, caller: Caller, choice: ids.HelpTopic, value: str) -> Reply:
    return topic_page(await services.seat(caller), one_of(value, _TOPICS)).replacing()
