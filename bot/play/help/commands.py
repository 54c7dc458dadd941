"""`/help command:`, with an example of every command. A test runs them all."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.parser import parse
from bot.errors import UserError
from bot.near_misses import close_names, did_you_mean
from bot.plain import code_span, fold, quote
from bot.play.core.autocomplete import Options, among
from bot.play.core.services import Services
from bot.reply import Caller, Reply, lines


class Option(NamedTuple):
    name: str
    description: str
    required: bool


class Described(NamedTuple):
    """A command, as Discord's picker describes it."""

    name: str
    description: str
    options: Sequence[Option]


# Each command's options in its example.
EXAMPLES = {
    "help": "command:roll",
    "privacy": "",
    "roll": "dice:4d6 drop lowest times:6",
    "r": "dice:1d20+5 stealth",
    "initiative": "dice:+2 name:Goblin times:3",
    "odds": "dice:2d6+1 target:8",
    "history": "",
    "macro save": "name:stealth dice:1d20+5",
    "macro list": "",
    "macro panel": "",
    "macro delete": "name:stealth",
    "campaign create": "name:Tuesdays game:traveller",
    "campaign use": "name:Tuesdays",
    "campaign set": "calendar:imperial",
    "campaign show": "",
    "campaign gm": "user:@Sam",
    "sector create": "name:Frontier size:quadrant",
    "sector show": "sector:Frontier",
    "sector list": "",
    "sector export": "sector:Frontier format:png theme:light",
    "sector reroll": "sector:Frontier around:0505 distance:2 density:rift",
    "sector import": "file:deep.csv name:Deep hidden:True",
    "sector reveal": "sector:Deep around:0101 distance:2",
    "sector edit": "sector:Deep name:Far Deep",
    "sector chart": "name:Gemini",
    "polity set": "name:Thorn Compact colour:purple",
    "polity claim": "polity:Thorn Compact sector:Frontier around:0505 distance:3",
    "polity list": "",
    "system add": "name:Regina uwp:A788899-C",
    "system edit": "system:Regina bases:both zone:amber",
    "system show": "system:Regina",
    "system find": "starport:A trade_code:Ag Ri",
    "navmap": "system:Troy jumps:Pyrenees, War",
    "point add": "system:Troy type:Pirate Base name:Oakham hidden:True",
    "point edit": "system:Troy point:Oakham asteroids:True",
    "point reveal": "system:Troy point:Oakham",
    "point remove": "system:Troy point:Oakham",
    "point reroll": "system:Troy",
    "system link": "system:Troy other:Regina",
    "sector route": "start:War end:Regina",
    "region set": "name:Moor climate:5 biome:3",
    "travel": "to:Regina",
    "party": "",
    "ship": "type:Merchant Trader name:Marigold",
    "tally": "name:Rations set:18 daily:-3",
    "campaign party": "name:Scouts",
    "encounter": "world:A788899-A bases:both",
    "hyperspace": "name:Coriana width:30 height:20",
    "weather": "climate:6 biome:3",
    "region import": "file:vale.txt",
    "region list": "",
    "wilderness hex": "region:Moor hex:5048 name:Blackkeep landmark:Keep",
    "wilderness explore": "region:Moor direction:N",
    "wilderness check": "what:river biome:3",
    "wilderness shift": "column:climate dice:2d6",
    "wilderness map": "region:Moor",
    "table set": "name:Omens entries:1-4 Crows; 5 [[2d6]] wolves; 6 A stranger",
    "table import": "file:omens.txt name:More omens",
    "table roll": "table:Jobs",
    "table show": "table:Omens",
    "table list": "",
    "table export": "table:Omens",
    "table attach": "table:Omens on:new-day chance:1 in 6",
    "date": "advance:3",
    "note": "text:The mayor lied",
    "logbook": "find:mayor",
    "atlas": "",
    "table delete": "table:Omens",
    "region delete": "name:Moor",
    "system unlink": "system:Troy other:Regina",
    "system delete": "system:War",
    "polity delete": "polity:Thorn Compact",
    "sector delete": "sector:Frontier",
    "campaign rename": "name:Fridays",
    "campaign undo": "",
    "campaign redo": "",
    "campaign log": "",
    "campaign export": "",
    "campaign import": "file:fridays.json name:Copy",
    "campaign delete": "name:Copy",
    "campaign restore": "name:Copy",
}
# The examples that differ where the host has left out the commands for space.
_ON_FOOT = {"campaign create": "name:Tuesdays game:hexcrawl", "travel": "to:Moor"}


async def names(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return among(filter(services.offers, EXAMPLES), typed.lstrip("/"))


def _is_a_roll(text: str) -> bool:
    try:
        parse(text)
    except UserError:
        return False
    return True


def explain(services: Services, typed: str, commands: Sequence[Described]) -> Reply:
    """Explain a command, list a family's, or say how to make a roll that was taken for a command."""
    examples = EXAMPLES if services.offers("system") else EXAMPLES | _ON_FOOT
    wanted = fold(typed).lstrip("/")
    for command in commands:
        if command.name == wanted:
            options = (
                f"- `{each.name}`{' (needed)' if each.required else ''}: {each.description}"
                for each in command.options
            )
            example = f"/{command.name} {examples[command.name]}".strip()
            text = lines(f"## /{command.name}", command.description, f"For example: `{example}`", *options)
            return Reply(text, private=True)
    if family := [each for each in commands if each.name.startswith(f"{wanted} ")]:
        listing = (f"- `/{each.name}`: {each.description}" for each in family)
        return Reply(
            lines(f"## /{wanted}", *listing, f"For more, try `/help command:{family[0].name}`."), private=True
        )
    if any(f"{name} ".startswith(f"{wanted} ") for name in EXAMPLES):
        raise UserError("Whoever hosts this bot has left that command out. `/help` has the rest.")
    if _is_a_roll(wanted):
        text = f"{quote(typed)} is a roll. Make it with {code_span(f'/r dice:{wanted}')}."
        return Reply(lines(text, "`/help topic:dice` explains each game's rolls."), private=True)
    close = did_you_mean(close_names(wanted, [each.name for each in commands]))
    way = " Choose one of those offered, or see `/help topic:dice` for rolls."
    raise UserError(f"There is no command {quote(typed)} here.{close or way}")
