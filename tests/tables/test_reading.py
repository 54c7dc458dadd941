import csv
import datetime
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.tables.dice import flat
from bot.tables.reading.whole_tables import from_file
from tests.rigs.table import CASES
from tests.samples.table_files import read, rows, workbook

FILES = sorted(path for path in (CASES / "tables").iterdir() if path.name != "expected.tsv")


def notes(text, name="file.txt"):
    return " ".join(note for each in from_file(text.encode(), name, None).tables for note in each.notes)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_alike(path, encoding):
    text = path.read_text(encoding="utf-8-sig").replace("\n", "\r\n")
    assert read(text.encode(encoding), path.name) == read(path.read_bytes(), path.name)


@pytest.mark.parametrize(
    ("name", "written_with"), [("d66.csv", ";"), ("weights.csv", ","), ("percent.tsv", "\t")]
)
def test_a_file_saved_by_a_spreadsheet_reads_alike(name, written_with):
    path = CASES / "tables" / name
    cells = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), delimiter=written_with))
    clean = read(path.read_bytes(), name)
    assert read(workbook(Sheet1=cells), "book.xlsx") == clean
    for delimiter in ",;\t":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
            padded = [[*row, "", ""] for row in [*cells, [""] * len(cells[0])]]
            csv.writer(out := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(padded)
            assert read(out.getvalue(), name) == clean


@pytest.mark.parametrize(
    "dates",
    [
        ["3-Jan", "12-Apr"],
        ["01-Mar", "04-Dec"],
        ["1/3/2026", "4/12/2026"],
        ["01.03.26", "04.12.26"],
        [datetime.date(2026, 1, 3), datetime.date(2026, 4, 12)],
    ],
)
def test_ranges_that_a_spreadsheet_took_for_dates(dates):
    book = workbook(Omens=[["d12", "Result"], [dates[0], "Crows"], [dates[1], "Fog"]])
    assert read(book, "a.xlsx") == [("Omens", "1d12", [(1, 3, "Crows"), (4, 12, "Fog")])]


def test_a_range_that_became_a_year():
    assert read("d100,Find\nJan-60,Scrap\n61-99,Parts\n0,Core", "a.csv")[0][2] == [
        (1, 60, "Scrap"),
        (61, 99, "Parts"),
        (100, 100, "Core"),
    ]


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("01–05 A\n06—95 B\n96‑00 C", "1d100", [(1, 5), (6, 95), (96, 100)]),
        ("00-49 A\n50-99 B", "d%", [(0, 49), (50, 99)]),
        ("d%\n01-99 A\n00 B", "1d100", [(1, 99), (100, 100)]),
        ("2-6 A\n7 B\n8-12 C", "2d6", [(2, 6), (7, 7), (8, 12)]),
        ("3-10 A\n11-18 B", "3d6", [(3, 10), (11, 18)]),
        ("11-36 A\n41-66 B", "d66", [(11, 36), (41, 66)]),
        ("5 or less A\n6-8 B\n9+ C", "2d6", [(2, 5), (6, 8), (9, 12)]),
        ("1d8+1d12\n≤9 A\n>9 B", "1d8+1d12", [(2, 9), (10, 20)]),
        ("2D Result\n2 to 7: A\n8 or more: B", "2d6", [(2, 7), (8, 12)]),
        ("1, 2 A\n3 or 4 B", "1d4", [(1, 2), (3, 4)]),
        ("4dF\n-4 to -1 A\n0 B\n+1 to +4 C", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("d10\n1-8 A\n9-0 B", "1d10", [(1, 8), (9, 10)]),
        ("6- A\n7-9 B\n10+ C", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("3 C\n2 B\n1 A", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("d6\nA\nB\nC", "1d6", [(1, 2), (3, 4), (5, 6)]),
    ],
)
def test_ranges_and_dice(text, dice, spans):
    assert read(text) == [
        ("file", dice, [(*span, letter) for span, letter in zip(spans, "ABC", strict=False)])
    ]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("2 wolves\n7 goblins\nNothing", ["2 wolves", "7 goblins", "Nothing"]),
        ("Patrol\n2 wolves\n3 goblins\nEscort", ["Patrol", "2 wolves", "3 goblins", "Escort"]),
        ("2-8 wolves\n1-4 goblins\n1-6 orcs", ["2-8 wolves", "1-4 goblins", "1-6 orcs"]),
        ("2d6 wolves\nA bear\n1d4 elk", ["2d6 wolves", "A bear", "1d4 elk"]),
        ("Axe (d2)\nBow (d6)\nRope", ["Axe (d2)", "Bow (d6)", "Rope"]),
        ("Salt, wet\nRope, frayed\nOil, rancid", ["Salt, wet", "Rope, frayed", "Oil, rancid"]),
        ("1. Crows\n1. Fog\n1. Hail", ["Crows", "Fog", "Hail"]),
        ("1 A patrol of\n12 soldiers\n2 Fog\n3 Hail", ["A patrol of 12 soldiers", "Fog", "Hail"]),
        ("1 A patrol of\n2 soldiers\n2 Fog", ["A patrol of 2 soldiers", "Fog"]),
        ("1 A camp of\n2d4 bandits\n2 Fog", ["A camp of 2d4 bandits", "Fog"]),
        ("1\nCrows\n2\nFog", ["Crows", "Fog"]),
        ("1 - 3 goblins\n2 - Fog", ["3 goblins", "Fog"]),
        ("1 Rust 3 Teal\n2 Slate 4 Bone", ["Rust", "Slate", "Teal", "Bone"]),
        ("1\tRust\t3\tTeal\n2\tSlate\t4\tBone", ["Rust", "Slate", "Teal", "Bone"]),
        ("100 omens\n1. Crows\n2. Fog", ["Crows", "Fog"]),
        ("| 1-3 | 4 | 5-6 |\n|-|-|-|\n| Crows | Fog | Hail |", ["Crows", "Fog", "Hail"]),
        (
            "|d2|Loot|\n|-|-|\n|1|1d6*10 gp or 2d6*5 sp|\n|2|a <key> [map](x.md)|",
            ["1d6*10 gp or 2d6*5 sp", "a <key> map"],
        ),
        ('Roll,Result\n1,Two crews, arguing\n2,"Halt!" he cries', ["Two crews, arguing", '"Halt!" he cries']),
        ("```csv\nCargo,Weight\nOre,3E+00\nSalt,１\nTotal,4\n```", ["Ore", "Salt"]),
        ("**d6 Bold**\n\n**1-3.** Al\n\n4\\. **Bo**", ["Al", "Bo"]),
        ("[b]Inns (d2)[/b]\n[list=1]\n[*]The Pig\n[*]The Owl\n[/list]", ["The Pig", "The Owl"]),
        ("d3 Omens\n1 Crows\nd3 Omens\n2 Fog\n47\nChapter 3\n3 Hail", ["Crows", "Fog", "Hail"]),
        (
            "d3\n1. Quiet\n2. Roll:\n   1. Elf\n   2. Orc\n   3. Man\n3. Rain",
            ["Quiet", "Roll: 1. Elf 2. Orc 3. Man", "Rain"],
        ),
        ("# Talk\n- A ghost %%smugglers%%\n- `dice: 2d4` rats", ["A ghost", "2d4 rats"]),
        ("Min,Max,Result\n1,3,Crows\n4,6,Fog", ["Crows", "Fog"]),
        ("Result,Weight\nCrows,0.75\nFog,0.25", ["Crows", "Fog"]),
    ],
)
def test_numbers_in_the_text_are_not_throws(text, results):
    ((_, _, found),) = read(text)
    assert [list(row[2:]) for row in found] == [[result] for result in results]


