"""A GM's own calendar as the three texts of its form: the months, the weekdays, and one day's date."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.calendars.model import SEASONS, Season
from bot.calendars.months import Custom
from bot.calendars.typed_dates import Day, Month, days_meant
from bot.errors import UserError
from bot.plain import fold, listed, one_line, quote

MAX_MONTHS, MAX_WEEKDAYS, MAX_MONTH_DAYS, MAX_NAME_LENGTH = 60, 30, 999, 24

_SEASONS: dict[str, Season] = {"fall": "autumn", **{season: season for season in SEASONS}}
_MONTH = re.compile(
    r"""
    (?: [-*•] | [0-9]+ [.)] )? \ ?                    # a list's mark
    (?P<name> .+? ) [ :,;(=–—-]+
    (?P<days> [0-9]{1,9} ) (?: \ ? days? )?
    [ :,;()–—-]* (?P<season> [^\W\d]* ) \)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A date goes into messages as it is, so its names have nothing that Discord reads as markup.
_NAME = re.compile(r"[^\W_][^\\*_~`|\[\]<>#@:/,;()]*")
_ERA = re.compile(r"(?P<date>.*[0-9]) ?(?P<era>[^\W\d_]{1,8})")


class Texts(NamedTuple):
    months: str
    weekdays: str
    date: str


def _name(typed: str, taken: list[str]) -> str:
    if not _NAME.fullmatch(typed) or not re.search(r"[^\W\d]", typed):
        raise UserError("A name has letters, and no marks but a hyphen or an apostrophe.")
    if len(typed) > MAX_NAME_LENGTH:
        raise UserError(f"Shorten the name to {MAX_NAME_LENGTH} characters.")
    if fold(typed) in map(fold, taken):
        raise UserError("That name comes twice.")
    return typed


def _month(line: str, before: list[Month]) -> Month:
    if not (found := _MONTH.fullmatch(line)):
        raise UserError("Give a name and its days, like `Thaw 30`.")
    if not 1 <= int(found["days"]) <= MAX_MONTH_DAYS:
        raise UserError(f"A month has from 1 to {MAX_MONTH_DAYS} days.")
    if found["season"] and fold(found["season"]) not in _SEASONS:
        raise UserError(f"A season is {listed(SEASONS, 'or')}.")
    name = _name(found["name"], [month.name for month in before])
    return Month(name, int(found["days"]), _SEASONS.get(fold(found["season"])))


def _months(text: str, faults: list[str]) -> tuple[Month, ...]:
    months: list[Month] = []
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        if not line:
            continue
        try:
            months.append(_month(line, months))
        except UserError as error:
            faults.append(f"Line {number}, {quote(line)}: {error}")
    if not (faults or 1 <= len(months) <= MAX_MONTHS):
        faults.append(f"Give from 1 to {MAX_MONTHS} months, one to a line.")
    return tuple(months)


def _weekdays(text: str, faults: list[str]) -> tuple[str, ...]:
    names: list[str] = []
    typed = [name for name in map(one_line, re.split("[,;\n]", text)) if name]
    for name in typed[0].split() if len(typed) == 1 else typed:
        try:
            names.append(_name(name, names))
        except UserError as error:
            faults.append(f"The weekday {quote(name)}: {error}")
    if len(names) > MAX_WEEKDAYS:
        faults.append(f"A week has at most {MAX_WEEKDAYS} days.")
    return tuple(names)


def _day(calendar: Custom, typed: str) -> tuple[Day, str]:
    """Read the date that sets the calendar going, and any era after its year. With none, it is the very first day."""
    if not typed:
        return Day(1, 0, 1), ""
    readings = [(typed, "")]
    if ending := _ERA.fullmatch(typed):
        readings.append((ending["date"], ending["era"]))
    for text, era in readings:
        # With no era at all, a last `AD` would be passed over, and so never become this calendar's.
        days = days_meant(fold(text), calendar.months, calendar.weekdays, era or "-")
        dates = {calendar.date_of(day, calendar.length, ahead=False): day for day in days}
        dates.pop(None, None)
        if len(dates) == 1:
            return dates.popitem()[1], era
    example = replace(calendar, year_zero=-1492 * calendar.length).written(0)
    raise UserError(
        f"Today's date, {quote(typed)}, is not one day of those months. Write it like `{example}`."
    )


@lru_cache(maxsize=256)
def read(texts: Texts, date: int) -> Custom:
    """Read the calendar in which `date` has the name that the texts give. A refusal names every wrong line."""
    faults: list[str] = []
    calendar = Custom(_months(texts.months, faults), _weekdays(texts.weekdays, faults))
    if faults:
        raise UserError("\n".join(["That calendar can't be read:", *(f"- {fault}" for fault in faults)]))
    day, era = _day(calendar, one_line(texts.date))
    counted = calendar.date_of(day, calendar.length, ahead=False)
    assert counted is not None
    calendar = replace(calendar, era=era, year_zero=date - counted)
    # Where no weekday is given, this year opened with the first.
    if day.weekday:
        return replace(calendar, first_weekday=calendar.weekdays.index(day.weekday) - date)
    return replace(calendar, first_weekday=-calendar.year_of(date).first_date)


def written(calendar: Custom, date: int) -> Texts:
    """Write the texts that read back as this calendar, with that date."""
    months = (f"{month.name} {month.days} {month.season or ''}".strip() for month in calendar.months)
    return Texts(
        "\n".join(months),
        ", ".join(calendar.weekdays),
        f"{calendar.weekday(date)} {calendar.written(date)}".strip(),
    )
