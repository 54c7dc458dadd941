"""A ship's figures as the lines of a form, and back."""

import re
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.plain import clean_name, fold, listed, quote
from bot.ship.amounts import DASHES, read_count, read_credits
from bot.ship.form_lines import FormLines
from bot.ship.model import MAX_PRICE, MAX_SHIP_PRICE, MAX_TONS, Ship
from bot.starmap.routes import MAX_DRIVE

MOST_BROKER = 20
_USUAL = "usual"
# Each with its field, and the least and the most that it can be.
_COUNTS = {
    "Hull": ("hull", 1, MAX_TONS),
    "Jump": ("jump", 1, MAX_DRIVE),
    "Tank": ("tank", 0, MAX_TONS),
    "Fuel a week": ("plant", 0, MAX_TONS),
    "Hold": ("hold", 0, MAX_TONS),
    "Staterooms": ("staterooms", 0, 10_000),
    "Passenger cabins": ("cabins", 0, 10_000),
    "Low berths": ("low_berths", 0, 10_000),
    "Crew": ("crew", 0, 10_000),
    "Payments left": ("payments", 0, 10_000),
    "Days to the next bill": ("next_bill", 1, 10_000),
}
_SUMS = {"Price": ("price", MAX_SHIP_PRICE), "Wages": ("wages", MAX_PRICE)}
_OWN_BILL = {"Mortgage": "mortgage", "Maintenance": "maintenance", "Life support": "life_support"}
_LABELS = {fold(label): label for label in ("Type", *_COUNTS, *_SUMS, *_OWN_BILL)}


def written(ship: Ship, today: int) -> str:
    figures = vars(ship) | {"next_bill": ship.next_bill - today}
    rows = [f"{label}: {figures[field]:,}" for label, (field, *_) in (_COUNTS | _SUMS).items()]
    own = [
        f"{label}: {_USUAL if figures[field] is None else format(figures[field], ',')}"
        for label, field in _OWN_BILL.items()
    ]
    return "\n".join([f"Type: {ship.type}", *rows, *own])


def read(text: str, ship: Ship, today: int) -> Ship:
    """Give the ship with the figures that were typed. Any that are left out stay."""
    typed: dict[str, Any] = {}
    seen = set()

    def take(name: str, value: str) -> None:
        if (label := _LABELS.get(fold(name))) is None:
            raise UserError(f"A ship's figures are {listed(list(_LABELS.values()))}.")
        if label in seen:
            raise UserError(f"{label} is there twice.")
        seen.add(label)
        if label in _COUNTS:
            field, least, most = _COUNTS[label]
            typed[field] = read_count(value, most)
            if typed[field] < least:
                raise UserError(f"The least is {least}.")
        elif label in _SUMS:
            field, most = _SUMS[label]
            typed[field] = read_credits(value, most)
        elif label in _OWN_BILL:
            typed[_OWN_BILL[label]] = None if fold(value) in (_USUAL, "") else read_credits(value)
        else:
            typed["type"] = clean_name(value)

    form = FormLines()
    form.read(text, take)
    form.finish()
    if "next_bill" in typed:
        typed["next_bill"] += today
    return replace(ship, **typed)


def read_broker(typed: str) -> int:
    text = typed.translate(DASHES).replace(" ", "")
    if not re.fullmatch("[-+]?[0-9]{1,2}", text) or abs(int(text)) > MOST_BROKER:
        raise UserError(
            f"{quote(typed)} is not a Broker DM. Give one from −{MOST_BROKER} to +{MOST_BROKER}, like `+1`."
        )
    return int(text)
