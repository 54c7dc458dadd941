import io

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.rigs.table import ROLL_CYVUSPE


async def pdf_text(seen):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(await seen.drawn())).pages]


@pytest.mark.parametrize(
    "lines",
    [
        ["/sector create name:One size:quadrant polities:2", "/sector export theme:light"],
        ["/region set name:Moor land:walk", "N", "Map", "Print"],
        ["/weather climate:5", "Print"],
        ["/hyperspace width:9 height:9", "Export"],
    ],
    ids=lambda lines: lines[0].split()[0],
)
async def test_a_light_picture_is_mostly_bare_paper(gm, lines):
    shades = Image.open(io.BytesIO(await (await gm(*lines)).png())).convert("L").histogram()
    assert sum(shades[235:]) > 0.8 * sum(shades)


async def test_the_record_sheet_in_both_versions(gm, player):
    navmap = await gm(
        ROLL_CYVUSPE,
        "/point edit system:Cyvuspe point:29x68 name:Usoso facilities:Bar, Ship Dealer",
        "/navmap system:Cyvuspe",
    )
    secret = await navmap.click("GM view")
    await secret.refuses("Record sheet", by=player)
    (theirs,), (own,) = (
        await pdf_text(await navmap.click("Record sheet", by=player)),
        await pdf_text(await secret.click("Record sheet")),
    )
    for page in (theirs, own):
        assert all(
            each in page
            for each in ("27x27 Jump to Nytecu", "29x68 Usoso, Pleasure World", "Ship Dealer, Bar")
        )
    assert [("56x32" in page, "GM's copy" in page) for page in (theirs, own)] == [
        (False, False),
        (True, True),
    ]
    assert await pdf_text(await player("/navmap jumps:2", "Record sheet"))


async def test_a_long_record_sheet_loses_nothing(gm):
    facilities = ", ".join(f'"Workshop number {number}"' for number in range(20))
    await gm("/navmap system:Hub jumps:9 blank:True")
    await gm(
        *(
            f"/point add system:Hub type:Naval Base name:Dock {number} facilities:{facilities}"
            for number in range(20)
        )
    )
    pages = await pdf_text(await gm("/navmap system:Hub", "Record sheet"))
    assert (len(pages) > 2, " ".join(pages).count("Workshop")) == (True, 400)
