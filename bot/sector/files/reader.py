"""Reads a sector file in any of its forms, told apart by content. No row is lost silently."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import code_span, fold, some
from bot.sector.files import spread_bases
from bot.sector.files.allegiances import respellings
from bot.sector.files.fields import (
    SAYS_TRAVELLER_MAP,
    Cells,
    not_understood,
    to_system,
)
from bot.sector.files.layouts import OtherReading, other_reading
from bot.sector.files.links import follow_links, read_lines, with_hexes
from bot.sector.files.metadata import Metadata, in_comments
from bot.sector.files.other_columns import gathered, is_from_zero, moved_by_one
from bot.sector.files.rows import Row, legacy_rows, table_rows
from bot.sector.files.unpacking import lines_of
from bot.spreadsheets import is_workbook
from bot.starmap.model import System

MAX_BYTES = 4 * 1024 * 1024

_SAYS_CEPHEUS = re.compile(
    r"""
    (?! \W* (?: sub-?sector | quadrant | name | alleg | [a-p]: ) )    # not a place's name: # Name: Cepheus
    .* cepheus                                                        # Made for the Cepheus Engine
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CHARTED_SPACE = re.compile(
    r"""
    V. | Dr | Zh | As | So | Hv | Kk                # Vargr and Droyne have the bases G and P
  | [A-Z] (?: [a-z][A-Z0-9] | [A-Z][a-z] ) \w       # the second survey's codes, but no word: ImDd, not None
    """,
    re.VERBOSE,
)


@dataclass
class SectorFile:
    file_format: str  # empty for lines of links, which are no file
    cepheus: bool = False  # whether `P` and `G` were read as pirate bases
    laid_out: bool = False  # it had no hexes
    columns: set[str] = field(default_factory=set)
    systems: list[System] = field(default_factory=list)
    tunnels: list[tuple[Hex, Hex]] = field(default_factory=list)
    in_system_jumps: set[Hex] = field(default_factory=set)  # the systems that are linked to themselves
    skipped: list[tuple[int, str]] = field(default_factory=list)
    not_understood: list[tuple[int, str]] = field(default_factory=list)
    doubtful_bases: dict[Hex, str] = field(default_factory=dict)
    comments: Metadata = field(default_factory=Metadata)
    notes: list[str] = field(default_factory=list)
    layout: str = ""  # of a file with no header
    other_readings: list[OtherReading] = field(default_factory=list)


def read_sector(data: bytes, allegiances: Mapping[str, str] | None = None) -> SectorFile:
    """Read a sector file in any of its forms. `allegiances` are the names that its metadata gives to codes.

    Rows that can't be read are listed in `skipped`. A file with no worlds is refused.
    """
    lines, notes = lines_of(data)
    if headed := table_rows(lines):
        file_format, rows = headed
        file = _read("workbook" if is_workbook(data) else file_format, lines, rows, allegiances or {})
    else:
        file = _read_without_header(lines, allegiances or {})
    file.notes += notes
    return file


def read_links(text: str) -> SectorFile:
    """Read a sector from lines like `Troy: Pyrenees, War`."""
    return _read_rows(SectorFile("", laid_out=True), with_hexes(read_lines(text)))


def _read_without_header(lines: list[str], allegiances: Mapping[str, str]) -> SectorFile:
    (layout, rows), *others = legacy_rows(lines)
    file = _read("legacy", lines, rows, allegiances)
    file.layout = layout.name
    for layout, other_rows in others:
        if other_rows == rows:
            continue
        other = other_reading(layout, file.systems, _read("legacy", lines, other_rows, allegiances).systems)
        if other and not any(other.is_like(each) for each in file.other_readings):
            file.other_readings.append(other)
    return file


