"""What the pictures of a week and of a region are drawn from. It holds only what their viewer may know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.hexes import Area, Hex
from bot.plain import counted
from bot.reply import Picture
from bot.wilderness import jobs, text, weather_text
from bot.wilderness.ground import COMPASS, MAP, Ground
from bot.wilderness.weather import Day, week_of

AROUND_THE_PARTY = 9, 5
_SMALLEST = 7, 4
_DESCRIBED = 12  # named hexes, in a picture's description


@dataclass(frozen=True)
class DayShown:
    """A day's weather, for a picture.

    It lacks the day's shifts and throws, from which the days ahead could be worked out.
    """

    fall: str
    fog: bool
    words: str
    amount: str  # such as "showers"
    low: int  # °C
    high: int


@dataclass(frozen=True)
class WeekChart:
    title: str
    names: dict[int, str]  # the date of each day's number
    days: dict[int, DayShown]
    today: int | None
    gm_view: bool
    told: str  # the days in words, for those who can't see them


@dataclass(frozen=True)
class RegionChart:
    title: str
    note: str
    area: Area
    hexes: Mapping[Hex, Ground]  # with those just outside the area, where its rivers go
    here: Hex  # the viewer's party's, or else where exploring left off
    parties: Mapping[Hex, str]  # with their labels
    gm_view: bool
    week: WeekChart | None = None


def week_chart(
    title: str,
    days: Sequence[Day],
    today: int | None,
    name: Callable[[int], str] = "Day {}".format,
    *,
    gm_view: bool = False,
) -> WeekChart:
    shown = {
        day.number: DayShown(day.fall, day.fog, day.words, weather_text.amount(day), day.low, day.high)
        for day in days
    }
    names = {number: name(number) for number in week_of(days[0].number)}
    told = (
        f"{names[day.number]}: {weather_text.conditions(day)}, {weather_text.degrees(day)}." for day in days
    )
    return WeekChart(title, names, shown, today, gm_view, " ".join(told))


def week_picture(chart: WeekChart) -> Picture:
    return Picture(jobs.draw_week, chart, "weather.png", f"{chart.title}. {chart.told}")


def whole_chart(
    title: str, hexes: Mapping[Hex, Ground], here: Hex, parties: Mapping[Hex, str], *, gm_view: bool
) -> RegionChart:
    """Make a chart that shows all of these hexes, with a margin."""
    around = Area.around(hexes).grown(1)
    area = MAP.window(around.centre, max(around.width, _SMALLEST[0]), max(around.height, _SMALLEST[1]))
    explored = counted(sum(bool(each.reached) for each in hexes.values()), "hex", "hexes")
    return RegionChart(title, f"{explored} explored", area, hexes, here, parties, gm_view)


def describe(chart: RegionChart) -> str:
    """The map in words, for those who can't see it."""
    shown = [ground for ground in chart.hexes.values() if chart.area.holds(ground.hex)]
    beside = [(way, chart.hexes.get(chart.here.step(number))) for number, way in enumerate(COMPASS, 1)]
    named = [text.hex_label(ground) for ground in shown if ground.name][:_DESCRIBED]
    return " ".join(
        [
            f"A map of {chart.title}, {chart.area}, with {counted(len(shown), 'known hex', 'known hexes')}.",
            f"{'The party' if chart.parties.get(chart.here) == '' else 'Exploring has'} reached {chart.here}: "
            f"{text.hex_in_brief(chart.hexes[chart.here])}.",
            *(
                f"{way}: {text.hex_in_brief(ground) or 'not yet entered'}."
                for way, ground in beside
                if ground
            ),
            *(f"{names}: at {place}." for place, names in chart.parties.items() if names),
            *([chart.week.told] if chart.week else []),
            *([f"Named: {', '.join(named)}."] if named else []),
        ]
    )


def region_picture(chart: RegionChart) -> Picture:
    size = chart.area.width * chart.area.height
    return Picture(jobs.draw_region, chart, "region.png", describe(chart), size, "parchment")
