import gzip

import pytest

from bot.errors import UserError
from bot.hexes import Hex
from bot.wilderness.files.reader import read_map
from tests.rigs.table import CASES
from tests.samples.table_files import workbook


def read(data, name="map.txt"):
    return read_map(data.encode() if isinstance(data, str) else data, name)


@pytest.mark.parametrize("name", ["vale.txt", "vale-key.csv", "moor.csv"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_alike(name, encoding):
    text = (CASES / "maps" / name).read_text()
    assert read(text.replace("\n", " \r\n").encode(encoding)).hexes == read(text).hexes


def test_hexes_that_a_spreadsheet_took_for_decimals():
    rows = [["Hex", "Terrain"], [1.01, "sea"], [1.1, "hills"], [203.0, "bog"]]
    assert [*map(str, read(workbook(Map=rows)).hexes)] == ["0101", "0110", "0203"]
    assert [*map(str, read("Hex,Terrain\n1.1,sea\n1.10,hills\n").hexes)] == ["0101", "0110"]


def test_a_map_and_its_key_as_two_sheets():
    file = read(workbook(Map=[["Hex", "Terrain"], [101, "sea"]], Key=[["Hex", "Name"], [101, "Deep"]]))
    assert (file.hexes, file.skipped) == ({Hex(1, 1): {"terrain": "sea", "name": "Deep"}}, [])


def test_what_was_not_read_is_told():
    told = " ".join(read("0101 forest arrow3\n0101 hills\nnonsense here\n0101-0102 border\n").told())
    assert [
        word for word in ("arrow3", "0101 came already on line 1", "nonsense", "border") if word not in told
    ] == []
    told = " ".join(read("Hex,Terrain,Loot\n0101,sea,\nA7,bog,\n").told())
    assert ("Loot" in told, "Line 3: “A7” is no hex" in told) == (True, True)


def test_a_line_that_runs_off_the_map_keeps_its_way_out():
    assert read('01.01 hill “Tor” 20\n01.00-01.02 river "Wend"\n').hexes == {
        Hex(1, 1): {"terrain": "hills", "name": "Tor", "river_sides": "14", "river": True}
    }


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (gzip.compress("<map/>".encode("utf-16")), "a.wxx", "Worldographer"),
        (b'<?xml version="1.0"?>\n<map type="WORLD">', "a.txt", "Worldographer"),
        (b'{"height": 9, "layers": []}', "a.map", "Hex Kit"),
        (b"\x89PNG....", "a.png", "picture"),
        (b'<?xml version="1.0"?><svg>', "a.svg", "picture"),
        (b"100.01 forest", "a.txt", "99×99"),
        (b"Hex,Name\n101001,Far", "a.csv", "99×99"),
        (b"Hex,Name\n", "a.csv", "no hexes"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(data, name, cause):
    with pytest.raises(UserError, match=cause):
        read(data, name)
