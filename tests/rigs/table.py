"""People at a table, typing into the real cogs through the console's session."""

import asyncio
import itertools
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pytest

from bot.app.client import Navcomp
from bot.app.settings import Settings
from bot.chat.controls import modal
from bot.chat.failures import answered
from bot.chat.messages import message as discord_message
from bot.chat.pictures import drawn
from bot.console.session import Message, Session, Tap
from bot.dice import source
from bot.plain import unmark
from bot.reply import Caller
from bot.storage import schema
from bot.storage.migrate import migrate
from tests.rigs import discord_limits

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases"
FIXTURES = ROOT / "tests/fixtures"
CYVUSPE = {
    "system": "Cyvuspe",
    "jumps": "Nytecu, Canyo, Ausi, Todoly, Atovu, Rochrycte, Calspespe",
    "in_system": 1,
    "rolls": "27 27 10 80 45 12 70 20 88 40 15 55 60 90 35 5 80 65 1 2 3 4 5 6 7 8 9 86 63 45 51 67 56 32 26 "
    "86 23 79 96 87 29 68 16 1 2 1 2 2 2 1 1 2 1 2 1 2 2 1 1",
}
ROLL_CYVUSPE = "/navmap " + " ".join(f"{option}:{value}" for option, value in CYVUSPE.items())

_messages = itertools.count()
_idle_bots = defaultdict(list)  # their cogs are loaded, which takes longer than most tests


@dataclass
class Seen:
    person: "Person"
    message: Message

    def __post_init__(self):
        assert "give the host this reference" not in self.text, "an unexpected error: see the log"
        if self.form:
            discord_limits.check_form(modal(self.form).to_dict())
        elif view := discord_message(self.message.reply).get("view"):
            discord_limits.check_rows(view.to_components())

    def __getattr__(self, name):
        return getattr(self.message.reply, name)

    def __contains__(self, text):
        return text in self.text or text in unmark(self.text)

    def __repr__(self):
        return repr(self.text)

    @property
    def aside(self):
        return Seen(self.person, Message(f"{self.message.id} aside", self.message.reply.aside))

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def alt(self):
        return self.picture.alt if self.picture else ""

    def match(self, pattern):
        return re.findall(pattern, self.text)

    async def try_click(self, label, by=None):
        """Tap a button, or its option under *More…*."""
        more = self.options("More…") if any(menu.label == "More…" for menu in self.menus) else {}
        buttons = [Tap.of_button(button) for button in self.buttons]
        (tap,) = (tap for tap in [*buttons, *more.values()] if tap.label == label)
        person = by or self.person
        return Seen(person, await person.session.tap(self.message, tap))

    async def click(self, label, by=None):
        seen = await self.try_click(label, by)
        assert not seen.failed, seen.text
        return seen

    async def refuses(self, label, by=None):
        seen = await self.try_click(label, by)
        assert seen.failed, seen.text
        assert seen.private
        return seen

    def options(self, menu_label):
        (menu,) = (menu for menu in self.menus if menu.label == menu_label)
        return {option.label: Tap.of_option(menu, option) for option in menu.options}

    async def choose(self, menu_label, label, by=None):
        person = by or self.person
        return Seen(person, await person.session.tap(self.message, self.options(menu_label)[label]))

    async def drawn(self):
        """The bytes of its file, or of its picture."""
        reply = await drawn(self.person.session.bot.services, self.person.caller, self.message.reply)
        assert reply.file, reply.text
        return reply.file.data

    async def png(self):
        data = await self.drawn()
        assert data.startswith(b"\x89PNG")
        return data


class Person:
    def __init__(self, bot, caller):
        self.caller, self.session = caller, Session(bot, caller)

    async def tries(self, line):
        return Seen(self, await self.session.enter(line))

    async def __call__(self, *lines):
        """Type lines that must work, and give the last reply."""
        for line in lines:
            seen = await self.tries(line)
            assert not seen.failed, f"{line}: {seen.text}"
        return seen

    async def refused(self, line):
        seen = await self.tries(line)
        assert seen.failed, f"{line}: {seen.text}"
        assert seen.private
        return seen

    async def sends(self, custom_id, given=None, *, in_private=False):
        """Send any id with any values, as a client can."""
        caller = replace(self.caller, click=f"{next(_messages)} {custom_id}", in_private=in_private)
        return Seen(
            self, Message("sent", await answered(self.session.bot.press(caller, str(custom_id), given)))
        )

    async def offered(self, line):
        return (await self.session.complete(line))[1]


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "empty.db")
        return path.read_bytes()


