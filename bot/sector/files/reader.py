"""Reads a sector file in any of its forms, told apart by content. No row is lost silently."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import code_span, fold, one_line, quote, some
from bot.sector.files import spread_bases
from bot.sector.files.allegiances import respellings
from bot.sector.files.fields import (
    MAX_COLUMNS,
    SAYS_TRAVELLER_MAP,
    Cells,
    column_name,
    not_understood,
    to_system,
)
from bot.sector.files.headerless import is_legacy_letter, readings
from bot.sector.files.layouts import Layout, OtherReading, other_reading
from bot.sector.files.links import read_lines, with_hexes
from bot.sector.files.metadata import Metadata, in_comments, is_xml
from bot.sector.files.other_columns import gathered, is_from_zero, moved_by_one
from bot.spreadsheets import is_workbook, read_workbook, unguarded
from bot.starmap.model import MAX_TUNNELS, System

MAX_BYTES = 4 * 1024 * 1024
MAX_ROWS = 10_000
_HEADER_WITHIN = 500  # lines that aren't comments

_COMMENT = re.compile(
    r"""
    "? \#                                           # a spreadsheet may have quoted the line
  | ```                                             # a chat's fence
  | \s+ \# (?! .* [0-9]{4}\ [A-Z?].{6}- )           # indented, unless it is a world called "#1"
    """,
    re.VERBOSE,
)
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
_NEARLY_A_WORLD = re.compile(
    r"""
    [0-9]{4} \s+ [A-Z?][0-9A-Z?]{3,} -              # a UWP of the wrong length: 0101 A7888-A
  | \b [0-9]{4} \s (?: .{,80} \s )? [A-EX][0-9A][0-9A-F]{3}     # or with no dash: 0101 Aa A788899 A
  | \b [0-9]{4} \s .{,80} \s [0-9]{3}\ [A-Z]\w \b   # a hex and a PBG: 0101 ... 703 Im
  | \s [A-EX][0-9A-F]{6}-[0-9A-Z]                   # a UWP with no hex
    """,
    re.VERBOSE,
)

Row = tuple[int, Cells | str]  # a line's number, and its cells or why it has none


@dataclass
class SectorFile:
    file_format: str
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
    lines, notes = _lines(data)
    live = [
        (number, line) for number, line in enumerate(lines, 1) if line.strip() and not _COMMENT.match(line)
    ]
    if headed := _rows_of_a_table(lines, live):
        file_format, rows = headed
        file = _read("workbook" if is_workbook(data) else file_format, lines, rows, allegiances or {})
    else:
        file = _read_without_header(lines, live, allegiances or {})
    file.notes += notes
    return file


def _read_without_header(
    lines: list[str], live: list[tuple[int, str]], allegiances: Mapping[str, str]
) -> SectorFile:
    (layout, rows), *others = _legacy_rows(live)
    file = _read("legacy", lines, rows, allegiances)
    file.layout = layout.name
    for layout, other_rows in others:
        if other_rows != rows:
            other = other_reading(
                layout, file.systems, _read("legacy", lines, other_rows, allegiances).systems
            )
            if other and not any(other.is_like(each) for each in file.other_readings):
                file.other_readings.append(other)
    return file


def _read(file_format: str, lines: list[str], rows: list[Row], allegiances: Mapping[str, str]) -> SectorFile:
    worlds = {number: cells for number, cells in rows if isinstance(cells, dict)}
    prose = [line for number, line in enumerate(lines, 1) if number not in worlds]
    file = SectorFile(file_format, _is_cepheus(prose, worlds.values()), comments=in_comments(prose))
    file.skipped = [(number, cause) for number, cause in rows if isinstance(cause, str)]
    usual = _in_the_usual_columns(file, list(worlds.values()))
    worlds = dict(
        zip(worlds, _spelled_alike(file, usual, {**file.comments.allegiances, **allegiances}), strict=True)
    )
    if worlds and not any("Hex" in cells for cells in worlds.values()):
        file.skipped += [
            (number, "It has no name.") for number, cells in worlds.items() if not fold(cells["Name"])
        ]
        file.laid_out, named = True, [row for row in worlds.items() if fold(row[1]["Name"])]
        return _read_rows(file, with_hexes(named) if named else [])
    return _read_rows(file, list(worlds.items()))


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


def read_links(text: str) -> SectorFile:
    """Read a sector from lines like `Troy: Pyrenees, War`."""
    return _read_rows(SectorFile("", laid_out=True), with_hexes(read_lines(text)))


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
        try:
            system = to_system(
                cells, legacy=file.file_format == "legacy" and is_legacy_letter(cells), cepheus=file.cepheus
            )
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
        links.append((number, system, cells.get("Links", "")))
    file.skipped.sort()
    if not file.systems:
        cause = " Line {}: {}".format(*file.skipped[0]) if file.skipped else ""
        raise UserError(
            f"That file has no worlds that I can read, so nothing was saved.{cause} "
            "Send a Traveller Map sector file, or a CSV with `Name` and either `Hex` or `Links`."
        )
    _link(file, links)
    file.skipped.sort()
    return file


def _lines(data: bytes) -> tuple[list[str], list[str]]:
    """A file's lines, and any notes on how they were read."""
    way = "Send the sector as a Traveller Map file, a CSV or a workbook."
    refuse_unreadable(data, way)
    if is_workbook(data):
        sheets, notes = read_workbook(data)
        return _workbook_lines(sheets), notes
    text, notes = decode(data)
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if "\0" in text:
        raise UserError(f"That file is not text. {way}")
    if re.match(r'\s*(?:\[\s*)?[\[{]\s*(?:"|$)', text):
        raise UserError(f"That file is JSON. {way} A campaign's JSON goes to `/campaign import`.")
    if is_xml(text):
        raise UserError("That file is XML. Give the worlds as `file`, and the XML as `metadata`.")
    return _within_the_limit(re.split(r"\r*\n|\r", text.rstrip("\x1a"))), notes


def _workbook_lines(sheets: dict[str, list[list[str]]]) -> list[str]:
    """A workbook's one sheet of worlds, as the lines of a tab file."""
    found = {name: rows for name, rows in sheets.items() if any(map(_is_header, rows[:_HEADER_WITHIN]))}
    if len(found) > 1:
        raise UserError(f"That workbook has worlds on {len(found)} sheets. Save each as a file of its own.")
    rows = next(iter(found.values()), [])
    return _within_the_limit(["\t".join(one_line(cell.replace("\n", ", ")) for cell in row) for row in rows])


def _within_the_limit(lines: list[str]) -> list[str]:
    if (
        sum(1 for line in lines if line.strip(" \t,;")) > MAX_ROWS + _HEADER_WITHIN
        or len(lines) > 20 * MAX_ROWS
    ):
        raise UserError(f"That file has more than {MAX_ROWS:,} rows. Split it into sectors.")
    return lines


def _is_header(cells: list[str]) -> bool:
    columns = set(map(column_name, cells))
    return ("Hex" in columns and bool(columns & {"Name", "UWP"})) or columns >= {"Name", "Links"}


def _rows_of_a_table(lines: list[str], live: list[tuple[int, str]]) -> tuple[str, list[Row]] | None:
    """The format and the rows, if the file has a header. `live` has the lines that aren't comments."""
    for index, (number, line) in enumerate(live[:_HEADER_WITHIN]):
        if len(line) > 5000:
            continue
        rule = live[index + 1][1].rstrip() if index + 1 < len(live) else ""
        if re.fullmatch(r" *-+(?: +-+)+", rule):
            starts = [dashes.start() for dashes in re.finditer("-+", rule)]
            spans = [slice(*span) for span in zip(starts, [*starts[1:], None], strict=True)]
            if _is_header(header := [line[span] for span in spans]):
                records = ((at, [row[span] for span in spans]) for at, row in live[index + 2 :])
                return "column", _rows_under_header(header, records)
        if _is_header(header := _tab_cells(line)):
            return "tab", _rows_under_header(
                header, ((at, _tab_cells(row)) for at, row in enumerate(lines[number:], number + 1))
            )
        for delimiter in ",;|":
            if _is_header(header := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
                return "CSV", _rows_under_header(header, _csv_records(lines, number, delimiter))
    return None


def _tab_cells(line: str) -> list[str]:
    """Split a line of a tab file into cells, without their quotes.

    The format has no quoting, but a spreadsheet adds some, as the writer does for a quoted name.
    """
    return [
        unguarded(cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell)
        for cell in line.split("\t")
    ]


def _csv_records(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    while start < len(lines):
        reader = csv.reader(
            io.StringIO("\n".join(lines[start:])), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        read = 0
        try:
            for cells in reader:
                yield start + read + 1, [unguarded(cell) for cell in cells]
                read = reader.line_num
            return
        except csv.Error:  # one stray quote mustn't swallow the rows below it
            start += read + 1
            if not _COMMENT.match(lines[start - 1]):
                yield start, "A quotation mark is out of place, or never closed."


def _names_a_world(cells: list[str], columns: list[str]) -> bool:
    """Whether a row that starts with `#` is a world, such as `#1`, and not a comment or a row commented out with `# `."""
    place = dict(zip(columns, cells, strict=False)).get("Hex", "")
    return columns[0] == "Name" and place.strip().isdecimal() and not cells[0].startswith("# ")


