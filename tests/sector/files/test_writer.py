import csv
import io
from dataclasses import replace

import pytest

from bot.decoding import decode
from bot.sector.files.reader import read_sector
from bot.sector.files.writer import write_sector
from bot.starmap.model import Sector
from tests.samples.sector_files import FILES, case, summary

SECTOR = Sector(1, "Reach", 32, 40)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("form", ["tab", "column", "sec", "csv"])
def test_import_export_import_loses_no_field_that_the_format_holds(name, form):
    first = read_sector(case(name)).systems
    again = read_sector(write_sector(form, SECTOR, first, []))
    assert not again.skipped
    assert list(map(summary, again.systems)) == list(map(summary, first))
    for before, after in zip(first, again.systems, strict=True):
        assert after.world.trade_codes == before.world.trade_codes
        assert after.world.pbg == before.world.pbg
        assert after.allegiance == before.allegiance or after.allegiance == (before.allegiance[:2] or "--")
        held = {"Stars", "Zone", "Base"} if form == "sec" else before.extras.keys() - {"Base"}
        assert {
            key: before.extras[key] for key in held & before.extras.keys()
        }.items() <= after.extras.items()
        assert form == "sec" or after.world.bases == before.world.bases


def test_the_tab_export_has_all_of_traveller_maps_columns():
    header = write_sector("tab", SECTOR, read_sector(case("legacy.txt")).systems, []).split(b"\n")[0]
    assert (
        header
        == b"Sector SS Hex Name UWP Bases Remarks Zone PBG Allegiance Stars {Ix} (Ex) [Cx] Nobility W RU".replace(
            b" ", b"\t"
        )
    )


@pytest.mark.parametrize(
    "name", ["=cmd|x", "+1", "@SUM(A1)", "-x", "'=x", "#1", "$ky", '"Quoted"', "a, b; c", "Ḫe 😀", "Cepheus"]
)
@pytest.mark.parametrize("form", ["tab", "column", "sec", "csv"])
def test_an_awkward_name_stays_text(name, form):
    one, other = read_sector(case("tab.tab")).systems[:2]
    data = write_sector(form, SECTOR, [replace(one, name=name), other], [(one.hex, other.hex)])
    file = read_sector(data)
    assert (file.systems[0].name, file.skipped) == (name, [])
    if form == "csv":
        assert file.tunnels == [(one.hex, other.hex)]
        assert not [
            cell
            for row in csv.reader(io.StringIO(decode(data).text))
            for cell in row
            if cell.startswith(("=", "+", "-", "@"))
        ]


@pytest.mark.parametrize("form", ["tab", "column", "sec"])
def test_an_export_has_nothing_that_traveller_map_drops_or_misreads(form):
    """Its documentation wants a UWP and a PBG on each row, and two letters of allegiance in SEC."""
    (system,) = read_sector(b"Name,Hex,Allegiance,Stars\nAa,0101,ImDd,G2 V").systems
    words = decode(write_sector(form, SECTOR, [system], [])).text.splitlines()[-1].split()
    assert {"???????-?", "???", "Im" if form == "sec" else "ImDd"} <= set(words)


def test_sec_is_written_as_traveller_map_reads_it():
    """Its parser takes UTF-8, and G as a Vargr naval base."""
    (system,) = read_sector("Hex,Name,UWP,Bases\n0101,Crémant,A766887-C,G".encode()).systems
    data = write_sector("sec", SECTOR, [system], [])
    assert data.decode().splitlines()[-1].split()[:4] == ["Crémant", "0101", "A766887-C", "S"]
    assert read_sector(data).systems[0].world.bases == "SC"


@pytest.mark.parametrize("kept", "GH")
def test_a_tab_export_has_only_traveller_maps_zones(kept):
    (system,) = read_sector(b"Hex,Name\n0101,Aa").systems
    data = write_sector("tab", SECTOR, [replace(system, extras={"Zone": kept})], [])
    assert next(csv.DictReader(data.decode().splitlines(), delimiter="\t"))["Zone"] == ""
