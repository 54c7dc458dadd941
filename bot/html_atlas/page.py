"""Writes the atlas. This runs in a worker, which reads the database itself."""

import asyncio
import base64
import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bot.campaign.party_words import are_here, is_at
from bot.campaign.scope import Scope
from bot.campaign.store import Campaign
from bot.html_atlas import addresses, board
from bot.html_atlas.drawings import COLOURS, Drawings
from bot.html_atlas.load_contents import load_contents
from bot.html_atlas.model import Contents
from bot.html_atlas.parts import Part
from bot.logbook.model import Entry
from bot.logbook.text import plain_marks
from bot.navmap.model import marks
from bot.party.model import labelled
from bot.plain import counted
from bot.sector.card import FOR_THE_GM, TUNNELS
from bot.sector.chart import Chart
from bot.storage.database import snapshot
from bot.tallies.text import figure
from bot.wilderness import map_picture
from bot.wilderness import text as wilderness_text
from bot.world.text import features

_FILES = Path(__file__).with_name("web")
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FILES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "are_here": are_here,
    "is_at": is_at,
    "counted": counted,
    "features": features,
    "marks": marks,
    "plain_marks": plain_marks,
    "hex_in_brief": wilderness_text.hex_in_brief,
    "region_legend": map_picture.legend,
    "TUNNELS": TUNNELS,
    "FOR_THE_GM": FOR_THE_GM,
    "figure": figure,
}


def _joined(*names: str) -> Markup:
    return Markup("\n".join((_FILES / name).read_text(encoding="utf-8") for name in names))


def _script() -> Markup:
    """The scripts as one. They are modules, so that they can be linted apart. In this order, they need no imports."""
    modules = _joined("viewport.js", "search.js", "range.js", "hexes.js", "pages.js")
    return Markup(re.sub(r"(?m)^import .*\n|^export ", "", modules))


def _fingerprint(script: str) -> str:
    """A script's hash for the page's content security policy, which lets only our own scripts run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _secret_names(charts: list[Chart]) -> set[str]:
    """What a key or a list may name that the players don't know of: pirates, and polities with no world that they know."""
    known = {
        chart.politics.polities[held].name
        for chart in charts
        for place, system in chart.systems.items()
        if system.known and (held := chart.politics.worlds.get(place)) is not None
    }
    return {
        "Pirate",
        *(polity.name for chart in charts for polity in chart.politics.polities if polity.codes),
    } - known


def _notes(entries: Iterable[Entry], column: str) -> defaultdict[int, list[Entry]]:
    """The entries that someone wrote, grouped by the id in `column`."""
    notes = defaultdict(list)
    for entry in entries:
        if entry.writer:
            notes[getattr(entry, column)].append(entry)
    return notes


def _days(oldest_first: Iterable[Entry]) -> list[tuple[int, list[Entry]]]:
    """Each date with its entries. The latest day comes first, and its entries are in the order that they were written."""
    days = itertools.groupby(oldest_first, lambda entry: entry.date)
    return [(date, list(entries)) for date, entries in days][::-1]


def _page(contents: Contents) -> str:
    charts = [chart for _, chart in contents.sectors]
    drawings = Drawings(charts)
    size, placed = board.lay_out([sector for sector, _ in contents.sectors])
    systems = {card.system.id: card.system for card in contents.cards}
    return _TEMPLATES.get_template("atlas.html").render(
        **vars(contents),
        **vars(addresses.of(contents)),
        styles=_joined("page.css", "with-script.css", "print.css"),
        colours=COLOURS,
        script=_script(),
        early_script=_joined("early.js"),
        fingerprint=_fingerprint,
        drawings=drawings,
        board_size=size,
        placed=placed,
        map_key=drawings.sector_key(charts),
        systems=systems,
        secret_names=_secret_names(charts) if contents.secrets else set(),
        with_secrets={
            each.id
            for each in systems.values()
            if contents.secrets and each.hex and (each.marks or each.world.pirate or each.gm_notes)
        },
        on_networks={
            each.id for _, chart in contents.sectors if chart.is_network for each in chart.systems.values()
        },
        ground_of={region.system.id: region.id for region, _ in contents.regions if region.system},
        parties_at=labelled((party.system and party.system.id, party) for party in contents.parties),
        system_notes=_notes(contents.entries, "system_id"),
        region_notes=_notes(contents.entries, "region_id"),
        date=contents.calendar.written,
        days=_days(contents.entries),
    )


def write(database: Path, campaign: Campaign, secrets: bool, part: Part) -> bytes:
    async def read() -> Contents:
        async with snapshot(database) as sql:
            return await load_contents(Scope(sql, campaign.id, secrets), campaign, part)

    return _page(asyncio.run(read())).encode()
