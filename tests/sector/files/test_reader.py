import csv
import io

import pytest

from bot.decoding import decode
from bot.errors import UserError
from bot.sector.files.headerless import pasted
from bot.sector.files.reader import read_sector
from tests.rigs.table import CASES
from tests.samples.sector_files import FILES, case, summary


def expected(name):
    rows = csv.reader(io.StringIO(case("expected.tsv").decode()), delimiter="\t")
    return [row[1:7] for row in rows if row[0] == name]


def through_a_spreadsheet(text, delimiter, quoting=csv.QUOTE_MINIMAL):
    """Rows padded to one width, quoted where needed, and numbers without their leading zeros."""
    rows = list(csv.reader(text.splitlines(), delimiter="\t" if "\t" in text else ";"))
    width, out = max(map(len, rows)), io.StringIO()
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows(
        [str(int(cell)) if cell.isdigit() else cell for cell in row] + [""] * (width - len(row))
        for row in rows
    )
    return out.getvalue()


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_file_as_it_came_and_as_windows_saves_it(name, encoding, newline):
    data = newline.join(decode(case(name)).text.splitlines()).encode(encoding) if encoding else case(name)
    file = read_sector(data)
    assert list(map(summary, file.systems)) == expected(name)
    assert [line for line, _ in file.skipped] == ([5] if name == "column.sec" else [])


