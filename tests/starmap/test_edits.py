import pytest

from bot.errors import UserError
from bot.navmap import store as navmaps
from bot.sector.files import importing
from tests.rigs.campaign_files import chain, in_one_sector, sector_csv
from tests.samples.imports import import_campaign


async def test_an_edit_of_too_many_maps_or_tunnels_is_refused(table, gm, monkeypatch):
    await import_campaign(table, gm, in_one_sector(chain(20, mapped=True, hidden=True)))
    monkeypatch.setattr(navmaps, "MAX_SETTLED", 10)
    assert "20 nav maps" in await gm.refused("/sector reveal sector:Vast")
    await gm("/sector reveal around:S1 distance:5")
    monkeypatch.setattr(importing, "MAX_LINKS", 10)
    with pytest.raises(UserError, match="more than 10 tunnels"):
        importing.prepare(sector_csv(5, 5), tunnels=True, allegiances={})
