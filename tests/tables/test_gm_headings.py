"""What a GM put in a column of their own stays there, however the row was written."""

import pytest

from bot.play.core.table_results import KeptTableRoll
from bot.tables.gm_headings import gm_columns
from tests.samples.table_files import read, workbook
from tests.samples.tables import result

MARKDOWN = "| d2 | {} |\n|-|-|-|\n| 1 | Ford | Ford |\n| 2 | {} |\n"
LONG_ROWS = {
    "bar.md": (MARKDOWN.format("Place | GM", "Mill | pond | zzfalse"), 4),
    "first.md": (MARKDOWN.format("GM | Place", "zzfalse | zzmore | Mill"), 4),
    "empty-last.md": (MARKDOWN.format("GM | Place", "zzfalse | zzmore | "), 4),
    "typed.txt": ("d2 | Place | GM\n1 | Ford | true\n2 | Mill | zzfalse | zzmore", 3),
    "typed-first.txt": ("d2 | GM | Place\n1 | true | Ford\n2 | zzfalse | zzmore | Mill", 3),
    "no-numbers.txt": ("Place | GM\nFord | true\nMill | zzfalse | zzmore", 3),
    "comma.csv": ("d2,Rumour,GM\n1,Ford,true\n2,Fire, they say,zzfalse", 3),
    "first.csv": ("d2,GM,Rumour\n1,true,Ford\n2,zzfalse, zzmore,Fire", 3),
    "titled.csv": ("T\nd2,Rumour,GM\n1,Ford,true\n2,Fire, they say,zzfalse", 4),
    "no-numbers.csv": ("Rumour,GM\nFord,true\nFire, they say,zzfalse", 3),
    "tabs.tsv": ("d2\tRumour\tGM\n1\tFord\ttrue\n2\tFire\tzzfalse\tzzmore", 3),
    "book.xlsx": (
        workbook(T=[["d2", "Rumour", "GM"], [1, "Ford", "true"], [2, "Fire", "zzfalse", "zzmore"]]),
        3,
    ),
}


async def all_that_players_get(player):
    rolled = await player("/table roll table:T rolls:2")
    seen = [rolled, await rolled.click("Show rolls"), await player("/table show table:T")]
    exported = await (await player("/table export table:T")).drawn()
    return "".join(each.text for each in seen) + exported.decode()


@pytest.mark.parametrize("name", LONG_ROWS)
async def test_a_row_with_a_cell_too_many_is_told_and_leaks_nothing(table, gm, player, name):
    data, line = LONG_ROWS[name]
    saved = await gm(f"/table import file:{table.file(name, data)} name:T")
    assert f"More cells than headings: line {line}." in saved
    await gm("/table set name:T public:True")
    assert "zz" not in await all_that_players_get(player)
    assert "zzfalse" in await (await gm("/table roll table:T rolls:2")).click("GM view")


async def test_a_long_entry_is_told(gm, player):
    saved = await gm("/table set name:T public:True entries:d1 | Place | GM; 1 | Mill | zzfalse | zzmore")
    assert "entry 2" in saved
    assert result(await player("/table roll table:T")) == "Mill"


@pytest.mark.parametrize("entries", ["GM | Place; 1. zzfalse | Mill", "d1 | Place | GM; Mill | zzfalse"])
async def test_headings_that_are_one_off_from_the_rows(gm, player, entries):
    await gm(f"/table set name:T public:True entries:{entries}")
    assert result(await player("/table roll table:T")) == "Mill"


def test_the_bar_in_a_link_parts_no_cells():
    row = (2, 2, "[[Mill|the mill]]", "false")
    assert read(MARKDOWN.format("Place | GM", "[[Mill|the mill]] | false"))[0][2][1] == row
    assert read("d2 | Place | GM\n1 | Ford | true\n2 | [[Mill|the mill]] | false")[0][2][1] == row


def test_a_table_on_its_side_keeps_its_gms_row():
    text = "| d2 | 1 | 2 |\n|-|-|-|\n| Place | Ford | Mill |\n| GM | true | false | more |"
    assert read(text)[0][2] == [(1, 1, "Ford", "true"), (2, 2, "Mill", "false")]


def test_a_saved_column_with_no_heading_goes_with_the_gms():
    assert gm_columns(["", "Place", "GM", "", "Weather", ""]) == [2, 3]


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "GM notes (secret)",
            "GM (true?)",
            "GM 2",
            "GM2",
            "gm_notes",
            "G.M.",
            "Notes for the GM",
            "Truth (GM)",
        ),
        *("DM notes", "DM only", "Referee", "Referee’s notes", "Game Master", "Secret", "Motive (secret)"),
    ],
)
async def test_a_heading_that_is_plainly_the_gms(table, gm, player, heading):
    file = table.file("T.csv", f"T,public\nd2,Place,{heading}\n1,Ford,true\n2,Mill,zzfalse")
    assert "is for GMs alone" in await gm(f"/table import file:{file}")
    assert "zz" not in await all_that_players_get(player)


@pytest.mark.parametrize(
    ("heading", "is_doubtful"),
    [
        ("DM", True),
        ("Secret door", True),
        ("True?", True),
        ("Purchase DMs", False),
        ("Sale DMs", False),
        ("Gmina", False),
    ],
)
async def test_any_other_heading_is_public_and_a_doubt_is_told(gm, player, heading, is_doubtful):
    saved = await gm(f"/table set name:T public:True entries:d1 | Good | {heading}; 1 | Ore | seen")
    assert (f"Players can see “{heading}”" in saved, "head it `GM`" in saved.text) == (
        is_doubtful,
        is_doubtful,
    )
    assert "seen" in await player("/table roll table:T")


async def test_a_table_of_secrets_can_still_be_posted(gm):
    assert "Players can see “Secret”" in await gm("/table set name:T entries:d1 | Secret; 1 | A twin")
    assert result(await (await gm("/table roll table:T")).click("Post")) == "A twin"


def test_a_result_that_was_kept_with_all_its_columns_is_cut():
    assert KeptTableRoll("Place: Mill · DM notes: false", "", "").public == "Place: Mill"