def test_several_tables_in_one_file():
    pasted = "Omens (d2)\n1 Crows\n2 Fog\n\nOmens\nd3 Sign\n1 Ash\n2 Salt\n3 Bone"
    assert [found[:2] for found in read(pasted)] == [("Omens", "1d2"), ("Omens 2", "1d3")]
    assert [found[:2] for found in read("Hats:\nCap\nHelm\n\nShoes:\nBoot\nClog")] == [
        ("Hats", "1d2"),
        ("Shoes", "1d2"),
    ]
    beside = "d2,Name,d3,Job\n1,Al,1,Cook\n2,Bo,2,Spy\n,,3,Monk"
    assert [found[:2] for found in read(beside, "a.csv")] == [("Name", "1d2"), ("Job", "1d3")]
    marked = "# Marsh\nProse.\n## Birds\n- Heron\n- Crake\n## Fish (d4)\n1. Eel\n2. Pike"
    assert [found[:2] for found in read(marked, "a.md")] == [("Birds", "1d2"), ("Fish", "1d4")]


def test_what_cannot_be_placed_is_listed():
    assert "line 3, “x Fog”, has no number" in notes("d6,Omen\n1-5,Crows\nx,Fog\n6,Hail", "a.csv")
    assert "line 4, “Page 47”" in notes("1 Crows\n2 Fog\n\nPage 47")
    assert "7-8 have no row, so the end row holds" in notes("d8\n1-3 Crows\n4-6 Fog")
    assert "7 has no chance on 1d6" in notes("d6\n1-6 Crows\n7 Fog")


