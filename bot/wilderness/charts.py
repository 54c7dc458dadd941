"""What the pictures of a week and of a region are drawn from. It holds only what their viewer may know."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.hexes import MAX_SIDE, Area, Hex
from bot.plain import counted
from bot.reply import Picture
from bot.wilderness import jobs, text, weather_text
from bot.wilderness.ground import COMPASS, MAP, Ground
from bot.wilderness.model import Region
from bot.wilderness.weather import Day, week_of

AROUND_THE_PARTY = 9, 5
AROUND_A_HEX = 17, 9
_SMALLEST = 7, 4
_NUMBERED = Area(0, 0, MAX_SIDE, MAX_SIDE)  # a picture of an imported map may run past these
_BLOCK = 3  # hexes; those in neighbouring blocks are of one patch
_COLUMNS_TO_A_ROW, _UNSHRUNK = 1.6, 11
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
    here: Hex | None  # the viewer's party's, or else where exploring left off
    parties: Mapping[Hex, str]  # with their labels
    gm_view: bool
    week: WeekChart | None = None
    goes_on: bool = True  # past its known hexes, as an imported map may not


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


def _span(area: Area) -> float:
    """How many hexes wide a landscape picture of this area is. The larger this is, the smaller each hex."""
    return max(area.width, _COLUMNS_TO_A_ROW * area.height, _UNSHRUNK)


def _patches(places: Iterable[Hex]) -> list[list[Hex]]:
    """Group hexes that lie near each other, the largest group first."""
    blocks = defaultdict[Hex, list[Hex]](list)
    for place in places:
        blocks[Hex(place.column // _BLOCK, place.row // _BLOCK)].append(place)
    patches = []
    while blocks:
        patch, waiting = list[Hex](), [next(iter(blocks))]
        for block in waiting:
            if block in blocks:
                patch += blocks.pop(block)
                waiting += Area(*block, *block).grown(1).hexes()
        patches.append(patch)
    return sorted(patches, key=len, reverse=True)


def main_area(hexes: Mapping[Hex, Ground], kept: Collection[Hex]) -> Area:
    """The area of the known ground, without any few far hexes that would shrink the rest. Those `kept` are in it."""
    main, *others = sorted(
        _patches(hexes), key=lambda patch: -sum(bool(hexes[each].reached) for each in patch)
    )
    for patch in others:
        is_near = _span(Area.around(main + patch)) <= 1.2 * _span(Area.around(main))
        if is_near or 4 * len(patch) >= len(main) > 1 or any(place in patch for place in kept):
            main += patch
    return Area.around(main)


def region_chart(
    region: Region, area: Area, hexes: Mapping[Hex, Ground], parties: Mapping[Hex, str], *, gm_view: bool
) -> RegionChart:
    """Make a chart of an area, with a margin where the land goes on."""
    goes_on, explored = region.land != "imported", sum(bool(each.reached) for each in hexes.values())
    if goes_on:
        area = area.grown(region.land == "walk")
        area = MAP.window(area.centre, max(area.width, _SMALLEST[0]), max(area.height, _SMALLEST[1]))
    here = region.hex or max(hexes.values(), key=lambda each: each.reached or 0).hex
    note = f"{counted(explored, 'hex', 'hexes')} explored"
    return RegionChart(
        region.name, note, area, hexes, here if explored else None, parties, gm_view, goes_on=goes_on
    )


def _around_here(chart: RegionChart) -> list[str]:
    if chart.here is None or chart.here not in chart.hexes:
        return []
    beside = [(way, chart.hexes.get(chart.here.step(number))) for number, way in enumerate(COMPASS, 1)]
    who = "The party" if chart.parties.get(chart.here) == "" else "Exploring has"
    return [
        f"{who} reached {chart.here}: {text.hex_in_brief(chart.hexes[chart.here])}.",
        *(f"{way}: {text.hex_in_brief(ground) or 'not yet entered'}." for way, ground in beside if ground),
    ]


def describe(chart: RegionChart) -> str:
    """The map in words, for those who can't see it."""
    shown = [ground for ground in chart.hexes.values() if chart.area.holds(ground.hex)]
    named = [text.hex_label(ground) for ground in shown if ground.name][:_DESCRIBED]
    numbered = chart.area.overlap(_NUMBERED)
    return " ".join(
        [
            f"A map of {chart.title}, {numbered}, with {counted(len(shown), 'known hex', 'known hexes')}.",
            *_around_here(chart),
            *(f"{names}: at {place}." for place, names in chart.parties.items() if names),
            *([chart.week.told] if chart.week else []),
            *([f"Named: {', '.join(named)}."] if named else []),
        ]
    )


def region_picture(chart: RegionChart) -> Picture:
    size = chart.area.width * chart.area.height
    return Picture(jobs.draw_region, chart, "region.png", describe(chart), size, "parchment")