def _rows_under_header(header: list[str], records: Iterator[tuple[int, list[str] | str]]) -> list[Row]:
    columns = list(map(column_name, header))
    if any(columns[MAX_COLUMNS:]):
        raise UserError(
            f"That file has more than {MAX_COLUMNS} columns. Delete those that aren't about the worlds."
        )
    header, columns = header[:MAX_COLUMNS], columns[:MAX_COLUMNS]
    for index, column in enumerate(columns):
        if column and column in columns[:index]:
            columns[index] = f"{header[index].strip()[:50]} ({index + 1})"
    rows: list[Row] = []
    for number, cells in records:
        if isinstance(cells, str):
            rows.append((number, cells))
        elif cells and cells[0].lstrip().startswith(("#", "```")) and not _names_a_world(cells, columns):
            continue
        elif any(cell.strip() for cell in cells[len(columns) :]):
            rows.append((number, "It has more fields than the header has columns."))
        elif any(cell.strip() for cell in cells) and cells != header:
            padded = cells + [""] * len(columns)
            named = enumerate(zip(columns, padded, strict=False), 1)
            rows.append(
                (number, {name or f"Column {at}": cell for at, (name, cell) in named if name or cell.strip()})
            )
    return rows


def _legacy_rows(live: list[tuple[int, str]]) -> list[tuple[Layout, list[Row]]]:
    """The rows in each layout that fits them, the best first."""
    live = [
        (number, " ".join(_tab_cells(line.rstrip())) if line.startswith('"') else line.rstrip())
        for number, line in live
    ]
    return [(layout, [*_with_causes(live, read)]) for layout, read in readings([line for _, line in live])]