@pytest.mark.parametrize("joiner", "-,")
def test_d66_written_as_pairs(joiner):
    pairs = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]
    text = "d66 Thing\n" + "\n".join(f"{tens}{joiner}{units} T{tens}{units}" for tens, units in pairs)
    assert read(text) == [("Thing", "d66", [(10 * a + b, 10 * a + b, f"T{a}{b}") for a, b in pairs])]


def test_what_the_gm_had_hidden_is_left_out_or_warned_of():
    results = [{"text": '<p>Door</p><section class="secret">A mimic</section>', "range": [1, 1]}]
    assert read(json.dumps({"name": "A", "results": results}))[0][2] == [(1, 1, "Door")]
    assert "“GM notes” is for GMs alone" in notes("d2,Name,GM notes\n1,Al,spy\n2,Bo,", "a.csv")
    assert "Players can see “Truth”" in notes("d2,Name,Truth\n1,Al,spy\n2,Bo,", "a.csv")
    assert "is not hidden" in notes("Gold ||a trap||\nSalt")


def test_foundry():
    results = [
        {"text": "A\tcrow &amp; @UUID[RollTable.x]{Omens}", "range": [1, 1]},
        {"type": 1, "collection": "RollTable", "text": "Omens", "range": ["2", 66.0]},
    ]
    text = json.dumps({"name": "Deck", "formula": "1d66", "replacement": False, "results": results}).replace(
        "\\t", "\t"
    )
    assert read(text) == [("Deck", "1d66", [(1, 1, "A crow & [Omens]"), (2, 66, "[Omens]")])]
    pack = from_file(f"{text}\n{text}\n".encode(), "pack.db", None).tables
    assert [(each.table.name, each.table.deck) for each in pack] == [("Deck", True), ("Deck 2", True)]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "no table"),
        (b"# Notes\n\nJust prose.\nAnd more.", "a.md", "no table"),
        (b"\x89PNG\r\n", "a.txt", "a picture"),
        (b"%PDF-1.4", "a.pdf", "a PDF"),
        (b"PK\x03\x04junk", "a.xlsx", "damaged workbook"),
        (b'{"name": "A", "results": [', "a.json", "JSON is broken at line 1"),
        (b'{"name": "A"}', "a.json", "no table of Foundry's"),
        (b"x\n" * 10_001, "a.txt", "10,001 rows"),
        (b"2d6\nA\nB\nC", "a.txt", "can't share evenly"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_refused_by_its_cause(data, name, cause):
    with pytest.raises(UserError, match=cause):
        from_file(data, name, None)


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*'\n\n\n|,;\t-#12 0:.*"', "d6", "Weight", "a", "B", "---", "00", "+"])).map(
        "".join
    ),
    st.sampled_from(["a.txt", "a.csv", "a.md"]),
)
def test_any_text_is_read_or_refused(text, name):
    try:
        assert all(found[2] for found in read(text, name))
    except UserError as error:
        assert str(error)


def test_one_die_for_any_run_of_numbers():
    assert [flat(*ends).name for ends in ((1, 7), (0, 9), (5, 6))] == ["1d7", "1d10-1", "1d2+4"]


@pytest.mark.parametrize(
    "data", [b"1,Wolves; hungry\n2,Bears; asleep\n", b"Result,d2\nWolves; hungry,1\nBears; asleep,2\n"]
)
def test_a_semicolon_in_every_row_does_not_part_a_file_of_commas(data):
    (table,) = from_file(data, "beasts.csv", None).tables
    assert rows(table) == [(1, 1, "Wolves; hungry"), (2, 2, "Bears; asleep")]
