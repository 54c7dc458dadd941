import pytest

from bot.tables.reading.whole_tables import from_file
from tests.samples.table_files import read

MONSTERS = [(1, 2, "Wolf"), (3, 5, "Bear"), (6, 6, "Elf")]


def notes(text, name):
    return " ".join(from_file(text.encode(), name, None).tables[0].notes)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Forest,Swamp\n01-20 Wolf,01-10 Toad\n21-00 Elk,11-60 Eel\n,61-00 Hag", "wild.csv"),
        ("Forest,Swamp\n01-20 Wolf,01-10 Toad\n21-00 Elk,11-60 Eel\n,61-00 Hag", "wild.txt"),
        (
            "|Forest|Swamp|\n|-|-|\n|Wolf (1-20)|01–10: Toad|\n|Elk (21-100)|11–60: Eel|\n|—|61–00: Hag|",
            "wild.md",
        ),
    ],
)
def test_a_table_for_each_column_whose_cells_have_ranges(text, name):
    assert read(text, name) == [
        ("wild: Forest", "1d100", [(1, 20, "Wolf"), (21, 100, "Elk")]),
        ("wild: Swamp", "1d100", [(1, 10, "Toad"), (11, 60, "Eel"), (61, 100, "Hag")]),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_ranges_in_brackets_after_the_results(name):
    text = "Monster\nWolf (1-2)\nBear (3-5)\nElf (6)"
    assert read(text, name) == [("Monster", "1d6", MONSTERS)]
    assert "in brackets were read as the throws" in notes(text, name)


def test_such_a_list_is_a_table_beside_a_grid():
    text = "# A\n|d2|B|\n|-|-|\n|1|x|\n|2|y|\n# Monster\n- Wolf (1-2)\n- Bear (3-5)\n- Elf (6)"
    assert read(text, "a.md")[1] == ("Monster", "1d6", MONSTERS)


@pytest.mark.parametrize(
    "rows", [["Wolves (2-8)", "Bears (1-2)", "Elves (3-12)"], ["Rope (1)", "Torches (2)", "Nails (3)"]]
)
def test_counts_in_brackets_stay_as_text(rows):
    assert [row[2] for row in read("\n".join(rows))[0][2]] == rows


def test_ranges_that_do_not_run_on_stay_as_text_and_are_told():
    text = "Day,Night\n2-8 wolves,1-4 bats\n1-2 bears,2-12 rats"
    assert read(text, "a.csv")[0][2][0] == (1, 1, "2-8 wolves", "1-4 bats")
    assert "“2-8 wolves” were kept as text" in notes(text, "a.csv")