class Table:
    """A server with one channel, a GM who manages it, and two players."""

    def __init__(self, folder, workers, spare=None, **settings):
        """With a `spare` database, it has no file of its own until it restarts."""
        self.folder, self.workers, self.spare, self.people = folder, workers, spare, []
        database = spare.path if spare else folder / "navcomp.db"
        self.settings = Settings(**{"database": database, "rate_limits": False, "_env_file": None} | settings)

    async def __aenter__(self):
        await self._start()
        self.gm = self.person(11, manages_server=True)
        self.player, self.other_player = self.person(12), self.person(13)
        return self

    async def __aexit__(self, *_):
        await self.bot.release()
        _idle_bots[self.settings.games].append(self.bot)

    async def _start(self):
        if not self.settings.database.exists():
            self.settings.database.write_bytes(_empty_database())
        if idle := _idle_bots[self.settings.games]:
            self.bot = idle.pop()
            vars(self.bot).update(
                _settings=self.settings, _workers=self.workers, _housekeeping=asyncio.Lock()
            )
        else:
            self.bot = Navcomp(self.settings, self.workers)
        await self.bot.prepare()
        self.db = self.bot.services.db

    async def restart(self, database=None):
        """Nothing is left but the database, or the bytes given for it, and the messages that people can still click."""
        await self.__aexit__()
        if self.spare:
            self.settings = self.settings.model_copy(update={"database": self.folder / "navcomp.db"})
            if not database:
                self.spare.copy_to(self.settings.database)
            self.spare = None
        if database:
            self.settings.database.write_bytes(database)
        await self._start()
        for person in self.people:
            person.session = Session(self.bot, person.caller)

    def person(self, user_id, **caller):
        person = Person(
            self.bot,
            Caller(
                **{"user_id": user_id, "name": f"User{user_id}", "channel_id": 100, "server_id": 10} | caller
            ),
        )
        self.people.append(person)
        return person

    def file(self, name, data):
        path = self.folder / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    async def rows(self, *, skip=()):
        """Every row that belongs to any campaign."""
        tables = ["campaigns", *schema.tables_with("campaign_id")]
        return {
            t: [tuple(row) for row in await self.db.reader.all(f"SELECT * FROM {t} ORDER BY 1, 2")]
            for t in tables
            if t not in skip
        }


@dataclass(frozen=True)
class _Filled:
    database: bytes
    files: dict[str, bytes]
    last: Message


_filled = []


async def fill(table):
    """Give an empty table a campaign with a row in every table, and a secret of every kind.

    Secrets say `zz`, or lie at 56x32. It is played once, and copied after that. Gives the GM's last reply.
    """
    assert not any((await table.rows()).values())
    if not _filled:
        with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
            words, folder = source._seeded_words(b"fill"), Path(scratch)
            patch.setattr(source, "_system_words", lambda: words)
            async with Table(folder, table.workers) as first:
                last = await _play_everything(first)
            files = {
                path.name: path.read_bytes() for path in folder.iterdir() if "navcomp.db" not in path.name
            }
            _filled.append(_Filled(first.settings.database.read_bytes(), files, last.message))
    (filled,) = _filled
    await table.restart(filled.database)
    for name, data in filled.files.items():
        table.file(name, data)
    return Seen(table.gm, filled.last)


