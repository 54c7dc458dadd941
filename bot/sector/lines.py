"""Reads one line with no header to go by: a legacy row, or a line that was pasted."""

import re

from bot.atlas.model import System
from bot.errors import UserError
from bot.sector.fields import LEGACY_BASES, NOT_UNDERSTOOD, Cells, to_system

_UWP = r"[A-Za-z?][0-9A-Za-z?-]{6}[-–](?:[12][0-9](?!\S)|[0-9A-Za-z?-](?![0-9A-Za-z]{2}))"  # A788899-A, A788899-10
_NAME_FIRST = re.compile(
    rf"""
    (?P<name>.*?)                                   # Regina 1910 A788899-A
    (?P<hex> [0-9]{{4}} | (?<=\t)[0-9]{{3}} )       # in a cell of its own, it may have lost its 0
    \s+ (?P<uwp>{_UWP})
    """,
    re.VERBOSE,
)
_HEX_FIRST = re.compile(
    rf"""
    (?: .*?\s )??                                   # any columns before it
    (?P<hex>[0-9]{{3,4}}) \s (?P<name>.*?)          # 1910 Regina A788899-A
    \s* (?<!\S) (?P<uwp>{_UWP})
    """,
    re.VERBOSE,
)
_NO_HEX = re.compile(rf"(?P<name>.*?)(?P<hex>)(?<!\S)(?P<uwp>{_UWP})")  # Regina A788899-A
_HEX_THEN_NAME = re.compile(r"([0-9]{4})\s+(?!\1|\s)[^0-9]")  # 1910 Regina, but not: 1910 1910
_PBG = re.compile(
    r"""
    (?<!\S) (?: (?P<zone>[ARUFGBOH]) \s{0,2} )?     # A 703 Im
    (?P<pbg> [0-9X?] [0-9A-FX?]{2} )
    (?= \s | $ | [A-Z][a-z]\b | -- )                # they may run together: R456Im
    (?P<rest>.*)
    """,
    re.VERBOSE,
)
_ZONE_WITHOUT_PBG = re.compile(
    r"""
    \s ([AR])
    (?= \s+G$                                       # A G, for a gas giant
      | $
      | \s+ [A-Z][a-z] (?: \s+ [OBAFGKM][0-9] .* )? $ )    # A Im G2 V
    """,
    re.VERBOSE,
)
_STAR_TYPE = re.compile(r"[OBAFGKM][0-9]")  # G2
_STAR_SIZE = re.compile(r"(?:I[ab]|I+|I?V|VI+|D)\b")  # V
_BASE = re.compile(r"\s{1,2}([A-Z1-9*]|[NSKDWVMCRTE]{2,4})(?!\S)")  # A or NS, just after the UWP
_SPREAD = re.compile(r"(?: {1,7}[NSPTRCIG]{1,6}(?!\S))+")
_BASES_BEFORE_ALLEGIANCE = re.compile(r" +([A-Z2]|[NS]{2}) +(?=(?:[A-Z][a-z]|--)(?!\S))")  # 702 N Im
_BASE_WORD = re.compile(r"(?<!\S)(naval|scout|pirate)(?: base)?(?!\S)", re.IGNORECASE)
_STRAY = re.compile(r"(?<!\S)(?:[A-Z]|[0-9]+)(?!\S)(?![^()]*\))")
_EXTENSIONS = re.compile(
    r"""
    \{ \ * [-+]?[0-9]* \ * \}                       # importance: { 4 }
  | \( [0-9A-Z ]{3} [-+ ] [0-9 ] \)                 # economy: (D7E+5)
  | \[ [0-9A-Z ?]{4} \]                             # culture: [9C6D]
    """,
    re.VERBOSE,
)
_COLUMN_END = re.compile(
    r"""
    (?: \s+ (?: [B-Hc-f]{1,5} | - ) )??             # nobility: BcCe
    \s+ (?P<bases> [NSKDWVMCRTEO]{1,4} | - )        # bases: NS
    (?: \s+ - )? \s* $                              # no zone
    """,
    re.VERBOSE,
)
MAX_LINE = 1000


def _find(line: str) -> re.Match[str] | None:
    if len(line) > MAX_LINE:
        return None
    # A leading hex wins, unless it is only a placeholder for the name.
    leading = _HEX_THEN_NAME.match(line) and _HEX_FIRST.match(line)
    return leading or _NAME_FIRST.match(line) or _HEX_FIRST.match(line)


def has_spread_bases(line: str) -> bool:
    """Some generators give each base a letter of its own, in columns: `T N G`, `SG`, `P    S`."""
    found = _find(line)
    letters = _SPREAD.match(line, found.end()) if found else None
    return bool(letters and re.search(r"[NSPTRC] +[NSPTG]|[NSPT]G|[NS]P|P[NS]", letters[0]))


