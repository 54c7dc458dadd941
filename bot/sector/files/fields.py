"""The fields of a sector file: their names, and what their letters mean."""

import re

from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import clean_name, fold, one_line, quote
from bot.starmap.model import PUBLIC_EXTRAS, System
from bot.world.model import CAPITAL_CODES, PIRATE, TRADE_CODES, World, Zone
from bot.world.remarks import apart_from_prose, unknown_remarks
from bot.world.uwp import DIGITS, normalise, parse_uwp

Cells = dict[str, str]  # a row, by `column_name`

MAX_FIELD = 500
MAX_COLUMNS = 40

_ALIASES = {
    "Hex": "hex,hexnbr,hexnumber,loc,location,coordinates,coords",
    "Name": "name,world,system,worldname,systemname",
    "UWP": "uwp,upp",
    "Bases": "b,base,bases",
    "Remarks": "remarks,tc,tradecodes,tradeclassifications,codes",
    "Comments": "comments",
    "Zone": "z,zone,travelzone,travelcode",
    "PBG": "pbg",
    "Allegiance": "a,al,allegiance",
    "Nobility": "n,nobility",
    "W": "w,worlds",
    "Stars": "stars,stellar,stellardata",
    "{Ix}": "ix",
    "(Ex)": "ex",
    "[Cx]": "cx",
    "Sector": "sector",
    "SS": "ss",
    "RU": "ru",
    "Links": "links",
    "Starport": "starport,port",
    "Size": "size,siz",
    "Atmosphere": "atmosphere,atm,atmos",
    "Hydrographics": "hydrographics,hydrography,hydrosphere,hyd,hydro",
    "Population": "population,pop",
    "Government": "government,gov",
    "Law": "law,lawlevel",
    "Tech level": "techlevel,technologylevel,technology,tech,tl",
    "Naval base": "navalbase,naval",
    "Scout base": "scoutbase,scout",
    "Pirate base": "piratebase,pirate",
    "Gas giants": "gasgiant,gasgiants,gg",
}
_COLUMNS = {alias: column for column, aliases in _ALIASES.items() for alias in aliases.split(",")}
_OWN_COLUMNS = ("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Links")
UWP_COLUMNS = (
    "Starport",
    "Size",
    "Atmosphere",
    "Hydrographics",
    "Population",
    "Government",
    "Law",
    "Tech level",
)
BASE_COLUMNS = {"Naval base": "N", "Scout base": "S", "Pirate base": PIRATE}
NOT_UNDERSTOOD = "Not understood"  # the column that keeps it, for the GM
SAYS_TRAVELLER_MAP = "Base letters are those of Traveller Map"

ZONES: dict[str, Zone] = {
    "A": "amber",
    "U": "amber",
    "R": "red",
    "F": "red",
    "G": "green",
    "B": "green",
    "": "green",
}
_ZONE_WORDS = {
    "AMBER": "A",
    "YELLOW": "A",
    "AZ": "A",
    "RED": "R",
    "RZ": "R",
    "GREEN": "",
    "NONE": "",
    "N/A": "",
}
# A legacy file's one letter, in the tab format's letters.
LEGACY_BASES = {"A": "NS", "2": "NS", "B": "NW", "X": "W", "Y": "D", "F": "KM", "Z": "KM"}
LEGACY_BASES |= {"Q": "M", "U": "RT"}
LEGACY_BASES |= dict.fromkeys("GHJLP", "K") | {letter: letter for letter in "NSCDKWMRTEOVI"}
CEPHEUS_BASES = {"A": "NS", "G": "SC", "P": "C"}
_KNOWN_BASES = "CDEFHIKMNORSTVWX"  # Traveller Map's
_BASE_WORDS = {
    "NAVAL": "N",
    "NAVY": "N",
    "SCOUT": "S",
    "BOTH": "NS",
    "PIRATE": "C",
    "CORSAIR": "C",
    "NONE": "",
    "AND": "",
    "BASE": "",
}
CODE_IN_CAPITALS = rf"(?<!\S)(?:{'|'.join(TRADE_CODES).upper()})(?![^\s,])"  # AG NI
_COMMA_AFTER_CODE = re.compile(r"(?<!\w\w\w)(?<=[A-Z][a-z]),")  # Ag, Ri
_DECIMAL_TECH = re.compile(r"(?<=[0-9A-Z?]{6}[-–])(?:[012][0-9]|30)$")  # A766887-13
_BLANK = re.compile(r"-?|[{(\[] *[})\]]")  # nothing, a dash, or { }
# What a spreadsheet may have put on a hex.
_SPREADSHEET_DRESS = re.compile(
    r"""
    ^ [='] | \"                             # kept as text: ="0101"
  | [.,] 0{1,2} $                           # as a decimal: 101.0
  | (?<=^[0-9]) [., ] (?=[0-9]{3}$)         # with thousands: 1,010
    """,
    re.VERBOSE,
)


def column_name(header: str) -> str:
    return _COLUMNS.get(re.sub(r"[\W_]", "", fold(header))) or one_line(header)[:60]


def parse_pbg(text: str) -> str:
    """Read the three digits for population, belts and gas giants."""
    pbg = text.strip().upper().removesuffix(".0")
    pbg = pbg.zfill(3) if pbg.isdigit() else pbg  # a spreadsheet drops leading zeros
    if pbg and not re.fullmatch(r"[0-9A-Z?]{3}", pbg):
        raise UserError(
            f"{quote(text)} is not a PBG: three digits for population, belts and gas giants, like `703`."
        )
    return pbg


