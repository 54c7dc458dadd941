import pytest

from tests.rigs.process import Hosted


@pytest.fixture
async def discord(tmp_path):
    async with Hosted(tmp_path) as hosted:
        yield hosted
