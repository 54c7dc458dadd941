"""The tables that everyone has. A campaign's own of the same name comes first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.dice.table import Table as PrintedTable
from bot.encounter import rules as encounters
from bot.plain import fold
from bot.tables import campaign_rows, trade_goods
from bot.tables.dice import flat, table_dice
from bot.tables.model import Row, Table
from bot.tables.pages import Stored, ready

SRD, OURS = "From the Cepheus Engine SRD (Open Game License)", "Navcomp's own"

_PATRONS = """Agent; Athlete; Barbarian; Belter; Broker; Bureaucrat
Celebrity; Colonist; Con artist; Corporate executive; Courier; Diplomat
Drifter; Educator; Entertainer; Financier; Fugitive; Hijacker
Hunter; Marine; Mercenary; Merchant; Navy; Noble
Physician; Pirate; Politician; Rogue; Scientist; Scout
Smuggler; System defense officer; Technician; Terrorist; Tourist; Referee's choice"""
_RUMOURS = """Background information; Background information; Broad background information
Broad background information; Broad background information; Completely false information
General location data; General location data; General location data
Helpful data; Important fact; Information leading to trap
Library data reference; Library data reference (general information); Library data reference (general information)
Major fact; Major fact; Minor fact
Minor fact; Misleading background data; Misleading background data
Misleading background information; Misleading background information; Misleading background information
Misleading clue; Obvious clue; Partial (potentially misleading) fact
Reliable recommendation to action; Specific background data; Specific background data
Specific location data; Specific location data; Terminology
Veiled clue; Veiled clue; Referee's choice"""
_RANDOM_ENCOUNTERS = """Adventurers; Alien starship crew; Ambushing brigands; Bandits; Beggars; Belters
Drunken crew; Fugitives; Government officials; Guards; Hunters and guides; Law enforcers on patrol
Local performers; Maintenance robots; Merchants; Military personnel on leave; Noble with retinue; Peasants
Political dissident; Potential patron; Public demonstration; Religious pilgrims; Reporters; Researchers
Riotous mob; Security troops; Servant robots; Soldiers on patrol; Street vendors; Technicians
Thugs; Tourists; Traders; Vigilantes; Workers; Referee's choice"""
_AMBUSHES = """An enemy ace, with [[1d2]] on the wing, calls your leader by name
A corvette lights its engines, with [[1d2+1]] fighters in its shadow
A drifting transport calls for help, and [[1d3+1]] fighters wait cold behind it
Mines, and [[1d2+1]] light fighters to herd you into them
[[1d3+1]] medium fighters dive out of the sun
[[1d3+1]] light fighters come head on
[[1d3+1]] pirates demand your cargo, or your ships
[[1d2+1]] heavy fighters close from astern, with missiles locked
A lone scout runs for it, towards [[1d3+2]] friends
[[1d2+1]] bombers and their escort are as surprised as you are
A destroyer on picket has already sent your position"""
_FIGHTER_MISSIONS = """Patrol [[1d3+2]] nav points, and report whatever moves
Escort [[1d3+1]] transports to the jump point
Intercept [[1d3+1]] bombers before they reach the carrier
Defend a base until its last shuttle is away
Strike an enemy supply depot
Photograph an unknown contact, and don't be seen
Find a pilot whose beacon is fading
Meet a defector, and bring their ship in whole
Clear a minefield ahead of the fleet
Hunt down a damaged destroyer before it jumps
Carry sealed orders to a silent outpost
Fly as bait, with help two minutes behind"""
_WILDERNESS_MEETINGS = """Something huge passes overhead, and circles back once
[[1d4+1]] of the restless dead walk an old road that nobody else can see
[[2d4]] bandits ask a toll, and look hungrier than they look brave
[[2d4]] wolves keep pace at a distance
A hunter, who will trade news of the land ahead for salt
Fresh tracks of [[2d6]] travellers, going your way
A pedlar with a lame mule, and one thing worth having
[[2d6]] pilgrims, lost and too proud to say so
A great beast at its kill, which it won't leave
[[1d6+2]] riders, who seek someone who looks like one of you
A hermit, who has been expecting you since yesterday"""


