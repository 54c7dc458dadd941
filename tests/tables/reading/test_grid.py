import pytest

from bot.errors import UserError
from bot.tables.reading.whole_tables import from_file
from tests.samples.table_files import read, workbook

DRINKS = [["Roll", "Drink"], [1, "Ale"], [2, "Mead"]]
WOUNDS = [["Roll", "Injury", "Effect"], [1, "Bruise", "None"], [2, "Break", "Slow"]]


def names(data, name):
    return [table[0] for table in read(data, name)]


def test_what_a_table_with_no_title_is_named_after():
    book = workbook(
        Brews=DRINKS, Tabelle1=DRINKS, Sheet2=WOUNDS, Both=[*DRINKS, [], *WOUNDS], Titled=[["Inn"], *DRINKS]
    )
    assert names(book, "fen.xlsx") == ["Brews", "Drink", "Injury", "Drink 2", "Injury 2", "Inn"]
    assert names(workbook(Feuil1=WOUNDS), "fen_wounds.xlsx") == ["fen wounds"]
    assert names("Ale\nMead\n", "fen-drinks.txt") == ["fen-drinks"]


def test_ranges_in_several_columns_may_follow_the_results_or_name_their_dice():
    assert read("Find,Day,Night\nNothing,1-5,1-3\nWolves,6,4-6\n", "moor.csv") == [
        ("moor: Day", "1d6", [(1, 5, "Nothing"), (6, 6, "Wolves")]),
        ("moor: Night", "1d6", [(1, 3, "Nothing"), (4, 6, "Wolves")]),
    ]
    assert [table[:2] for table in read("d4,d6,Find\n1-3,1-2,Mud\n4,3-6,Gold\n", "pit.csv")] == [
        ("pit: d4", "1d4"),
        ("pit: d6", "1d6"),
    ]


@pytest.mark.parametrize("heading", ["Level", "Range", "Number"])
def test_a_result_column_of_numbers_is_no_throw(heading):
    (table,) = read(f"id,{heading},Foe\n1,1,Rat\n2,2,Orc\n3,3,Ogre\n", "a.csv")
    assert table[2][2] == (3, 3, "3", "Ogre")


def test_a_column_called_range_is_the_throw_where_its_numbers_show_it():
    assert read("id,range,Foe\n1,1-5,Rat\n2,6,Orc\n", "a.csv")[0][1] == "1d6"
    assert read("Weapon,Range\nBow,30\nSling,10\nSpear,10\n", "a.csv")[0][1] == "1d3"


def test_stacked_tables_take_titles_of_their_own():
    text = "## Day\n|d2|Foe|\n|-|-|\n|1|Rat|\n|2|Orc|\n|**Night**||\n|1|Bat|\n|2|Ghoul|\n"
    assert read(text) == [
        ("Day", "1d2", [(1, 1, "Rat"), (2, 2, "Orc")]),
        ("Night", "1d2", [(1, 1, "Bat"), (2, 2, "Ghoul")]),
    ]


@pytest.mark.parametrize("stray", ["XFD1048576", "AMJ60000", "F900000"])
def test_a_stray_cell_far_away_is_left_out_and_told(stray):
    data = workbook(Inn={"A1": "d2", "B1": "Drink", "A2": 1, "B2": "Ale", "A3": 2, "B3": "Mead", stray: "x"})
    assert read(data, "a.xlsx") == [("Inn", "1d2", [(1, 1, "Ale"), (2, 2, "Mead")])]
    assert stray in from_file(data, "a.xlsx", None).notes[0]


@pytest.mark.parametrize(
    "data",
    [
        b"d8,Encounter",
        b"Roll;Foe;Mood\r\n",
        b"|d8|Foe|\n|-|-|\n",
        b"Omens\nd6,Omen\n",
        workbook(Inn=DRINKS[:1]),
    ],
)
def test_a_header_alone_is_no_table(data):
    with pytest.raises(UserError, match="no table with rows"):
        from_file(data, "a.csv" if b"|" not in data else "a.md", None)


def test_a_workbook_whose_index_points_outside_it_is_called_damaged():
    data = bytearray(workbook(Inn=DRINKS))
    data[-6:-2] = (2**31 - 1).to_bytes(4, "little")  # a zip's last record gives the offset of its index there
    with pytest.raises(UserError, match="damaged workbook"):
        from_file(bytes(data), "a.xlsx", None)
