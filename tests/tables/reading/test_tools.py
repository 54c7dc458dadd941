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
        ("output", "1d4", [(1, 1, "[[1d4+1]] [animal.bird]"), (2, 4, "[[2d6]] {big|small} [animal]")]),
        ("animal", "1d2", [(1, 1, "bird"), (2, 2, "fish")]),
        ("animal.bird", "1d1", [(1, 1, "tern")]),
    ]
    assert "Not understood: 3 pieces" in imported(text).notes[0]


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
