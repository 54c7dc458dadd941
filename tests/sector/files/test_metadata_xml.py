import pytest

from bot.decoding import decode
from bot.errors import UserError
from bot.hexes import Hex
from bot.polity.territory import enclosed
from bot.sector.files.metadata import in_comments
from bot.sector.files.metadata_xml import read_metadata
from tests.rigs.table import CASES

METADATA = (CASES / "sectors/metadata.xml").read_bytes()


def ring(centre, radius):
    place, walk = centre, []
    for _ in range(radius):
        place = place.step(5)
    for way in range(1, 7):
        for _ in range(radius):
            walk.append(place := place.step(way))
    return walk


@pytest.mark.parametrize("centre", [Hex(5, 5), Hex(6, 5)])
@pytest.mark.parametrize("radius", [1, 2, 4])
def test_a_border_holds_what_it_walks_around(centre, radius):
    walk = ring(centre, radius)
    assert len(enclosed(walk)) == 1 + 3 * radius * (radius + 1)
    assert enclosed(walk) == enclosed(walk[::-1]) == set(centre.within(radius))


def test_a_border_that_goes_out_and_back_holds_only_its_way():
    way = [Hex(1, 1), Hex(2, 1), Hex(3, 1), Hex(3, 2), Hex(3, 3), Hex(2, 3), Hex(1, 3)]
    assert enclosed(way + way[::-1]) == set(way)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_metadata(encoding):
    found = read_metadata(decode(METADATA).text.replace("\n", "\r\n").encode(encoding))
    assert (found.name, found.position, found.subsectors) == ("Thornmark", (-4, -1), {"A": "Orvané"})
    assert [
        (border.code, border.label, border.colour, len(border.hexes.split())) for border in found.borders
    ] == [
        ("Tc", "", "#ff0000", 7),
        ("", "Free Pellam", "", 1),
        ("Vk", "", "", 2),
    ]
    assert found.lanes == [(Hex(2, 2), Hex(2, 3)), (Hex(2, 2), Hex(0, 2)), (Hex(2, 40), Hex(2, 41))]
    assert found.labels == [(Hex(5, 5), "The Shoals")]
    assert [part.split(":")[0] for part in found.skipped] == ["Border 4", "Route 4"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (METADATA[:200], "is broken"),
        (b'<!DOCTYPE Sector [<!ENTITY a "b">]><Sector/>', "DOCTYPE"),
        (b"<Sectors><Sector/></Sectors>", "index of sectors"),
        (b"<svg/>", "not a sector"),
        (b"Name,Hex", "not XML"),
        (b"<Sector>" + b"<Border>0101</Border>" * 501 + b"</Sector>", "501 borders"),
    ],
    ids=range(6),
)
def test_wrong_metadata_is_refused_by_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_metadata(data)


def test_a_data_files_comments():
    found = in_comments(
        ["# -4,-1", "# Subsector C: Orvane", '# Alleg: TcHo: "Thorn Compact, Home"', "# Author: Aa"]
    )
    assert (found.position, found.subsectors) == ((-4, -1), {"C": "Orvane"})
    assert found.allegiances == {"TcHo": "Thorn Compact, Home"}