@dataclass(frozen=True)
class BuiltIn:
    table: Table
    rows: list[Row]
    part_of: str = ""  # the table that calls it, under which it is listed

    @property
    def stored(self) -> Stored:
        pages = ready(self.table, self.rows).pages
        return Stored(self.table, [(str(page["entries"]), "[]") for page in pages])


def _table(name: str, notation: str, results: Iterable[str], credit: str, part_of: str = "") -> BuiltIn:
    """Make a built-in table from `results`, which has one for each total. Neighbours that are alike share a row."""
    dice, rows = table_dice(notation), list[Row]()
    for total, result in zip(dice.totals, results, strict=True):
        low = rows.pop().low if rows and rows[-1].cells == [result] else total
        rows.append(Row(low, total, [result]))
    return BuiltIn(Table(name, dice, public=True, credit=credit), rows, part_of)


def _one_of_each(
    name: str, rows: Sequence[Sequence[str]], headings: Sequence[str] = (), part_of: str = ""
) -> BuiltIn:
    """Make a table of Navcomp's own, whose rows are equally likely."""
    table = Table(name, flat(1, len(rows)), headings, public=True, credit=OURS)
    return BuiltIn(table, [Row(total, total, cells) for total, cells in enumerate(rows, 1)], part_of)


def _with_a_secret(name: str, heading: str, results: Sequence[str], secret: str) -> BuiltIn:
    """Make a table whose GM's column calls another, so that the row which players see tells nothing of the secret."""
    return _one_of_each(name, [[result, f"[{secret}]"] for result in results], (heading, "GM"))


def _part(name: str, text: str, headings: Sequence[str] = ()) -> BuiltIn:
    """Make a table that is listed under the one whose name stands before its colon."""
    rows = [[line] for line in text.splitlines()]
    return _one_of_each(name, rows, headings, part_of=name.partition(":")[0])


def _entries(text: str) -> list[str]:
    return text.replace("\n", "; ").split("; ")


def _space_encounters() -> list[BuiltIn]:
    """Make the SRD's table of encounters, and the table that it calls for each kind."""
    name, kinds = "Space encounters", encounters.KINDS | {"Warship": encounters.WARSHIP}
    part_names = {kind: f"Space: {kind.lower()}" for kind in kinds}

    def results(printed: PrintedTable[str]) -> list[str]:
        as_printed = (printed[total] for total in printed.dice.totals)
        return [f"[{part_names[each]}]" if each in kinds else each for each in as_printed]

    parts = [_table(part_names[kind], "1d6", results(printed), SRD, name) for kind, printed in kinds.items()]
    return [_table(name, "2d6", results(encounters.TYPE), SRD), *parts]


BUILT_IN = {
    fold(each.table.name): each
    for each in (
        _table("Patrons", "d66", _entries(_PATRONS), SRD),
        _table("Rumours", "d66", _entries(_RUMOURS), SRD),
        _table("Random encounters", "d66", _entries(_RANDOM_ENCOUNTERS), SRD),
        *_space_encounters(),
        BuiltIn(
            Table(trade_goods.NAME, table_dice("d66"), trade_goods.HEADINGS, public=True, credit=SRD),
            trade_goods.ROWS,
        ),
        _table("Ambushes", "2d6", _AMBUSHES.splitlines(), OURS),
        _table("Fighter missions", "1d12", _FIGHTER_MISSIONS.splitlines(), OURS),
        _table("Wilderness meetings", "2d6", _WILDERNESS_MEETINGS.splitlines(), OURS),
        _with_a_secret("Jobs", "Job", campaign_rows.JOBS, "Jobs: twist"),
        _part("Jobs: patron", campaign_rows.PATRONS),
        _part("Jobs: twist", campaign_rows.TWISTS, ["GM"]),
        _with_a_secret("Gossip", "Gossip", campaign_rows.GOSSIP.splitlines(), "Gossip: truth"),
        _with_a_secret(
            "Wilderness rumours", "Rumour", campaign_rows.WILDERNESS_RUMOURS.splitlines(), "Gossip: truth"
        ),
        _part("Gossip: truth", campaign_rows.TRUTHS, ["GM"]),
        _with_a_secret("Patrols", "Briefing", campaign_rows.PATROLS.splitlines(), "Patrols: surprise"),
        _part("Patrols: surprise", campaign_rows.SURPRISES, ["GM"]),
    )
}