async def _play_everything(table):
    sector = table.file(
        "reach.csv",
        'Name,Hex,UWP,Bases,Links,Plot\nHaven,0101,A788899-A,NS,Den,zzplot\nDen,0202,C544652-7,SC,"Ford, Zzlair",\n'
        "Ford,0303,B766777-9,,,\nZzlair,0405,E444444-4,,Ford,\n",
    )
    far = table.file("far.csv", "Name,Hex,Allegiance\nZzone,0101,Zq\nZztwo,0102,Zq\n")
    metadata = table.file(
        "far.xml",
        '<Sector><Name>Zzfar</Name><X>1</X><Y>1</Y><Subsectors><Subsector Index="A">Zzsub</Subsector></Subsectors>'
        '<Borders><Border Allegiance="Zq" Label="Zzrealm">0101 0102 0101</Border></Borders>'
        '<Routes><Route Start="0101" End="0102"/></Routes><Labels><Label Hex="0202">Zzrift</Label></Labels></Sector>',
    )
    table.file("twins.csv", "Name,Hex,Bases\nCanyo,0101,P\n")
    table.file("zzplots.txt", "zzthree\nzzfour\n")
    table.file("key.csv", "Hex,Name,GM notes\n5047,Zzspire,zzmore\n")
    key = table.file("first.csv", "Hex,Name,Description,GM notes\n5050,,,zzhere\n5150,Zznext,zzsoon,\n")
    vale = table.file("vale.txt", '0101 forest keep "Zzfort"\n0102 hills\n0101-0102 road\n')
    await table.gm(
        f"/sector import file:{sector} name:Reach",
        "/system edit system:Zzlair hidden:True",
        f"/sector import file:{far} metadata:{metadata} hidden:True",
        "/system add name:Zzstar sector:Reach hex:0707 description:zzbright",
        "/system edit system:Zzstar unexplored:True",
        "/polity set name:Haven League code:Hl",
        "/polity claim polity:Haven League around:Haven distance:1",
        "/polity set name:Zzcult code:Zz",
        "/polity claim polity:Zzcult around:Zzlair",
        "/system link system:Haven other:Ford kind:route",
        "/system link system:Haven other:Zzlair kind:route",
        "/system edit system:Haven description:A quiet port. gm_notes:zznotes",
        "/sector create name:Zzdeep size:traveller-subsector density:rift hidden:True seed:zzseed",
        ROLL_CYVUSPE,
        "/point add system:Cyvuspe type:Pirate Base name:Zzbase place:11x77 hidden:True",
        "/navmap system:Den seed:zzseed",
        "/region set name:Moor climate:4 biome:9 elevation:2 seed:zzseed",
        "/region set name:Zzlair",
        "/wilderness explore region:Moor direction:S",
        f"/region import file:{key} name:Moor",
        f"/region import file:{vale} name:Zzvale",
        "/table attach table:Patrons on:explore where:desert",
        "/wilderness hex region:Moor hex:5047 name:Zztower landmark:Keep",
        "/note text:zzlurks about:Moor 5047",
        "/region set name:Zzwaste hidden:True land:walk",
        "/wilderness explore region:Zzwaste direction:N",
        "/weather region:Moor",
        "GM view",
        "Overrule a day",
        "day:5 weather:sleet climate:9",
        "/macro save name:luck dice:2d6 campaign:True",
        "/table set name:Zzplots entries:zzone; zztwo",
        "/table set name:Sights entries:A gull; A wreck, and [Cards] public:True",
        "/table set name:Omens entries:d2 | Omen | GM; 1 | Crows | zzplague; 2 | Fog | [Zzplots] public:True",
        "/table set name:Cards entries:Ace; King; Queen deck:True public:True",
        "/table set name:Patrons entries:zzpatron",
        "/table attach table:Zzplots on:arrival where:Reach",
        "/table roll table:Cards",
        "/note text:zznote about:Haven secret:True",
        "/note text:A quiet place about:Zzlair",
        "/note text:Well stocked about:Zzbase",
        "/note text:Fine wine about:Haven",
        "/tally name:Rations set:18 daily:-3",
        "/tally name:Zzdoom set:0/6 daily:+1 why:zzplot secret:True",
        "/note text:zzdebt on:+3 secret:True about:-",
        "/travel to:Haven",
        "/campaign party name:Scouts",
        "/ship type:Courier",
        "Edit hold",
        "cargo:Textiles: 2 t at 1,000",
        "/tally name:Credits set:900,000",
        "/party",
        "Port",
        "Book some…",
        "freight:1 high:0 middle:0 low:0",
        "/travel to:Moor",
        "/campaign party name:Main party",
        "/travel to:Ford rolls:12 9 4",  # a raider, on leaving
    )
    return await table.gm("Go")


async def forget_passing_days(table):
    """Leave the journal as release 1.1 did, in which passing days by hand was no edit."""
    async with table.db.transaction() as sql:
        await sql.run("DELETE FROM edits WHERE summary LIKE 'Passed %'")