def clean_codes(text: str) -> str:
    """Clean a cell of trade codes. Commas between codes go; one inside a remark, such as `(Name, People)`, stays."""
    return one_line(_COMMA_AFTER_CODE.sub(" ", text))


def bare_hex(cell: str) -> str:
    return _SPREADSHEET_DRESS.sub("", normalise(cell))


def with_not_understood(cells: Cells, text: str) -> Cells:
    kept = one_line(f"{cells.get(NOT_UNDERSTOOD, '')} {text}")[:MAX_FIELD]
    return cells | {NOT_UNDERSTOOD: kept} if kept else cells


def _bases(cell: str, *, legacy: bool, cepheus: bool) -> tuple[str, str]:
    """The bases in the tab format's letters, and whatever in the cell is no base."""
    code = normalise(cell)
    if cepheus and code in CEPHEUS_BASES:
        return CEPHEUS_BASES[code], ""
    if code in ("NO", "N/A"):
        return "", ""
    if re.search(r"\b(?:NO|NOT) ", code):  # no naval base
        return "", cell
    # Legacy letters turn up in tables too. None of these means anything else there.
    if legacy or code in tuple("A2BFGJLPXYZ"):
        return (LEGACY_BASES[code], "") if code in LEGACY_BASES else ("", code)
    letters, unknown = "", []
    for typed in re.findall(r"[^\W_]+", cell):
        word = normalise(typed)
        if word in _BASE_WORDS:
            letters += _BASE_WORDS[word]
        elif _is_a_word(typed):
            unknown.append(typed)
        else:
            found = word.replace("P", PIRATE)
            letters += "".join(letter for letter in found if letter in _KNOWN_BASES)
            unknown += [letter for letter in found if letter not in _KNOWN_BASES]
    return "".join(dict.fromkeys(letters))[:9], " ".join(unknown)


def _is_a_word(typed: str) -> bool:
    """Whether text under Bases is a word, rather than a letter for each base.

    `Co` is short for something, but a phone makes `Ns` of `NS`.
    """
    word = normalise(typed)
    return (
        word == "TAS"
        or (len(word) > 1 and typed.istitle() and word not in ("NS", "SN"))
        or len(set(word)) < len(word)
        or (len(word) > 3 and not set(word) <= set(_KNOWN_BASES))
    )


def _zone(cell: str) -> tuple[str, str]:
    """The zone's letter, and the cell's text if it is no zone. At least one of the two is empty."""
    word = normalise(cell).removesuffix(" ZONE")
    letter = _ZONE_WORDS.get(word, word)
    return (letter, "") if letter in ZONES else ("", cell)


def _pbg(cell: str) -> tuple[str, str]:
    """The PBG's digits, and the cell's text if it is no PBG. At least one of the two is empty."""
    try:
        return parse_pbg(normalise(cell).replace("???", "")), ""
    except UserError:
        return "", cell


def _uwp(cell: str) -> str:
    return str(parse_uwp(_DECIMAL_TECH.sub(lambda found: DIGITS[int(found[0])], cell), from_file=True))


def _remarks(cell: str) -> tuple[str, str]:
    return apart_from_prose(clean_codes(re.sub(CODE_IN_CAPITALS, lambda code: code[0].title(), cell)))


def not_understood(system: System) -> list[str]:
    """Each value of a row that means nothing to Navcomp, and where it stood."""
    return [
        *(f"{quote(value)} among the remarks" for value in unknown_remarks(system.world.codes or "")),
        *(
            quote(value) if column == NOT_UNDERSTOOD else f"{quote(value)} under {quote(column)}"
            for column, value in system.extras.items()
            if column not in PUBLIC_EXTRAS
        ),
    ]


def to_system(row: Cells, *, legacy: bool = False, cepheus: bool = False) -> System:
    """Make a system of one row."""
    cells = {column: one_line(cell) for column, cell in row.items()}
    cells = {column: cell for column, cell in cells.items() if not _BLANK.fullmatch(cell)}
    for column, cell in cells.items():
        if len(cell) > MAX_FIELD and column != "Links":
            raise UserError(f"The {quote(column)} field is longer than {MAX_FIELD} characters.")
    place = Hex.parse(bare_hex(cells.get("Hex", "")))
    uwp = _uwp(cells["UWP"]) if "UWP" in cells else ""
    bases, no_base = _bases(cells.get("Bases", ""), legacy=legacy, cepheus=cepheus)
    codes, prose = _remarks(cells.get("Remarks", ""))
    zone, no_zone = _zone(cells.get("Zone", ""))
    pbg, no_pbg = _pbg(cells.get("PBG", ""))

    extras = {column: cell for column, cell in cells.items() if column not in _OWN_COLUMNS}
    # Letters that say more than we use are kept, so that an export gives them back.
    if zone not in ("A", "R", ""):
        extras["Zone"] = zone
    if legacy and (letter := normalise(cells.get("Bases", ""))) != bases and PIRATE not in bases:
        extras["Base"] = letter
    odd = [
        f"{field} {text}" for field, text in (("base", no_base), ("zone", no_zone), ("PBG", no_pbg)) if text
    ]
    extras = with_not_understood(extras, " ".join([*odd, prose]))

    name = cells.get("Name", "")
    world = World(uwp, bases, codes if "Remarks" in row else None, ZONES[zone], pbg)
    capital = any(code in CAPITAL_CODES for code in codes.split())
    return System(clean_name(name) if fold(name) else "", place, world, capital, extras=extras)
