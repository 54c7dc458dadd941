"""Draws a week of weather: by itself, or as a strip under a region's map."""

import itertools

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted, text_width, wrapped
from bot.drawing.palette import AMBER, BLUE, FAINT, GRID, INK, PANEL, VIOLET
from bot.drawing.parts import Symbol, title_bar
from bot.drawing.shapes import Xy, moved, polar, regular, star
from bot.wilderness.charts import DayShown, WeekChart
from bot.wilderness.text import capitalised
from bot.wilderness.weather import fahrenheit

STRIP = 116  # its height
_WIDTH, _HEIGHT, _ONE_DAY_HIGH, _COLUMN = 1100, 600, 364, 154
_BARS = 362, 534  # from the week's highest temperature to its lowest
_CLOUD = "#9aa9c8"


def _sun(canvas: Canvas, at: Xy, size: float) -> None:
    canvas.dot(at, size * 0.55, AMBER)
    for turn in range(0, 360, 45):
        canvas.stroke(at, (polar(size * 0.75, turn), polar(size, turn)), AMBER, size / 8)


def _drop(canvas: Canvas, at: Xy, size: float) -> None:
    canvas.stroke(at, (polar(size, 20), polar(size, 200)), BLUE, size / 2)


def _flake(canvas: Canvas, at: Xy, size: float) -> None:
    for tip in regular(6, size)[:3]:
        canvas.stroke(at, (tip, (-tip[0], -tip[1])), INK, size / 4)


def _fog(canvas: Canvas, at: Xy, size: float) -> None:
    for row in (-1, 0, 1):
        shift, y = size * (0.15 if row else -0.15), row * size * 0.2
        canvas.stroke(at, ((shift - size * 0.85, y), (shift + size * 0.85, y)), FAINT, size / 13)


_FALLS: dict[str, tuple[Symbol, ...]] = {"rain": (_drop,), "sleet": (_drop, _flake), "snow": (_flake,)}
_DROPS = {"trace": 1, "showers": 2, "": 3, "steady": 3, "heavy": 5}


def _sky(canvas: Canvas, at: Xy, day: DayShown, size: float) -> None:
    if day.words:  # which could be anything
        canvas.fill(at, star(size * 0.85), VIOLET)
    elif day.fall in _FALLS:
        for x, y, radius in ((-0.6, -0.14, 0.41), (-0.05, -0.45, 0.57), (0.57, -0.16, 0.43)):
            canvas.dot(moved(at, (x * size, y * size)), radius * size, _CLOUD)
        canvas.stroke(at, ((-0.6 * size, 0), (0.57 * size, 0)), _CLOUD, 0.54 * size)
        drops = _DROPS[day.amount]
        gap = min(0.6, 1.7 / max(drops - 1, 1)) * size
        for index, symbol in zip(range(drops), itertools.cycle(_FALLS[day.fall])):
            symbol(
                canvas, moved(at, (gap * (index - (drops - 1) / 2), 0.73 * size)), min(size / 4, 0.46 * gap)
            )
    else:
        _sun(canvas, at, size)


def _falling(day: DayShown) -> str:
    forms = {"showers": f"{day.fall} showers", "trace": f"trace of {day.fall}"}
    return forms.get(day.amount, f"{day.amount} {day.fall}".strip())


def _in_brief(day: DayShown) -> str:
    return day.words or (f"{_falling(day)}, fog" if day.fog else _falling(day))


def _range(low: int, high: int, unit: str) -> str:
    return f"{low} to {high} {unit}" if low != high else f"{low} {unit}"


def _name(week: WeekChart, number: int) -> str:
    return "Today" if number == week.today else week.names[number]


def strip(canvas: Canvas, week: WeekChart, top: float) -> None:
    """Draw a week as a strip across the canvas. A day that the viewer doesn't know is left blank."""
    column = canvas.width / len(week.names)
    canvas.box(0, top, canvas.width, top + STRIP, PANEL)
    for index, number in enumerate(week.names):
        x, day = (index + 0.5) * column, week.days.get(number)
        if number == week.today:
            canvas.box(x - column / 2, top, x + column / 2, top + STRIP, GRID)
        canvas.text(
            (x, top + 19),
            fitted(_name(week, number), 22, column - 6),
            22,
            INK if day else FAINT,
            bold=number == week.today,
        )
        if day:
            _sky(canvas, (x - 44, top + 58), day, 22)
            canvas.text((x - 16, top + 58), _range(day.high, day.high, "°C"), 24, INK, "lm", bold=True)
            words = _in_brief(day)
            if not day.words and text_width(words, 21) > column - 6:
                words = f"{day.fall}, fog" if day.fog else day.fall
            canvas.text((x, top + 98), fitted(words, 21, column - 6), 21, INK)