@pytest.mark.parametrize("name", ["tab.tab", "spreadsheet.csv"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_each_table_as_a_spreadsheet_saves_it(name, delimiter, quoting):
    file = read_sector(through_a_spreadsheet(decode(case(name)).text, delimiter, quoting).encode("utf-16"))
    assert list(map(summary, file.systems)) == expected(name)
    assert not file.skipped


def legacy(letter, allegiance="Va", heading=""):
    line = f"Port          0101 A766887-C  {letter} Ri              702 {allegiance}"
    return read_sector(f"{heading}\n{line}".encode()).systems[0].world


@pytest.mark.parametrize("letter", "A2BNDFGHJKLPYZSWXCM ")
def test_legacy_base_letters(letter):
    world = legacy(letter)
    assert (world.naval, world.scout, world.pirate) == (
        letter in "A2BNDFGHJKLPYZ",
        letter in "A2BSWX",
        letter == "C",
    )


@pytest.mark.parametrize(
    ("allegiance", "heading", "bases"),
    [
        ("Na", "", ["SC", "C"]),
        ("Im", "", ["SC", "C"]),
        ("Va", "", ["K", "K"]),
        ("NaHu", "", ["K", "K"]),
        ("Va", "# Made with Cepheus Engine", ["SC", "C"]),
        ("Va", "# Subsector C: Cepheus", ["K", "K"]),
    ],
)
def test_g_and_p_are_pirates_unless_the_file_is_traveller_maps(allegiance, heading, bases):
    assert [legacy(letter, allegiance, heading).bases for letter in "GP"] == bases


GENERATORS = CASES / "generators"

GENERATED = list(csv.DictReader((GENERATORS / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("name", sorted({row["file"] for row in GENERATED if row["hex"]}))
def test_other_generators_files(name):
    file, yes = read_sector((GENERATORS / name).read_bytes()), {True: "yes", False: "no"}
    read = {str(system.hex): [*summary(system), yes[system.world.pirate]] for system in file.systems}
    for row in (row for row in GENERATED if row["file"] == name):
        row = row | {"zone": row["zone"].replace("green", "")}
        assert read[row["hex"]] == [
            row[key] for key in ("hex", "name", "uwp", "naval", "scout", "zone", "pirate")
        ]
    assert not file.skipped
    assert not [code for system in file.systems for code in system.world.trade_codes if len(code) != 2]


def test_what_is_not_understood_is_told_and_kept_apart():
    file = read_sector(b"Aa            0101 A766887-C  N Ri 47 Q        702 Im")
    assert (file.systems[0].world.trade_codes, file.not_understood) == (["Ri"], [(1, "“47 Q”")])


def test_bad_rows_are_listed_by_line_and_cause_and_the_rest_are_read():
    file = read_sector(
        b'Name,Hex,UWP,Links\nA,0101,A788899-A,Nowhere\nB,x,,\nC,0102,A78,\n"D,0103,,\nE,0104,,A\nF,0105,,,,more\n'
    )
    assert [system.name for system in file.systems] == ["A", "E"]
    causes = ["not in the file", "not a hex", "not a UWP", "quotation mark", "more fields"]
    assert [line for line, _ in file.skipped] == [2, 3, 4, 5, 7]
    assert all(cause in said for cause, (_, said) in zip(causes, file.skipped, strict=True))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (case("empty.tab"), "no worlds"),
        (b"", "no worlds"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04", "workbook"),
        ((CASES / "generators/worlds.json").read_bytes(), "is JSON"),
        (b"\0\1\2", "not text"),
        (b"Name,Hex\n" + b"A,0101\n" * 11_000, "10,000 rows"),
        (b"x" * 4_000_000, "no worlds"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_sector(data)


@pytest.mark.parametrize("name", FILES[:3])
@pytest.mark.parametrize("collapsed", [False, True])
def test_any_line_can_be_pasted(name, collapsed):
    lines = decode(case(name)).text.splitlines()
    for row in expected(name):
        line = next(line for line in lines if row[0] in line and "$" not in line)
        if "?" not in row[2]:
            assert summary(pasted(" ".join(line.split()) if collapsed else line)) == row


@pytest.mark.parametrize(
    ("line", "name", "bases", "zone"),
    [
        ("0101 Aa  C430698-9 De Ri { 0 } (F33+2) [446A] - N    724 12 Na K4 V", "Aa", "N", "green"),
        ("Aa    0101 C430698-9    Ga Ni / Tp A     522 As", "Aa", "", "green"),
        ("Spin    A    0101    Aa    C430698-9    NS    De Ni    A    613", "Aa", "NS", "amber"),
        ("Aa    0101 C430698-9  S Hi In   R      Na G2 V", "Aa", "S", "red"),
        ("Aa    0101 C430698-9  S Hi In         R456Im", "Aa", "S", "red"),
        ("0101 Station 2001 C430698-9 Ni - S - 724", "Station 2001", "S", "green"),
        ("Aa,101,C430698-9,NS,Amber", "Aa", "NS", "amber"),
    ],
)
def test_lines_that_mislead(line, name, bases, zone):
    system = pasted(line)
    assert (str(system.hex), system.name, system.world.bases, system.world.zone) == (
        "0101",
        name,
        bases,
        zone,
    )


def test_no_legacy_row_is_lost_silently():
    file = read_sector(
        b"# Subsector C: Cepheus\nAb 0102 B657443 8 Ni 522 As\n$pace 0103 B657443-8 G Ni 522 As\n$0101 0103"
    )
    assert [(system.name, system.world.bases) for system in file.systems] == [("$pace", "K")]
    assert [line for line, _ in file.skipped] == [2]


def test_no_cell_of_a_spreadsheet_is_lost_or_misread():
    file = read_sector(
        b"Name,Hex,Comments,Trade Codes,Bases,\n# a, 0505\n#1,0101,Nice place,Ri Cs,No,stray\nB,0102,,,TAS,"
    )
    system, other = file.systems
    assert (system.name, system.world.codes, system.world.bases, system.capital) == ("#1", "Ri Cs", "", True)
    assert set(system.extras.values()) == {"Nice place", "stray"}
    assert (other.world.bases, file.not_understood[-1]) == ("", (4, "“base TAS”"))


@pytest.mark.parametrize(
    "typed", ["1010", "１０１０", "1010.0", "1,010", "1.010", "1 010", "'1010", '="1010"']
)
def test_a_hex_as_spreadsheets_and_keyboards_leave_it(typed):
    (system,) = read_sector(f"Name\tHex\tBases\nAa\t{typed}\tｎｓ".encode()).systems
    assert (str(system.hex), system.world.bases) == ("1010", "NS")


@pytest.mark.parametrize("name", ["τCeti", "Δ7", "Ka™", "Nova☠", "Crémant"])
def test_one_odd_letter_in_utf_8_is_read_as_it_is(name):
    assert read_sector(f"Name,Hex,UWP\n{name},0101,A788899-A\n".encode()).systems[0].name == name


@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        ("Aa 0101 A766887-C Ri  702 N Im A", lambda text: text.replace(" ", "\xa0")),
        ("Name,Links\nTroy,War", "```\n{}\n```".format),
        ("Name,Hex,PBG\nAa,0101,702", lambda text: text + ".0"),
    ],
)
def test_what_a_browser_a_chat_or_a_spreadsheet_adds(text, saved_as):
    assert read_sector(saved_as(text).encode()).systems == read_sector(text.encode()).systems


def reading(system):
    """All that was read after the UWP, less what is blank."""
    world = system.world
    own = {"bases": world.bases, "codes": world.codes, "zone": world.zone, "pbg": world.pbg}
    return {key: value for key, value in (own | system.extras).items() if value and value != "green"}


def first_of(*tails):
    lines = [f"World        010{row} A766887-C{tail}" for row, tail in enumerate(tails, 1)]
    return reading(read_sector("\n".join(lines).encode()).systems[0])


ODD = "Not understood"


@pytest.mark.parametrize(
    ("tails", "read"),
    [
        (["    Ri   702 12 Im G2 V"], {"pbg": "702", "W": "12", "Allegiance": "Im", "Stars": "G2 V"}),
        (["    Ri   702 G2 V M1 D"], {"pbg": "702", "Stars": "G2 V M1 D"}),
        (
            ["    Ri   702 Im G2 V spy ring"],
            {"pbg": "702", "Allegiance": "Im", "Stars": "G2 V", ODD: "spy ring"},
        ),
        (["    Ri   702 Imperium"], {"pbg": "702", ODD: "Imperium"}),
        (["    Ri   702 A Im", "    Ni   314 R Im"], {"pbg": "702", "zone": "amber", "Allegiance": "Im"}),
        (
            ["    Ri   702 A Im", "    Ni   314 S Im"],
            {"pbg": "702", "bases": "NS", "Base": "A", "Allegiance": "Im"},
        ),
        (["    Ri   702 N ImDd R"], {"pbg": "702", "bases": "N", "zone": "red", "Allegiance": "ImDd"}),
        (["    Ri    R    702 Im"], {"pbg": "702", "zone": "red", "Allegiance": "Im"}),
        (["    Ri   A Im G2 V"], {"zone": "amber", "Allegiance": "Im", "Stars": "G2 V"}),
        (["    Ri    G", "    Ni  A G"], {"pbg": "??1"}),
        (["    Ri    G", "    Ni"], {"pbg": "??1"}),
        (["    Ri   Na", "    Ni   Im"], {"Allegiance": "Na"}),
        (["    Ri   Na"], {"Allegiance": "Na"}),
        (["    Ri   Im A G", "         Na"], {"Allegiance": "Im", "zone": "amber", "pbg": "??1"}),
        (["    Ri   Na   G", "    Ni   Zh"], {"Allegiance": "Na", "pbg": "??1"}),
        (["    Ri  R Na", "    Ni    Im"], {"Allegiance": "Na", "zone": "red"}),
        (["    Ri Va", "    Ni Na"], {"Allegiance": "Va"}),
        (["    Ri Va", "    Ni Na", "    Ag"], {"Allegiance": "Va"}),
        (["    Ri Na", "    Ni Im", "    Ag"], {"Allegiance": "Na"}),
        (["  RI   702"], {"pbg": "702"}),
        (["\tN\tG\tRi"], {"bases": "N", "pbg": "??1"}),
        ([" F .SG.P Ri"], {"bases": "SC", "pbg": "??1", ODD: "F"}),
        (["   NRTI  Ri", "    STP  Ni"], {"bases": "N", ODD: "base R T I"}),
        (["  N         G  Ri"], {"bases": "N", "pbg": "??1"}),
        (["\tRI\tRi", "\tNST\tNI"], {ODD: "base R I"}),
        ([" Tz .S... AZ\tRi"], {"bases": "S", "zone": "amber", ODD: "Tz"}),
        ([" G  Ri    A", *[" G  Ni    S"] * 4], {"bases": "NS", "pbg": "??1"}),
        (["   SG  Ri A    [1]"], {"bases": "S", "pbg": "??1", "zone": "amber", ODD: "[1]"}),
        (["    Ri   702 Trap"], {"pbg": "702", ODD: "Trap"}),
        (["    Ri (Duke lies) [SPY BASE]"], {ODD: "(Duke lies) [SPY BASE]"}),
        (["    Ri Pirate base, Amber zone"], {"bases": "C", "zone": "amber"}),
        (["    Ri red sun, no naval base"], {ODD: "red sun, no naval base"}),
    ],
)
def test_lines_in_other_generators_ways(tails, read):
    assert first_of(*tails) == {"codes": "Ri"} | read


@pytest.mark.parametrize(
    ("uwp", "read"),
    [
        ("C433600-8", {"codes": "Po Na"}),  # atmosphere and water of 3 or less, population 6 or more
        ("C4O3600-8", {"codes": "Po Na"}),  # a stray O is 0
        ("C443600-8", {"codes": "Po", "Allegiance": "Na"}),
        ("C433500-8", {"codes": "Po", "Allegiance": "Na"}),
    ],
)
def test_a_last_na_is_a_trade_code_only_on_a_world_that_earns_it(uwp, read):
    (system,) = read_sector(f"Dust  0101 {uwp}    Po Na".encode()).systems
    assert reading(system) == read


def test_one_slip_does_not_make_a_files_bases_spread():
    lines = [
        f"W  01{row:02} A766887-C  {bases} Ri  702 Va" for row, bases in enumerate(["G", "SG", *"N" * 9], 1)
    ]
    file = read_sector("\n".join(lines).encode())
    assert (file.systems[0].world.bases, file.notes) == ("K", [])


@pytest.mark.parametrize(
    ("columns", "rows", "read"),
    [
        ("Bases", ["G", "NSG"], {"pbg": "??1"}),
        ("Bases,PBG,Gas giant", ["SG,702,yes"], {"bases": "S", "pbg": "702"}),
        ("PBG,Gas giant", ["700,yes"], {"pbg": "700", "Gas giants": "yes"}),
        ("Bases", ["N Co"], {"bases": "N", ODD: "base Co"}),
        ("Bases", ["no naval base"], {ODD: "base no naval base"}),
        ("Bases", ["Ns"], {"bases": "NS"}),
        ("Naval base,Scout base", ["N,", "Y,"], {}),
        ("Naval base,Scout base", ["N,", ",S"], {"bases": "N"}),
        ("Bases,Pirate base", ["Naval,yes"], {"bases": "NC"}),
        ("Bases,Allegiance", ["P,None"], {"bases": "C", "Allegiance": "None"}),
        ("Zone,PBG", ["Yellow,N/A"], {"zone": "amber", ODD: "PBG N/A"}),
        ("Zone", ["Interdicted"], {ODD: "zone Interdicted"}),
        ("Atmosphere,Population", ["Thick,Billions"], {"Atmosphere": "Thick", "Population": "Billions"}),
        ("Comments", ["An assassin lives here", ""], {"Comments": "An assassin lives here"}),
        ("Comments", ["Ag the duke is a traitor", "Ri", "Ni"], {"codes": "Ag", ODD: "the duke is a traitor"}),
        (
            "Remarks",
            ["(Ael Yael) (Seat of the rebels)"],
            {"codes": "(Ael Yael)", ODD: "(Seat of the rebels)"},
        ),
        ("Remarks", ["Ag Chir? Zz"], {"codes": "Ag Chir? Zz"}),
    ],
)
def test_tables_in_other_generators_ways(columns, rows, read):
    lines = [f"Hex,Name,{columns}", *(f"010{row},Aa,{cells}" for row, cells in enumerate(rows, 1))]
    system = read_sector("\n".join(lines).encode()).systems[0]
    assert (reading(system), system.world.uwp) == (read, "")


@pytest.mark.parametrize("text", ["Hex,Name,Code\n0101,Aa,A766887-7", "Aa 0101 A766887-07 Ri"])
def test_a_uwp_under_any_heading_or_with_a_padded_tech_level(text):
    assert read_sector(text.encode()).systems[0].world.uwp == "A766887-7"


@pytest.mark.parametrize("bad", ["Aa 0101 A766887 C Ri", "0101 Aa A76687-C Ri"])
def test_a_bad_first_row_is_no_heading(bad):
    file = read_sector(f"The Reach, 1105\n{bad}\nBb 0102 A766887-C Ri".encode())
    assert [line for line, _ in file.skipped] == [2]


@pytest.mark.parametrize(("hexes", "first"), [("0000 0003 0810", "0101"), ("0000 0203 0810", "0203")])
def test_one_zero_in_a_full_map_is_a_slip_and_two_are_its_numbering(hexes, first):
    file = read_sector(("Hex,Name\n" + "".join(f"{place},Aa\n" for place in hexes.split())).encode())
    assert str(file.systems[0].hex) == first
