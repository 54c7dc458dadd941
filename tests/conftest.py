import asyncio

import pytest
from hypothesis import HealthCheck, settings

from bot.workers import Workers
from tests.rigs.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def workers():
    shared = Workers()
    yield shared
    asyncio.run(shared.close())


@pytest.fixture
async def table(tmp_path, workers):
    async with Table(tmp_path, workers) as opened:
        yield opened


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def player(table):
    return table.player