def _only_day(canvas: Canvas, name: str, day: DayShown) -> None:
    _sky(canvas, (250, 180), day, 92)
    if day.fog:
        _fog(canvas, (250, 306), 84)
    canvas.text((440, 116), name, 32, FAINT, "lm", bold=True)
    words = _in_brief(day)
    size = 60 if len(words) < 20 else 34
    canvas.text((440, 190), fitted(capitalised(words), size, 640, bold=True), size, INK, "lm", bold=True)
    canvas.text((440, 262), _range(day.low, day.high, "°C"), 44, INK, "lm")
    canvas.text((440, 316), _range(fahrenheit(day.low), fahrenheit(day.high), "°F"), 30, FAINT, "lm")


def _reading(canvas: Canvas, at: Xy, celsius: int, *, bold: bool) -> None:
    canvas.text((at[0] - 2, at[1]), f"{celsius}°", 30, INK, "rm", bold=bold)
    canvas.text((at[0] + 4, at[1] + 2), f"{fahrenheit(celsius)}°F", 22, FAINT, "lm")


def _temperatures(canvas: Canvas, columns: dict[float, DayShown]) -> None:
    """Draw each day as a bar from its low to its high, on one scale, with a line through their middles."""
    warmest, coldest = max(day.high for day in columns.values()), min(day.low for day in columns.values())
    per_degree = min((_BARS[1] - _BARS[0]) / max(warmest - coldest, 1), 16)

    def y(celsius: float) -> float:
        return sum(_BARS) / 2 - (celsius - (warmest + coldest) / 2) * per_degree

    canvas.line([(x, y((day.low + day.high) / 2)) for x, day in columns.items()], FAINT, 3)
    for x, day in columns.items():
        canvas.line([(x, y(day.high)), (x, y(day.low) + 0.1)], BLUE, 22)
        _reading(canvas, (x, y(day.high) - 34), day.high, bold=True)
        if day.low != day.high:
            _reading(canvas, (x, y(day.low) + 34), day.low, bold=False)


def draw(week: WeekChart, paper: Paper) -> Canvas:
    """Draw a week's weather, with the days that are known filling the picture."""
    canvas = paper(_WIDTH, _HEIGHT if len(week.days) > 1 else _ONE_DAY_HIGH)
    title_bar(
        canvas, week.title, "highs and lows in °C" if len(week.days) > 1 else "", 24, gm_view=week.gm_view
    )
    if len(week.days) == 1:
        ((number, day),) = week.days.items()
        _only_day(canvas, _name(week, number), day)
        return canvas
    column, columns = min(7 * _COLUMN / len(week.days), 2 * _COLUMN), {}
    for index, (number, day) in enumerate(week.days.items()):
        x, half = _WIDTH / 2 + (index - (len(week.days) - 1) / 2) * column, column / 2 - 3
        columns[x] = day
        if number == week.today:
            canvas.box(x - half, 58, x + half, _HEIGHT - 8, BLUE)
            canvas.box(x - half + 3, 61, x + half - 3, _HEIGHT - 11, PANEL)
        canvas.text((x, 84), _name(week, number), 26, INK, bold=True)
        _sky(canvas, (x, 160), day, 44)
        rows = wrapped(day.words or _falling(day), 23, 2 * half - 6)
        rows = [*rows[:1], *([" ".join(rows[1:])] if rows[1:] else [])]
        for row, words in enumerate(rows):
            canvas.text((x, 232 + 26 * row), fitted(words, 23, 2 * half - 6), 23, INK)
        if day.fog:
            _fog(canvas, (x - 22, 236 + 26 * len(rows)), 20)
            canvas.text((x + 2, 234 + 26 * len(rows)), "fog", 22, FAINT, "lm")
    _temperatures(canvas, columns)
    return canvas