def _read(file_format: str, lines: list[str], rows: list[Row], allegiances: Mapping[str, str]) -> SectorFile:
    worlds = {number: cells for number, cells in rows if isinstance(cells, dict)}
    prose = [line for number, line in enumerate(lines, 1) if number not in worlds]
    file = SectorFile(file_format, _is_cepheus(prose, worlds.values()), comments=in_comments(prose))
    file.skipped = [(number, cause) for number, cause in rows if isinstance(cause, str)]
    usual = _in_the_usual_columns(file, list(worlds.values()))
    usual = _spelled_alike(file, usual, {**file.comments.allegiances, **allegiances})
    numbered = list(zip(worlds, usual, strict=True))
    if usual and not any("Hex" in cells for cells in usual):
        numbered = _laid_out(file, numbered)
    return _read_rows(file, numbered)


def _laid_out(file: SectorFile, rows: list[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
    """The rows of a file that has no hexes, each given one by its links. A row with no name is skipped."""
    file.laid_out = True
    file.skipped += [(number, "It has no name.") for number, cells in rows if not fold(cells["Name"])]
    named = [(number, cells) for number, cells in rows if fold(cells["Name"])]
    return with_hexes(named) if named else []


def _in_the_usual_columns(file: SectorFile, rows: list[Cells]) -> list[Cells]:
    """The rows, with other generators' ways put into the usual columns.

    Each reading that might surprise the GM goes in the file's notes.
    """
    bases = [cells.get("Bases", "") for cells in rows]
    if spread_bases.are_spread(bases):
        marks_gas_giants = any("G" in letters for letters in bases)
        rows = [spread_bases.in_words(cells, marks_gas_giants=marks_gas_giants) for cells in rows]
        file.notes.append(spread_bases.NOTE)
    if is_from_zero(rows):
        rows = list(map(moved_by_one, rows))
        file.notes.append("The map is numbered from 0000, so every hex has moved by one each way.")
    return gathered(rows)


def _spelled_alike(file: SectorFile, rows: list[Cells], names: Mapping[str, str]) -> list[Cells]:
    codes = [cells.get("Allegiance", "").strip() for cells in rows]
    if usual := respellings(codes, names):
        changes = [f"{code_span(old)} as {code_span(new)}" for old, new in usual.items()]
        file.notes.append(f"Allegiance codes were read in one case: {some(changes)}.")
    return [
        cells | {"Allegiance": usual[code]} if code in usual else cells
        for cells, code in zip(rows, codes, strict=True)
    ]


def _is_cepheus(prose: Sequence[str], worlds: Iterable[Cells]) -> bool:
    """Whether to read the file by the Cepheus Engine's conventions.

    No generator says that it uses them, so they are assumed unless the file shows a sign of Traveller Map. A line that
    names them settles it.
    """
    if any(_SAYS_CEPHEUS.match(line) for line in prose):
        return True
    charted = any(_CHARTED_SPACE.fullmatch(cells.get("Allegiance", "").strip()) for cells in worlds)
    return not (charted or any(SAYS_TRAVELLER_MAP in line for line in prose))


def _read_rows(file: SectorFile, rows: Sequence[tuple[int, Cells]]) -> SectorFile:
    first_lines: dict[Hex | None, int] = {}
    links = []
    for number, cells in rows:
        has_legacy_letter = file.file_format == "legacy" and len(cells.get("Bases", "")) <= 1
        try:
            system = to_system(cells, legacy=has_legacy_letter, cepheus=file.cepheus)
            if (first := first_lines.setdefault(system.hex, number)) != number:
                raise UserError(f"Hex {system.hex} was already given on line {first}.")
        except UserError as error:
            file.skipped.append((number, str(error)))
            continue
        assert system.hex
        file.systems.append(system)
        file.columns.update(cells)
        file.not_understood += [(number, what) for what in not_understood(system)]
        if (letter := cells.get("Bases", "").strip().upper()) in ("P", "G"):
            file.doubtful_bases[system.hex] = letter
        links.append((number, system.hex, cells.get("Links", "")))
    if not file.systems:
        cause = " Line {}: {}".format(*min(file.skipped)) if file.skipped else ""
        raise UserError(
            f"That file has no worlds that I can read, so nothing was saved.{cause} "
            "Send a Traveller Map sector file, or a CSV with `Name` and either `Hex` or `Links`."
        )
    file.tunnels, file.in_system_jumps, unlinked = follow_links(file.systems, links)
    file.skipped = sorted(file.skipped + unlinked)
    return file
