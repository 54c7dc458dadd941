import json

import pytest

from tests.rigs.campaign_files import campaign_file, chain, long_calendars
from tests.samples.imports import exported, imported


async def test_an_older_file_gives_its_party_the_drive_the_region_and_the_trip(table, gm):
    tables = chain(2) | long_calendars(2, 1) | {"drive": 5, "stops": [{"id": 1, "system_id": 2}]}
    tables["regions"][1]["has_party"] = True
    await imported(table, gm, campaign_file(**tables, parties=[{"id": 7, "system_id": 1}]))
    document = json.loads(await exported(gm))
    assert document["parties"] == [{"id": 1, "drive": 5, "day": 7, "region_id": 2, "system_id": 1}]
    assert document["stops"] == [{"id": 1, "party_id": 1, "system_id": 2}]


async def test_one_party_in_two_regions_is_refused(table, gm):
    tables = long_calendars(2, 1)
    for region in tables["regions"]:
        region["has_party"] = True
    refusal = await gm.refused(f"/campaign import file:{table.file('c.json', campaign_file(**tables))}")
    assert ("regions[1]" in refusal, "in another region too" in refusal) == (True, True)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"parties": [{"id": 1}, {"id": 2}]}, "has one party"),
        ({"parties": "none"}, "list is missing"),
        ({"parties": [7]}, "parties[0]"),
        ({"drive": 99}, "drive"),
    ],
)
async def test_an_older_files_wrong_party_is_refused(table, gm, tables, cause):
    assert cause in await gm.refused(f"/campaign import file:{table.file('c.json', campaign_file(**tables))}")
