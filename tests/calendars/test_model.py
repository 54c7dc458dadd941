import datetime

import pytest

from bot.calendars import custom_form
from bot.calendars.custom_form import Texts
from bot.calendars.months import Gregorian
from bot.calendars.numbered import Days, Imperial, Stardate
from bot.errors import UserError

MONTHS = "Frost 30 winter\nMidwinter 1\nThaw 30 spring\nHigh Sun 31 summer\nSun 29\nLeaf-fall 30 fall"
OWN = custom_form.read(Texts(MONTHS, "Moonday, Starday, Sunday", "Starday 3 Thaw 1492 DR"), 100)
GREGORIAN = Gregorian()
TODAY = GREGORIAN.read("2026-12-29", 1)


@pytest.mark.parametrize(
    "calendar", [Days(), Imperial(), Stardate(), GREGORIAN, OWN], ids=lambda each: each.name
)
def test_every_day_of_four_years_is_written_and_read_back(calendar):
    for date in range(1, 4 * 366):
        written = calendar.written(date)
        assert calendar.read(written, 1) == calendar.read(f"{calendar.weekday(date)} {written}", 1) == date
        assert calendar.read(calendar.briefly(date), date - 1, ahead=True) == date


@pytest.mark.parametrize("start", [(1, 1, 1), (1897, 1, 1), (1998, 1, 1), (2026, 1, 1), (9995, 12, 1)])
def test_gregorian_agrees_with_datetime(start):
    first = datetime.date(*start)
    first_date = GREGORIAN.read(first.isoformat(), 1)
    seasons = ["winter"] * 2 + ["spring"] * 3 + ["summer"] * 3 + ["autumn"] * 3 + ["winter"]
    for passed in range(4 * 366):
        day, date = first + datetime.timedelta(passed), first_date + passed
        assert GREGORIAN.written(date) == f"{day.day} {day:%B} {day.year}"
        assert (GREGORIAN.weekday(date), GREGORIAN.season(date)) == (f"{day:%A}", seasons[day.month - 1])


@pytest.mark.parametrize(
    ("calendar", "typed", "written"),
    [
        (Imperial(), "1105-120", "120-1105"),
        (Imperial(), "120 / 1107", "120-1107"),
        (Imperial(), "120-130", "120-130"),  # as released: its own order wins
        (Stardate(), "2654-110", "2654.110"),
        (Days(), "Day 1,200", "Day 1200"),
        *(
            (GREGORIAN, typed, "29 December 2026")
            for typed in (
                *(
                    "2026-12-29",
                    "29/12/2026",
                    "12/29/2026",
                    "29.12.2026",
                    "29-Dec-2026",
                    "2026-363",
                    "2026 Dec 29",
                ),
                *(
                    "December 29th, 2026",
                    "Tue, 29 Dec. 2026",
                    "the 29th of december",
                    "29 December 2026 AD",
                    "12/29",
                ),
            )
        ),
        (GREGORIAN, "4/4/1920", "4 April 1920"),
        *(
            (OWN, typed, "3 Thaw 1492 DR")
            for typed in ("3 Thaw 1492", "Thaw 3rd", "thaw 3, 1492", "1492-3-3", "3 tha")
        ),
        (OWN, "1493-032", "1 Thaw 1493 DR"),
        (OWN, "Midwinter", "Midwinter 1492 DR"),
        (OWN, "midwinter 1500", "Midwinter 1500 DR"),
        (OWN, "2 high sun", "2 High Sun 1492 DR"),
        (OWN, "2 Sun -5", "2 Sun -5 DR"),
        (OWN, "30 leaf-fall", "30 Leaf-fall 1492 DR"),
    ],
)
def test_dates_as_people_write_them(calendar, typed, written):
    assert calendar.written(calendar.read(typed, 100 if calendar is OWN else TODAY)) == written


@pytest.mark.parametrize(
    ("calendar", "typed", "says"),
    [
        (GREGORIAN, "03/04/2026", "could be `4 March 2026` or `3 April 2026`"),
        (GREGORIAN, "29 February 2026", "February has 28 days"),
        (GREGORIAN, "Monday 29 December 2026", "Check that it is a Monday"),
        (GREGORIAN, "29/12/26", "Write it like"),
        (GREGORIAN, "15 March 44 BC", "Write it like"),
        (GREGORIAN, "March 2026", "March has 31 days"),
        (OWN, "3 Flood 1492", "Its months are Frost, Midwinter"),
    ],
)
def test_a_date_that_is_no_day_or_two_is_refused(calendar, typed, says):
    with pytest.raises(UserError, match=says):
        calendar.read(typed, 100 if calendar is OWN else TODAY)


def test_a_date_with_no_year_can_be_the_next_to_come():
    assert GREGORIAN.written(GREGORIAN.read("29 Feb", TODAY, ahead=True)) == "29 February 2028"


def test_a_custom_calendars_seasons_and_weekdays():
    seasons = {
        name: OWN.season(OWN.read(name, 100)) for name in ("Midwinter", "1 Thaw", "29 Sun", "1 Leaf-fall")
    }
    assert list(seasons.values()) == ["winter", "spring", "summer", "autumn"]
    assert [OWN.weekday(date) for date in (99, 100, 101, 102)] == ["Moonday", "Starday", "Sunday", "Moonday"]
    plain = custom_form.read(Texts("One 20\nTwo 20", "", ""), 1)
    assert [plain.season(date) for date in (10, 11, 21, 31)] == ["spring", "summer", "autumn", "winter"]


@pytest.mark.parametrize(
    "line", ["Thaw: 30, spring", "1. Thaw (30 days) Spring", "- Thaw\t30\tspring", "Thaw - 30 (spring)"]
)
def test_a_months_line_as_people_type_it(line):
    assert custom_form.read(Texts(line, "", ""), 1).months == (("Thaw", 30, "spring"),)


def test_a_calendar_is_written_and_read_back():
    again = custom_form.read(custom_form.written(OWN, 1), 1)
    assert [(again.weekday(date), again.written(date)) for date in range(-200, 200)] == [
        (OWN.weekday(date), OWN.written(date)) for date in range(-200, 200)
    ]
