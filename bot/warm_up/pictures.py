"""Draws one picture of each kind that play shows, and throws it away. That loads the code, the fonts and the symbols."""

from dataclasses import replace

from bot.dice.source import DiceSource
from bot.drawing.press import printed
from bot.hexes import Area
from bot.hyperspace import text as battle_text
from bot.hyperspace.rules import roll_battle
from bot.navmap import text as navmap_text
from bot.navmap.model import chart
from bot.navmap.rules import roll_jumps, roll_the_rest
from bot.reply import Picture
from bot.sector.chart import Chart, Sheet
from bot.sector.rules import roll_sector
from bot.wilderness import charts
from bot.wilderness.ground import ENTRANCE, MAP, Ground
from bot.wilderness.rules import LANDMARKS, Ratings
from bot.wilderness.terrain import KINDS
from bot.wilderness.weather import Sky, roll_week

_TITLE = "The quick brown fox jumps over a lazy dog"
_NAVMAPS = 10  # as no one of them has every symbol and letter


def _sectors() -> list[Picture]:
    rolled, whole = roll_sector("traveller-subsector", "normal", True, "warm", None), Area.sized(32, 40)
    systems = {system.hex: system for system in rolled.systems if system.hex}
    charted = Chart(
        [Sheet(_TITLE, whole, {})], whole, systems, rolled.tunnels, parties={next(iter(systems)): ""}
    )
    parts = (replace(charted, area=Area.sized(*size)) for size in ((10, 5), (8, 10)))
    return [each.picture() for each in (charted, replace(charted, is_network=True), *parts)]


def _ground(dice: DiceSource) -> list[Picture]:
    area = MAP.window(ENTRANCE, *charts.AROUND_THE_PARTY)
    hexes = {
        place: Ground(
            place, terrain=KINDS[number % len(KINDS)], landmark=LANDMARKS[number % 10] if number < 10 else ""
        )
        for number, place in enumerate(area.hexes())
        if number < 30
    }
    week = charts.week_chart(_TITLE, roll_week(dice, Sky(Ratings())), 3)
    card = charts.RegionChart(_TITLE, "Day 1 · spring", area, hexes, ENTRANCE, {ENTRANCE: ""}, gm_view=False)
    return [
        charts.week_picture(week),
        *(charts.region_picture(replace(card, week=each)) for each in (None, week)),
    ]


def _navmap(dice: DiceSource) -> Picture:
    points = roll_the_rest(dice, roll_jumps(dice, (), 3, 1), _TITLE, capital=True)
    return navmap_text.picture(chart(_TITLE, points, secrets=True))


def draw_one_of_each() -> None:
    dice = DiceSource("warm")
    navmaps = [_navmap(dice) for _ in range(_NAVMAPS)]
    for picture in (
        *_sectors(),
        *_ground(dice),
        *navmaps,
        battle_text.picture(roll_battle(dice, 42, 30), _TITLE),
    ):
        printed(picture)