def legacy_cells(line: str, *, spread: bool = False) -> Cells | None:
    found = _find(line)
    return _cells(found, spread=spread) if found else None


def _spread_cells(letters: str) -> Cells:
    """There `G` is a gas giant, and `P` a pirate base. The rest differ from game to game."""
    words = [word for letter, word in (("N", "naval"), ("S", "scout"), ("P", "pirate")) if letter in letters]
    others = " ".join(letter for letter in letters if letter not in "NSPG \t")
    return {
        "Bases": " ".join(words),
        "Gas giants": "1" if "G" in letters else "0",
        NOT_UNDERSTOOD: f"base {others}" if others else "",
    }


def _after_the_pbg(rest: str, *, has_bases: bool) -> Cells:
    """Allegiance and stars, where Heaven & Earth also puts the bases and the zone."""
    cells = {}
    if not has_bases and (bases := _BASES_BEFORE_ALLEGIANCE.match(rest)):
        cells["Bases"], rest = bases[1], rest[bases.end() :]
    allegiance, _, stars = rest.strip().partition(" ")
    if _STAR_TYPE.fullmatch(allegiance) and _STAR_SIZE.match(stars):
        allegiance, stars = "", rest
    if zone := re.match(r" *([AR])(?!\S)", stars):
        cells["Zone"], stars = zone[1], stars[zone.end() :]
    return cells | {"Allegiance": allegiance, "Stars": stars}


def _sorted_out(cells: Cells, remarks: str) -> Cells:
    """Words for a zone or a base go where they belong. A lone letter or a bare number is no trade code."""
    if word := re.search(r"\b(amber|red)(?: zone)?\b", remarks, re.IGNORECASE):
        cells["Zone"], remarks = word[1], remarks.replace(word[0], "")
    if words := _BASE_WORD.findall(remarks):
        cells["Bases"] = " ".join(
            [LEGACY_BASES.get(cells.get("Bases", ""), cells.get("Bases", "")), *words]
        ).strip()
    remarks = _BASE_WORD.sub("", remarks)
    if strays := _STRAY.findall(remarks):
        cells[NOT_UNDERSTOOD] = " ".join([cells.get(NOT_UNDERSTOOD, ""), *strays]).strip()
    return cells | {"Remarks": _STRAY.sub("", remarks)}


def _cells(found: re.Match[str], *, spread: bool = False) -> Cells:
    name, tail = found["name"].strip(), found.string[found.end() :]
    cells = {"Name": "" if name in (".", found["hex"]) else name, "Hex": found["hex"], "UWP": found["uwp"]}
    if spread:
        base = _SPREAD.match(tail)
        cells = cells | _spread_cells(base[0] if base else "")
        tail = tail[base.end() if base else 0 :]
    elif base := _BASE.match(tail.replace("\t\t", "   ")):
        cells["Bases"], tail = base[1], tail[base.end() :]
    if end := _PBG.search(tail):
        cells |= {"Zone": end["zone"] or "", "PBG": end["pbg"]} | _after_the_pbg(
            end["rest"], has_bases=bool(base)
        )
        cells.pop("Gas giants", None)
        tail = tail[: end.start()]
    elif end := _ZONE_WITHOUT_PBG.search(tail.rstrip()):
        cells["Zone"] = end[1]
        cells["Stars"] = tail[end.end() :]
        tail = tail[: end.start()]
    # The column format has its bases after the remarks, the extensions and the nobility.
    if not base and (_EXTENSIONS.search(tail) or re.search(r"\s-(?!\S)", tail)):
        if end := _COLUMN_END.search(tail):
            cells["Bases"], tail = end["bases"], tail[: end.start()]
        tail = re.sub(r"\s-(?!\S)", "", _EXTENSIONS.sub("", tail))
    return _sorted_out(cells, tail)


def is_legacy_letter(cells: Cells) -> bool:
    return len(cells.get("Bases", "")) <= 1


def pasted(line: str) -> System | None:
    """The world on a line from any of the formats, or None if it has no UWP."""
    if all(len(run) % 4 == 0 for run in re.findall(" {2,}", line)):  # some clients paste a tab as four spaces
        line = line.replace(" " * 4, "\t")
    if "\t" not in line and not re.search(rf"(?:^|\s){_UWP}\s", line):
        line = re.sub("[;,]", "\t", line).replace('"', "")
    found = _find(line) or _NO_HEX.match(line[:MAX_LINE])
    if not found or not re.search(r"[0-9?]", found["uwp"]):
        return None
    cells = _cells(found)
    try:
        return to_system(cells | {"Hex": cells["Hex"] or "0101"}, legacy=cells.get("Bases") in LEGACY_BASES)
    except UserError as error:
        raise UserError(f"I can't read that line. {error}") from None
