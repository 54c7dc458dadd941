import gzip

import pytest

from bot.errors import UserError
from bot.hexes import Hex
from bot.wilderness.files.reader import read_map
from bot.wilderness.terrain import nearest_terrain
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
        word for word in ("arrow3", "0101 is on line 1 too", "nonsense", "border") if word not in told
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
        (gzip.compress("<map/>".encode("utf-16"), mtime=0), "a.wxx", "Worldographer"),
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


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("Dry lake bed", ""),
        ("Sea coast", ""),
        ("Mountain lake", "lake"),
        ("Lake hills", "hills"),
        ("Forest with a lake", "forest"),
        ("Dune sea", "desert"),
    ],
)
def test_a_phrase_for_a_terrain_is_read_by_its_sense_and_listed(word, kind):
    told = " ".join(read(f"Hex,Terrain\n0101,{word}").told())
    assert nearest_terrain(word) == kind
    assert (f"“{word}” as {kind}" if kind else f"plain symbol: “{word}”") in told


def test_comments_and_spare_words_stay_out_of_the_landmark():
    file = read(
        '0101 grass city "Gate #2" # capital of "Them"\n0102 green shrine chaos\n0103 hill chaos\n0104 none # x'
    )
    assert [*file.hexes.values()] == [
        {"terrain": "grass", "landmark": "city", "name": "Gate #2"},
        {"terrain": "plains", "landmark": "shrine"},
        {"terrain": "hills", "landmark": "chaos"},
        {},
    ]
    assert "weren't used: “chaos”" in " ".join(file.told())


def test_a_long_field_is_cut_and_named_and_the_hex_stays():
    file = read(f"Hex,Terrain,Landmark\n0101,hills,{'x' * 66}\n0102,None,Keep")
    assert [*file.hexes.values()] == [{"terrain": "hills", "landmark": "x" * 49 + "…"}, {"landmark": "Keep"}]
    assert "Line 2: The landmark had 66 characters, and was cut to 50." in file.told()


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("GM Notes (secret)", "gm_notes"),
        ("Description [GM only]", "gm_notes"),
        ("Description (read aloud)", "description"),
        ("Description (not for players)", None),
        ("Name (secret)", None),
    ],
)
def test_a_headings_remark_never_makes_a_secret_public(heading, field):
    (fields,) = read(f"Hex,Terrain,{heading}\n0101,hills,zz").hexes.values()
    assert fields == {"terrain": "hills"} | ({field: "zz"} if field else {})


@pytest.mark.parametrize("cell", ["0201-0203", "0001-0003", "201 - 203", "0201/0202/0203"])
def test_several_hexes_in_a_cell_cost_only_their_line(cell):
    file = read(f"Hex,Name\n0101,Ashby\n{cell},The Fen")
    assert ([*map(str, file.hexes)], "is several hexes" in " ".join(file.told())) == (["0101"], True)