def _with_causes(live: list[tuple[int, str]], read: list[Cells | None]) -> Iterator[Row]:
    started = False
    for (number, line), cells in zip(live, read, strict=True):
        if cells:
            started = True
            yield number, cells
        elif line.startswith(("$", "@")):  # a route, or a subsector's heading
            continue
        elif started or _NEARLY_A_WORLD.search(line):  # prose above the first world is a heading
            yield number, "It has no hex followed by a UWP, like `0101 A788899-A`."


def _link(file: SectorFile, links: list[tuple[int, System, str]]) -> None:
    places: defaultdict[str, list[Hex]] = defaultdict(list)
    for system in file.systems:
        assert system.hex
        for key in {fold(system.name), str(system.hex), str(system.hex).lstrip("0")}:
            places[key].append(system.hex)
    joined: defaultdict[Hex, set[Hex]] = defaultdict(set)
    for number, system, text in links:
        assert system.hex
        names = [text] if fold(text) in places else re.split(r"[,;|\n]", text)
        for name in filter(lambda name: fold(name) not in ("", "-"), names):
            found = places.get(fold(name), [])
            if not found:
                cause = "is not in the file"
            elif len(found) > 1:
                cause = "needs a hex"
            elif found[0] == system.hex:
                file.in_system_jumps.add(system.hex)
                continue
            elif found[0] in joined[system.hex]:
                continue
            elif max(len(joined[system.hex]), len(joined[found[0]])) >= MAX_TUNNELS:
                cause = f"would make more than {MAX_TUNNELS} tunnels"
            else:
                joined[system.hex].add(found[0])
                joined[found[0]].add(system.hex)
                file.tunnels.append((system.hex, found[0]))
                continue
            file.skipped.append(
                (number, f"The link to {quote(name)} {cause}. The world was read without it.")
            )
