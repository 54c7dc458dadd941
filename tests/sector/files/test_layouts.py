import pytest

from bot.sector.files.reader import read_sector

BETA = "Beta 0102 C334655-7 Ni 702 A Im\n"


def read(text, names=None):
    return read_sector(text.encode(), names)


def test_a_row_that_changes_the_layout_is_told_with_the_other_reading():
    file = read(BETA + "Gamma 0103 C334655-7 Ni 702 N Im\n")
    assert (file.layout, file.systems[0].world.bases) == ("bases after the PBG", "NS")
    (other,) = file.other_readings
    assert [(each.name, each.world.zone) for each in other.systems] == [("Beta", "amber")]


def test_a_plain_file_is_offered_nothing():
    file = read("Alpha 0101 A788899-C N Ri A 703 Im G2 V\nBeta 0102 C334655-7 Ni 702 Im K1 V\n")
    assert (file.layout, file.other_readings) == ("Traveller Map's SEC", [])


@pytest.mark.parametrize("code", ["Va", "As", "Cs", "Da"])
def test_a_last_code_that_the_world_does_not_earn_is_its_allegiance(code):
    file = read(f"Alpha 0101 A788899-C Ri {code}\n")
    assert (file.systems[0].allegiance, file.systems[0].world.codes) == (code, "Ri")
    assert f"remarks Ri {code}" in file.other_readings[0].difference


def test_a_last_code_that_the_world_earns_is_offered_as_its_allegiance():
    file = read("Rock 0101 A200899-C Va\n")
    assert (file.systems[0].allegiance, file.systems[0].world.codes) == ("", "Va")
    assert [each.layout for each in file.other_readings] == ["allegiance last"]


def test_a_satellites_letter_is_no_star():
    (system,) = read("0101  Orvane  A766887-C  Ri  702  N  Im  A  G  F7 V\n").systems
    assert (system.extras["Stars"], system.extras["Satellite"]) == ("F7 V", "G")


def test_codes_that_are_named_apart_stay_apart():
    text = "Hex,Name,Allegiance\n0101,A,Kc\n0102,B,KC\n0103,C,KC\n0104,D,SO\n"
    assert [each.allegiance for each in read(text).systems] == ["KC", "KC", "KC", "SO"]
    apart = ["Kc", "KC", "KC", "SO"]
    assert [each.allegiance for each in read(text, {"Kc": "Kin", "KC": "Clients"}).systems] == apart
    assert [
        each.allegiance for each in read(f"# Alleg: Kc: Kin\n# Alleg: KC: Clients\n{text}").systems
    ] == apart


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (
            "A 0101 A788899-C Ri As\nB 0102 C334655-7 Ni Va\nC 0103 C334655-7 Ni As",
            ["Ri As", "Ni Va", "Ni As"],
        ),
        ("A 0101 A788899-C Ri Na\nB 0102 C334655-7 Ni", ["Ri Na"]),
        # Among allegiances, only the world that has no air may be meant as Vacuum.
        (
            "A 0101 A788899-C Ri Im\nB 0102 C200655-7 Ni Va\nC 0103 C334655-7 Im\nD 0104 C334655-7 Ni Va",
            ["Ni Va"],
        ),
    ],
)
def test_an_allegiance_that_may_be_a_trade_code_is_offered_as_one(text, codes):
    (other,) = read(text).other_readings
    assert [(each.world.codes, each.allegiance) for each in other.systems] == [(each, "") for each in codes]


@pytest.mark.parametrize(
    ("line", "taken", "offered"),
    [
        ("A 0101 A788899-C A", ("NS", "green"), ("", "amber")),
        ("A 0101 A788899-C  A 702 Im", ("NS", "green"), ("", "amber")),
        ("A 0101 A788899-C Ri A", ("", "amber"), ("NS", "green")),
    ],
)
def test_an_a_that_may_be_a_zone_or_bases_is_offered_as_the_other(line, taken, offered):
    file = read(line)
    (other,) = file.other_readings
    assert [(each.world.bases, each.world.zone) for each in (*file.systems, *other.systems)] == [
        taken,
        offered,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "A 0101 A788899-C  A                 702 Im",
        "A 0101 A788899-C A Ri\nB 0102 C334655-7 Ni A",
        "A 0101 A788899-C Ri R\nB 0102 C334655-7 Ni A",
    ],
)
def test_an_a_whose_place_shows_what_it_is_leaves_no_doubt(text):
    assert read(text).other_readings == []
