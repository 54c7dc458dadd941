"""Reads lines with no header to go by: a legacy file's, or one that was pasted."""

import re
from collections.abc import Collection, Sequence

from bot.errors import UserError
from bot.sector.files import doubts, spread_bases
from bot.sector.files.fields import (
    CODE_IN_CAPITALS,
    LEGACY_BASES,
    NOT_UNDERSTOOD,
    Cells,
    to_system,
    with_not_understood,
)
from bot.sector.files.layouts import HEAVEN_AND_EARTH, LAYOUTS, Layout
from bot.starmap.model import System
from bot.world.remarks import NAMES, apart_from_prose, unknown_remarks

_UWP = r"[A-Za-z?][0-9A-Za-z?-]{6}[-–](?:[012][0-9](?!\S)|[0-9A-Za-z?-](?![0-9A-Za-z]{2}))"  # A788899-A, A788899-10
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
    (?<!\S) (?P<zone> [ARUFGBOH] \s{0,2}            # A 703 Im
      | (?<=\s\s) [AR] \s{3,5} )?                   # or further off, in a column of its own
    (?P<pbg> [0-9X?] [0-9A-FX?]{2} )
    (?= \s | $ | [A-Z][a-z]\b | -- )                # they may run together: R456Im
    (?P<rest>.*)
    """,
    re.VERBOSE,
)
_ZONE_WITHOUT_PBG = re.compile(
    r"""
    \s ([AR])
    (?= $
      | \s+ \[ .* \] $                              # A [a tag]
      | \s+ [A-Z][a-z] (?: \s+ [OBAFGKM][0-9] .* )? $ )    # A Im G2 V
    """,
    re.VERBOSE,
)
_STAR = r"[OBAFGKMLTYD] ?[0-9](?:\.[0-9])?"  # G2
_SIZE = r"I[ab]|I{1,3}|I?V|VI{1,2}|D|v"  # V
_STARS = re.compile(
    rf"""
    (?: [\s,*+/(\[{{]*
        (?: (?-x:{_STAR}) (?:{_SIZE})? | [OBAFGKM]? (?:{_SIZE}) | D[A-Z] | BD | BH | NS | PSR | [OBAFGKM] )
        (?!\w) [*)\]}}]* )*
    """,
    re.VERBOSE,
)
_AFTER_THE_PBG = re.compile(
    rf"""
    (?: \s+ (?P<letter> [A-Z2] | [NS]{{2}} )        # Heaven & Earth's bases, or a zone: 702 N Im
        (?= \s+ (?: [A-Z][a-z] \w{{,2}} | -- ) (?!\S) ) )?
    (?: \s+ (?P<worlds> [0-9]{{1,2}} ) (?= \s+ [A-Z-] ) )?      # 702 12 Im
    (?: \s* (?! (?-x:{_STAR} ?(?:{_SIZE}))\b | [A-Za-z][a-z]{{2,3}}\b | \[ )      # no star, word or tag
        (?P<allegiance> \S{{1,4}} ) (?!\S) )?
    (?: \s+ (?P<zone> [AR] ) (?!\S) (?!\ [0-9IVD]) )?           # Im A, but not a star: A V
    """,
    re.VERBOSE,
)
# Heaven & Earth's, before the stars: G F7 V. A D is a dwarf.
_SATELLITE = re.compile(r"\s+([A-CE-Z])(?=\s+[OBAFGKM][0-9])")
_BASE = re.compile(  # A or NS, just after the UWP
    rf"\s{{1,2}}(?!{CODE_IN_CAPITALS})([A-Z1-9*]|[NSKDWVMCRTEI]{{2,4}})(?!\S)"
)
_SPREAD = re.compile(
    rf"""
    (?P<other> \ [A-Z][a-z]? (?=\ [A-Z.]*\.) )?     # some put a climate first: F ..G..
    (?P<letters> \t [{spread_bases.LETTERS}]+ (?=\t [^{spread_bases.LETTERS}] | \t \w\w)     # in a cell of their own
      | (?: (?: \s{{1,7}} | \s{{8,12}} (?!R\b) )    # an R so far off is a red zone
        (?!{CODE_IN_CAPITALS}) [{spread_bases.LETTERS}]{{1,7}} (?!\S) )* )
    (?: \ (?P<zone> [AR]Z ) \b )?
    """,
    re.VERBOSE,
)
_BASE_LAST = re.compile(r"\s([NSA])$")
_LAST_CODE = re.compile(r"\s([A-Z][a-z])(?=(?:\s+[AR])?(?:\s+G)?$)")  # Im, before any zone and gas giant
_GAS_GIANT = re.compile(r"\s+G$")
_ZONE_WORD = re.compile(r"(?<!\S)(amber|red)(?: zone)?\b[.,]?", re.IGNORECASE)
_BASE_WORD = re.compile(r"(?<!\S)(naval|scout|pirate)(?: base)?\b[.,]?", re.IGNORECASE)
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
_MAX_LINE = 1000


def _find(line: str) -> re.Match[str] | None:
    if len(line) > _MAX_LINE:
        return None
    # A leading hex wins, unless it is only a placeholder for the name.
    leading = _HEX_THEN_NAME.match(line) and _HEX_FIRST.match(line)
    return leading or _NAME_FIRST.match(line) or _HEX_FIRST.match(line)


def _tail(found: re.Match[str]) -> str:
    return found.string[found.end() :].rstrip()


def _last_allegiance(tail: str) -> re.Match[str] | None:
    last = _LAST_CODE.search(tail)
    return last if last and (last[1] not in NAMES or last[1] in doubts.ALSO_ALLEGIANCES) else None


def _ends_in_an_unearned_code(found: re.Match[str], codes: Collection[str]) -> bool:
    """Whether a line with no PBG ends in one of these trade codes, on a world that doesn't earn it."""
    tail = _tail(found)
    last = _LAST_CODE.search(tail)
    if not last or last[1] not in codes or _PBG.search(tail):
        return False
    return not doubts.is_earned(found["uwp"], last[1])


def _sure_match(optional: re.Pattern[str], text: str) -> re.Match[str]:
    """Match a pattern whose every part is optional."""
    found = optional.match(text)
    assert found
    return found


def _misfits(found: re.Match[str], cells: Cells, layout: Layout) -> bool:
    """Whether a line shows that it isn't in this layout."""
    tail = _tail(found)
    if NOT_UNDERSTOOD in cells or unknown_remarks(cells["Remarks"]):
        return True
    if layout.allegiance_last:
        return not cells.get("Allegiance")
    if layout.base_last and set(_sure_match(_SPREAD, tail)["letters"]) & set("NS"):
        return True
    if layout.bases_after_pbg:
        return bool(_BASE.match(tail))
    if cells.get("Bases") and (end := _PBG.search(tail)):
        return _sure_match(_AFTER_THE_PBG, end["rest"])["letter"] == cells["Bases"] and not _BASE.match(tail)
    return _ends_in_an_unearned_code(found, doubts.ALSO_ALLEGIANCES)


def _possible_layouts(tails: Sequence[str]) -> list[Layout]:
    """The layouts whose marks the lines have. `tails` are what follows each UWP."""
    has_pbgs = any(map(_PBG.search, tails))
    is_spread = spread_bases.are_spread([_sure_match(_SPREAD, tail)["letters"] for tail in tails])
    has_giants_last = any(map(_GAS_GIANT.search, tails))
    return [
        layout
        for layout in LAYOUTS
        if layout.spread_bases == is_spread
        and not (layout.has_no_pbg if has_pbgs else layout.bases_after_pbg)
        and (has_giants_last or not layout.gas_giant_last)
    ]


def readings(lines: Sequence[str]) -> list[tuple[Layout, list[Cells | None]]]:
    """Each line's cells in the layout that fits the lines best, and then in any that fit about as well."""
    found, tried = [*map(_find, lines)], []
    for layout in _possible_layouts([_tail(row) for row in found if row]):
        read = [row and _cells(row, layout) for row in found]
        misfits = sum(
            _misfits(row, cells, layout) for row, cells in zip(found, read, strict=True) if row and cells
        )
        tried.append((misfits, layout, read))
    tried.sort(key=lambda each: each[0])
    fewest, _, best = tried[0]
    close = [(layout, read) for misfits, layout, read in tried if misfits <= fewest + 1]
    return close + doubts.other_readings(best, [_tail(row) if row else "" for row in found])


def _cells(found: re.Match[str], layout: Layout) -> Cells:
    """Split a line into its cells.

    Bases come off the front of what follows the UWP, and the PBG or zone off its end. Remarks are the rest.
    """
    name, tail = found["name"].strip(), _tail(found)
    cells = {"Name": "" if name in (".", found["hex"]) else name, "Hex": found["hex"], "UWP": found["uwp"]}
    if layout.spread_bases:
        bases = _sure_match(_SPREAD, tail)
        cells |= {"Bases": bases["letters"], "Zone": bases["zone"] or ""}
        cells, tail = with_not_understood(cells, bases["other"] or ""), tail[bases.end() :]
        if layout.base_last and (last := _BASE_LAST.search(tail)):
            cells["Bases"], tail = cells["Bases"] + LEGACY_BASES[last[1]], tail[: last.start()]
    elif base := _BASE.match(tail.replace("\t\t", "   ")):
        cells["Bases"], tail = base[1], tail[base.end() :]
    if layout.gas_giant_last:
        tail, giants = _GAS_GIANT.subn("", tail)
        cells["Gas giants"] = str(giants)
    may_end_in_allegiance = layout.allegiance_last or _ends_in_an_unearned_code(found, ["Na"])
    if may_end_in_allegiance and (last := _last_allegiance(tail)):
        cells["Allegiance"], tail = last[1], tail[: last.start()].rstrip() + tail[last.end() :]
    if end := _PBG.search(tail):
        cells = _with_the_end(cells | {"Zone": end["zone"] or "", "PBG": end["pbg"]}, end["rest"], layout)
    elif end := _ZONE_WITHOUT_PBG.search(tail):
        cells = _with_the_end(cells | {"Zone": end[1]}, tail[end.end() :], layout)
    tail = tail[: end.start()] if end else tail
    # The column format has its bases after the remarks, the extensions and the nobility.
    if "Bases" not in cells and (_EXTENSIONS.search(tail) or re.search(r"\s-(?!\S)", tail)):
        if end := _COLUMN_END.search(tail):
            cells["Bases"], tail = end["bases"], tail[: end.start()]
        tail = re.sub(r"\s-(?!\S)", "", _EXTENSIONS.sub("", tail))
    return _with_remarks(cells, tail)


def _with_the_end(cells: Cells, end: str, layout: Layout) -> Cells:
    """The cells, with those that end the line added: allegiance and stars, and what some generators put among them."""
    found = _sure_match(_AFTER_THE_PBG, end)
    rest = end[found.end() :]
    if layout.bases_after_pbg and (satellite := _SATELLITE.match(rest)):
        cells, rest = cells | {"Satellite": satellite[1]}, rest[satellite.end() :]
    stars = _sure_match(_STARS, rest)[0]
    rest = rest.removeprefix(stars)
    cells = cells | {"Allegiance": found["allegiance"] or cells.get("Allegiance", ""), "Stars": stars}
    if found["worlds"]:
        cells["W"] = found["worlds"]
    is_zone = found["letter"] in ("A", "R") and not (layout.bases_after_pbg or found["zone"])
    for column, letter in (("Zone" if is_zone else "Bases", found["letter"]), ("Zone", found["zone"])):
        if letter and cells.get(column):
            rest = f"{letter} {rest}"
        elif letter:
            cells[column] = letter
    return with_not_understood(cells, rest)


def _with_remarks(cells: Cells, remarks: str) -> Cells:
    """The cells, with the remarks added.

    Words for a zone or a base go where they belong. A lone letter or a bare number is no trade code.
    """
    other_remarks = _BASE_WORD.sub("", _ZONE_WORD.sub("", remarks))
    if apart_from_prose(other_remarks)[1]:  # then they are part of a sentence: a red sun, no naval base
        return cells | {"Remarks": remarks}
    if zone := _ZONE_WORD.search(remarks):
        cells = cells | {"Zone": zone[1]}
    if words := _BASE_WORD.findall(remarks):
        letters = cells.get("Bases", "")
        cells = cells | {"Bases": " ".join([LEGACY_BASES.get(letters, letters), *words]).strip()}
    strays = " ".join(_STRAY.findall(other_remarks))
    return with_not_understood(cells, strays) | {"Remarks": _STRAY.sub("", other_remarks)}


def pasted(line: str) -> System | None:
    """The world on a line from any of the formats, or None if it has no UWP."""
    if all(len(run) % 4 == 0 for run in re.findall(" {2,}", line)):  # some clients paste a tab as four spaces
        line = line.replace(" " * 4, "\t")
    if "\t" not in line and not re.search(rf"(?:^|\s){_UWP}\s", line):
        line = re.sub("[;,]", "\t", line).replace('"', "")
    found = _find(line) or _NO_HEX.match(line[:_MAX_LINE])
    if not found or not re.search(r"[0-9?]", found["uwp"]):
        return None
    cells = _cells(found, HEAVEN_AND_EARTH)
    try:
        return to_system(cells | {"Hex": cells["Hex"] or "0101"}, legacy=cells.get("Bases") in LEGACY_BASES)
    except UserError as error:
        raise UserError(f"I can't read that line. {error}") from None
