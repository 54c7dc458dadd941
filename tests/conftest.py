import asyncio
import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.dice import source
from bot.storage import database
from bot.workers import Workers
from tests.rigs import forks, lone_queries
from tests.rigs.spare_database import SpareDatabase
from tests.rigs.table import Table

pytest_plugins = [
    f"tests.samples.{name}" for name in ("imports", "migrations", "places", "thornmark", "traders", "troy")
]

# The stand-in drives the bot with POSIX signals and process groups.
collect_ignore = ["process"] if os.name == "nt" else []

gc.set_threshold(50_000)  # collecting the tests makes millions of objects, and no garbage

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def repeatable_dice(request, monkeypatch):
    """Throws that a test leaves to the bot are the same on every run."""
    words = source._seeded_words(request.node.name.encode())
    monkeypatch.setattr(source, "_system_words", lambda: words)


@pytest.fixture(scope="session", autouse=True)
def quick_process():
    """Spare the tests in this process what only a host needs. Those in `tests/process` have it all."""
    gc.freeze()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous = OFF"))
        forks.fork_workers(patch.setattr)
        lone_queries.run_in_place(patch.setattr)
        yield


@pytest.fixture(scope="session")
def workers():
    shared = Workers()
    yield shared
    asyncio.run(shared.close())


@pytest.fixture(scope="session")
def spare(tmp_path_factory, quick_process):
    with pytest.MonkeyPatch.context() as patch:
        shared = SpareDatabase(tmp_path_factory.mktemp("spare") / "navcomp.db", patch.setattr)
        yield shared
    asyncio.run(shared.close())


@pytest.fixture
async def table(tmp_path, workers, spare):
    async with Table(tmp_path, workers, spare) as opened:
        yield opened


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def player(table):
    return table.player
