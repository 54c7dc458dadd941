import pytest

from bot.errors import UserError
from bot.tables.reading.whole_tables import from_file
from tests.rigs.table import CASES
from tests.samples.table_files import read

FOLDER = CASES / "formats"
TEXTS = [
    "hash-comments.txt",
    "table-colon.ipt",
    "indented-lists.txt",
    "roll20-export.txt",
    "obsidian-links.md",
]


def imported(text, name="file.txt"):
    return from_file(text.encode(), name, None)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_under_any_name_reads_alike(name, encoding):
    text = (FOLDER / name).read_text()
    assert read((text.replace("\n", " \r\n") + "\r\n").encode(encoding), "saved.txt") == read(text, name)


def test_hex_describe():
    text = ";loot\n2,[3d6x10] **gp** # each\n1,\n0,[same elf] of [Elf]\n;elf\n1,lower\n;Elf\n1,upper\n"
    assert read(text) == [
        (
            "loot",
            "1d4",
            [(1, 2, "[[3d6*10]] gp # each"), (3, 3, "[no words]"), (4, 4, "[same elf] of [Elf 2]")],
        ),
        ("elf", "1d1", [(1, 1, "lower")]),
        ("Elf 2", "1d1", [(1, 1, "upper")]),
    ]
    assert "Not understood: 1 piece, such as “\\[same elf\\]”" in imported(text).notes[0]


def test_inspiration_pad():
    text = (
        "; a comment\nUse: gems.ipt\nTable: Hoard\nType: Lookup\nRoll: 2d4\nSet: x=1\n"
        "2-5:{2d6*10} gp &\n  and [@{1d4} Gems] // from the other file\n6-8:[!2 coin >> implode]\\n[|a|b]\n\n"
        "table: Coin\n3:a crown\n0:never\na groat\n"
    )
    assert read(text) == [
        ("Hoard", "2d4", [(2, 5, "[[2d6*10]] gp and [1d4 Gems]"), (6, 8, "[2 Coin] [|a|b]")]),
        ("Coin", "1d4", [(1, 3, "a crown"), (4, 4, "a groat")]),
    ]
    elsewhere, unknown = imported(text).notes
    assert "1 table from elsewhere, such as “Gems”" in elsewhere
    assert "Not understood: 2 pieces" in unknown


def test_perchance():
    text = (
        "output\n\t{2-5} [animal.bird.selectOne]^1/2\n\t[dice('2d6')] {big|small} [animal] ^1.5 // why\n\tnever^0\n\n"
        "animal\n\tbird\n\t\ttern\n\t\tsize = 1\n\tfish\n\nshout(x) =>\n\treturn x\n"
    )
    assert read(text) == [
        ("file", "1d4", [(1, 1, "[[1d4+1]] [animal.bird]"), (2, 4, "[[2d6]] {big|small} [animal]")]),
        ("animal", "1d2", [(1, 1, "bird"), (2, 2, "fish")]),
        ("animal.bird", "1d1", [(1, 1, "tern")]),
    ]
    assert "Not understood: 3 pieces" in imported(text).notes[-1]


def test_roll20():
    text = (
        "!import-table --Loot-A --show\n"
        "!import-table-item --Loot-A --Rope--50 ft <%%-%%> frayed --2 --https://example.org/a.png\n"
        "!import-table-item --Loot-A --[[ 1t[Loot-A] ]] and [[1d6+@{level}]] -- --\n"
    )
    assert read(text) == [
        ("Loot-A", "1d3", [(1, 2, "Rope--50 ft -- frayed"), (3, 3, "[Loot-A] and [[1d6+@{level}]]")])
    ]
    assert not imported(text).tables[0].table.public
    assert "Not understood: 1 piece" in imported(text).notes[0]


def test_an_obsidian_link_to_another_file_stays_and_is_told():
    text = "| d2 | Result |\n|-|-|\n| 1 | `dice: [[Far#^away]]` |\n| 2 | `dice: [[#^here]]` |\n^here\n"
    assert read(text, "Road.md") == [("Road", "1d2", [(1, 1, "[[Far#^away]]"), (2, 2, "[Road]")])]
    assert "Not understood: 1 piece" in imported(text).notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Table: Omens\n1: Crows\n2: Fog\n3: Hail\n",
        "Table: Omens\n1-2 Crows\n3 Fog\n4 Hail\n",
        "Omens\n  1. Crows\n  2. Fog\n  3. Hail\n",
        "Omens:\n  - Crows\n  - Fog\n  - Hail\n",
        ";Omen\n1;Crows\n2;Fog\n3;Hail\n",
    ],
)
def test_a_books_table_is_not_taken_for_a_tools(text):
    assert imported(text).read_as in ("plain text", "CSV")
    assert [row[2] for row in read(text)[0][2]] == ["Crows", "Fog", "Hail"]


@pytest.mark.parametrize(
    "text", ["# wounds\n- roll: 1\n  injury: Bruise\n", "---\nwounds:\n  dice: d6\n  rows: []\n"]
)
def test_yaml_is_refused_under_any_name(text):
    with pytest.raises(UserError, match="YAML"):
        imported(text)


def test_a_default_has_every_total_that_no_row_has():
    text = "Table: Find\nType: Lookup\nRoll: 1d20\nDefault: {1d4} rats\n3-4:gold\n10:a gem\n"
    rats = "[[1d4]] rats"
    assert read(text, "a.ipt") == [
        ("Find", "1d20", [(1, 2, rats), (3, 4, "gold"), (5, 9, rats), (10, 10, "a gem"), (11, 20, rats)])
    ]


def test_a_pages_title_is_no_table_but_a_list_of_titles_is():
    assert [each[0] for each in read("title\n  My harbour\nboat\n  skiff\n  barge\n")] == ["boat"]
    assert [each[0] for each in read("title\n  Sir\n  Dame\nboat\n  skiff\n")] == ["title", "boat"]
    assert [each[0] for each in read("title\n  Sir\nname\n  [title] Kay\n")] == ["title", "name"]


def test_a_table_that_every_file_has_is_named_after_its_file():
    assert read("Table: Main\n[@Loot]\nTable: Loot\n[@2 main]\n", "dark_caves.ipt") == [
        ("dark caves", "1d1", [(1, 1, "[Loot]")]),
        ("Loot", "1d1", [(1, 1, "[2 dark caves]")]),
    ]
    assert [each[0] for each in read("output\n  a [boat]\nboat\n  skiff\n", "boat.txt")] == [
        "boat: output",
        "boat",
    ]


def test_a_block_id_tells_apart_tables_of_one_name():
    grid = "| d2 | Result |\n|-|-|\n| 1 | {} |\n| 2 | Fog |\n\n^{}\n\n"
    text = grid.format("[[#^beasts]]", "road") + grid.format("Wolf", "beasts") + grid.format("Elk", "37066d")
    tables = read(text, "Enc.md")
    assert [each[0] for each in tables] == ["Enc", "Enc: beasts", "Enc 2"]
    assert tables[0][2][0] == (1, 1, "[Enc: beasts]")
