"""Writes a sector in each form that the reader takes."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from bot.hexes import Hex
from bot.plain import fold
from bot.sector.areas import subsector_letter
from bot.sector.files.fields import LEGACY_BASES, SAYS_TRAVELLER_MAP, ZONES, Cells
from bot.spreadsheets import guarded
from bot.starmap.model import Sector, System
from bot.world.model import CAPITAL_CODES, PIRATE
from bot.world.uwp import Uwp

FileFormat = Literal["tab", "column", "sec", "csv"]
EXTENSIONS = {"tab": "tab", "column": "txt", "sec": "sec", "csv": "csv"}

_TAB = "Sector SS Hex Name UWP Bases Remarks Zone PBG Allegiance Stars {Ix} (Ex) [Cx] Nobility W RU"
_COLUMN = "Hex Name UWP Remarks {Ix} (Ex) [Cx] Nobility Bases Zone PBG W Allegiance Stars"
_SHORT_HEADERS = {"Nobility": "N", "Bases": "B", "Zone": "Z", "Allegiance": "A", "Stars": "Stellar"}


def write_sector(
    file_format: FileFormat, sector: Sector, systems: Sequence[System], tunnels: Sequence[tuple[Hex, Hex]]
) -> bytes:
    rows = [_cells(system) for system in systems]
    if file_format != "csv":  # Traveller Map drops a row that leaves these blank, or has a zone that it lacks
        rows = [row | {"UWP": row["UWP"] or str(Uwp()), "PBG": row["PBG"] or "???"} for row in rows]
        rows = [row | {"Zone": _readable_zone(row["Zone"], file_format)} for row in rows]
    if file_format == "sec":
        return _legacy(systems, rows).encode()
    if file_format == "column":
        return _column(_columns(_COLUMN, rows), rows).encode()
    if file_format == "csv":
        return _csv(systems, rows, tunnels).encode("utf-8-sig")  # the mark tells Excel that it is UTF-8
    return _tab(sector, systems, rows).encode()


def _tab(sector: Sector, systems: Sequence[System], rows: Sequence[Cells]) -> str:
    for system, row in zip(systems, rows, strict=True):
        assert system.hex
        row.setdefault("Sector", re.sub(r"[\W_]", "", sector.name)[:4])
        row.setdefault("SS", subsector_letter(system.hex))
    columns = _columns(_TAB, rows)
    table = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    return "".join("\t".join(map(_tab_cell, cells)) + "\n" for cells in table)


def _readable_zone(letter: str, file_format: FileFormat) -> str:
    return letter if letter in ZONES and (letter != "G" or file_format == "sec") else ""


def _tab_cell(cell: str) -> str:
    """Keep a cell as text for a spreadsheet. Traveller Map's own dashes and negative numbers are no formulas."""
    if cell.startswith('"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell if re.fullmatch(r"-+[0-9]*", cell) else guarded(cell)


def _cells(system: System) -> Cells:
    world, extras = system.world, dict(system.extras)
    extras.pop("Base", None)
    codes = world.trade_codes
    if system.capital and not set(codes) & set(CAPITAL_CODES):
        codes.append(CAPITAL_CODES[0])
    zone = extras.get("Zone", "")
    if ZONES.get(zone, "green") != world.zone:
        zone = {"green": "", "amber": "A", "red": "R"}[world.zone]
    own = {
        "Hex": str(system.hex),
        "Name": system.label if system.is_blank else system.name,
        "UWP": world.uwp,
        "Bases": world.bases,
        "PBG": world.pbg,
    }
    return extras | own | {"Remarks": " ".join(codes), "Zone": zone}


def _columns(usual: str, rows: Sequence[Cells]) -> list[str]:
    return list(dict.fromkeys([*usual.split(), *(column for row in rows for column in row)]))


def _column(columns: list[str], rows: Sequence[Cells]) -> str:
    header = [_SHORT_HEADERS.get(column, column) for column in columns]
    blank = dict.fromkeys(("Nobility", "Bases", "Zone"), "-")
    table = [[row.get(column) or blank.get(column, "") for column in columns] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(header, *table, strict=True)]
    table = [header, ["-" * width for width in widths], *table]
    return "".join(" ".join(map(str.ljust, cells, widths)).rstrip() + "\n" for cells in table)


def _csv(systems: Sequence[System], rows: Sequence[Cells], tunnels: Sequence[tuple[Hex, Hex]]) -> str:
    uses = Counter(fold(system.name) for system in systems)
    # A name that the reader couldn't match to one system goes by its hex.
    names = {
        system.hex: system.name
        for system in systems
        if uses[fold(system.name)] == 1 and not re.search(r"[,;|]|^\d*$", system.name)
    }
    links = defaultdict(list)
    for one, other in tunnels:
        links[str(one)].append(names.get(other, str(other)))
        links[str(other)].append(names.get(one, str(one)))
    columns = _columns("Hex Name UWP Bases Remarks Zone PBG Links", rows)
    table = [columns]
    for row in rows:
        cells = row | {"Links": ", ".join(links[row["Hex"]])}
        table.append([cells.get(column, "") for column in columns])
    out = io.StringIO()
    csv.writer(out).writerows(map(guarded, cells) for cells in table)
    return out.getvalue()


def _base_letter(system: System) -> str:
    world, kept = system.world, system.extras.get("Base", "")
    if kept and LEGACY_BASES.get(kept, "") == world.bases:
        return kept
    exact = [letter for letter, bases in LEGACY_BASES.items() if set(bases) == set(world.bases)]
    if exact:
        return world.bases if world.bases in exact else exact[0]
    if world.naval:
        return "A" if world.scout else "N"
    if world.scout:
        return "S"
    return next((letter for letter in world.bases if LEGACY_BASES.get(letter) == letter), "")


def _legacy_remarks(system: System, row: Cells) -> str:
    """A system's remarks in the legacy format.

    No letter there is a pirate base and another together, so the remarks name the pirate base.
    """
    is_left_out = system.world.pirate and _base_letter(system) != PIRATE
    return f"{row['Remarks']} Pirate base".strip() if is_left_out else row["Remarks"]


def _two_letters(allegiance: str) -> str:
    """An allegiance cut to the two letters that SEC has room for. A four-letter code starts with its polity's two."""
    code = allegiance[:2].ljust(2, "-")
    return code if re.fullmatch("[A-Za-z0-9][A-Za-z0-9?-]", code) else "--"


def _legacy(systems: Sequence[System], rows: Sequence[Cells]) -> str:
    rows = [
        row | {"Remarks": _legacy_remarks(system, row)} for system, row in zip(systems, rows, strict=True)
    ]
    name_width = max([13, *(len(row["Name"]) + 1 for row in rows)])
    codes_width = max([15, *(len(row["Remarks"]) + 1 for row in rows)])
    lines = ["# Name, hex, UWP, base, remarks, zone, PBG, allegiance, stars", f"# {SAYS_TRAVELLER_MAP}"]
    for system, row in zip(systems, rows, strict=True):
        name = re.sub(r"^(?=[#$@\"])", " ", row["Name"])  # or the line would be a comment
        lines.append(
            f"{name:{name_width}} {row['Hex']} {row['UWP']}  {_base_letter(system):1} "
            f"{row['Remarks']:{codes_width}} {row['Zone']:1}  {row['PBG']} "
            f"{_two_letters(row.get('Allegiance', ''))} {row.get('Stars', '')}".rstrip()
        )
    return "\r\n".join([*lines, ""])
