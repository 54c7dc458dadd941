"""A day's weather, and a week's, in words."""

from collections.abc import Sequence

from bot.plain import escape, listed
from bot.reply import lines
from bot.wilderness.text import shift
from bot.wilderness.weather import CELSIUS, WEEK, Day, fahrenheit

AMOUNTS = ("", "trace", "trace", "showers", "showers", "steady", "heavy")  # by the d6
_FALLING = {
    "": "{}",
    "trace": "a trace of {}",
    "showers": "{} showers",
    "steady": "steady {}",
    "heavy": "heavy {}",
}
# By the climate.
_FEELS = ("hot", "hot", "warm", "warm", "mild", "cool", "cold", "freezing", "bitter", "bitter")


def _about(celsius: int) -> str:
    return f"about {celsius} °C ({fahrenheit(celsius)} °F)"


def degrees(day: Day) -> str:
    """A day's low and high, such as "9 to 17 °C (48 to 63 °F)"."""
    if not day.swing:
        return _about(day.middle)
    low, high = fahrenheit(day.low), fahrenheit(day.high)
    return f"{day.low} to {day.high} °C ({low} to {high} °F)"


def amount(day: Day) -> str:
    return "" if day.fall == "dry" else AMOUNTS[day.amount]


def _what_falls(day: Day) -> str:
    return _FALLING[amount(day)].format(day.fall)


def conditions(day: Day) -> str:
    """A day's weather in plain text, such as "heavy rain, morning fog"."""
    return day.words or (f"{_what_falls(day)}, morning fog" if day.fog else _what_falls(day))


def day_line(day: Day, name: str) -> str:
    return f"{name}: **{escape(conditions(day))}** · {degrees(day)}"


def week_shifts(day: Day) -> str:
    temperature = shift("climate", day.temperature_shift)
    humidity = shift("biome", day.humidity_shift)
    return f"Temperature: {temperature} · Humidity: {humidity}"


def _on(days: Sequence[Day]) -> str:
    if len(days) == WEEK:
        return "every day"
    if len(days) > 3 and days[-1].number - days[0].number == len(days) - 1:
        return f"from day {days[0].number} to day {days[-1].number}"
    return f"on {'day' if len(days) == 1 else 'days'} {listed([str(day.number) for day in days])}"


def _wet_days(days: Sequence[Day]) -> str:
    wet = [day for day in days if day.fall != "dry"]
    if not wet:
        return "It stays dry."
    if len(wet) == 1:
        return f"It is dry but for {_what_falls(wet[0])} {_on(wet)}."
    heavy = [day for day in wet if amount(day) == "heavy"]
    dry = [day for day in days if day.fall == "dry"]
    when = f"every day but day {dry[0].number}" if len(dry) == 1 else _on(wet)
    if heavy == wet:
        return f"Heavy {wet[0].fall} falls {when}."
    return f"{wet[0].fall.capitalize()} falls {when}{f', heavily {_on(heavy)}' if heavy else ''}."


def week_in_brief(days: Sequence[Day]) -> str:
    """Sum up a week that was thrown under one sky. Its picture has the days."""
    first = days[0]
    foggy = [day for day in days if day.fog]
    return lines(
        f"**A {_FEELS[first.climate]} week,** at {_about(CELSIUS[first.climate])}.",
        f"{_wet_days(days)}{f' There is morning fog {_on(foggy)}.' if foggy else ''}",
    )
