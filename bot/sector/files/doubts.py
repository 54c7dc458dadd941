"""Marks that a line with no header leaves in doubt, whatever its layout. Their other readings are only offered."""

import re
from collections.abc import Collection, Sequence

from bot.sector.files.fields import NOT_UNDERSTOOD, Cells
from bot.sector.files.layouts import Layout
from bot.world.model import TRADE_CODES, earns
from bot.world.uwp import parse_uwp

ALSO_ALLEGIANCES = {"Na", "As", "Va", "Cs", "Da"}  # among the trade codes

_IN_THE_BASES_COLUMN = re.compile(r"\s+A(?:\s{3}|\t\t)")  # with room left for remarks


def is_earned(uwp: str, code: str) -> bool:
    # Only the six digits count here. A bad starport is for its own row to report.
    return code in TRADE_CODES and earns(parse_uwp(f"?{uwp[1:7]}-?", from_file=True), code)


def _with_trade_code_last(cells: Cells, allegiances: Collection[str]) -> Cells:
    """`Ri As`. In a file that surely has allegiances, only a code that the world earns is in doubt."""
    code = cells.get("Allegiance", "")
    if code not in ALSO_ALLEGIANCES or "PBG" in cells or code in cells["Remarks"].split():
        return cells
    if allegiances and not is_earned(cells["UWP"], code):
        return cells
    return cells | {"Allegiance": "", "Remarks": f"{cells['Remarks']} {code}"}


def _is_bare(cells: Cells, tail: str) -> bool:
    """Whether a line has nothing between the place of its bases and that of its zone."""
    return not (cells["Remarks"].strip() or cells.get("Zone") or _IN_THE_BASES_COLUMN.match(tail))


def _with_a_for_amber(cells: Cells, tail: str) -> Cells:
    """`A788899-C A`."""
    is_doubtful = cells.get("Bases") == "A" and tail.split()[0] == "A" and _is_bare(cells, tail)
    return cells | {"Bases": "", "Zone": "A"} if is_doubtful else cells


def _with_base_last(cells: Cells) -> Cells:
    """`Ri A`, and with it `Ri N`."""
    if cells.get("Bases") or "PBG" in cells:
        return cells
    if cells.get("Zone") == "A":
        return cells | {"Bases": "A", "Zone": ""}
    if cells.get(NOT_UNDERSTOOD) in ("N", "S"):
        others = {column: cell for column, cell in cells.items() if column != NOT_UNDERSTOOD}
        return others | {"Bases": cells[NOT_UNDERSTOOD]}
    return cells


def other_readings(
    read: Sequence[Cells | None], tails: Sequence[str]
) -> list[tuple[Layout, list[Cells | None]]]:
    """The lines with each kind of doubt settled the other way. `tails` are what follows each UWP."""
    worlds = [(cells, tail) for cells, tail in zip(read, tails, strict=True) if cells]
    allegiances = {cells.get("Allegiance", "") for cells, _ in worlds} - {"", *ALSO_ALLEGIANCES}
    readings = [
        (Layout("trade code last"), [cells and _with_trade_code_last(cells, allegiances) for cells in read]),
        (
            Layout("A for amber"),
            [cells and _with_a_for_amber(cells, tail) for cells, tail in zip(read, tails, strict=True)],
        ),
    ]
    # A base before the remarks, or a red zone after them, shows what stands last.
    if not any(
        cells.get("Zone") == "R" or (cells.get("Bases") and not _is_bare(cells, tail))
        for cells, tail in worlds
    ):
        readings.append((Layout("base last"), [cells and _with_base_last(cells) for cells in read]))
    return readings
