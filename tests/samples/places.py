"""Places with a party in them."""

import pytest


@pytest.fixture
async def moor(gm):
    return await gm("/region set name:Moor climate:4 biome:4 elevation:2 land:walk", "/travel to:Moor")


@pytest.fixture
async def haven(gm):
    await gm("/system add name:Haven description:x", "/system add name:Lair hidden:True", "/travel to:Haven")
