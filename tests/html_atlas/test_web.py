"""The atlas in a real browser, opened from disk."""

import asyncio
import io
import re
import shutil
from contextlib import asynccontextmanager
from urllib.request import urlopen

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect
from pypdf import PdfReader

from tests.rigs.table import Table, fill

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"}

ATTACK = "</script><img src=x onerror=alert(1)>"

pytestmark = [
    pytest.mark.skipif(BROWSER is None, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]

expect.set_options(timeout=20_000)  # a busy machine is slow to paint


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def atlases(tmp_path_factory, workers):
    """Each atlas's address, by the line that asks for it."""
    async with Table(tmp_path_factory.mktemp("atlas"), workers) as table:
        east = table.file("east.csv", "Name,Hex,UWP\nÉast Gate,0101,A788899-A\nFar,0808,A788899-A\n")
        await fill(table)
        await table.gm(
            f"/sector import file:{east} name:East",
            "/sector edit sector:East beside:Reach side:east",
            "/system add name:Rim sector:Reach hex:0702 uwp:A788899-A",
            f"/system edit system:Ford name:{ATTACK}",
            f"/note text:{ATTACK} about:Haven",
            "/system add name:Beck's World sector:East hex:0405 uwp:A788899-A",
            "/system edit system:Far unexplored:True",
            "/wilderness hex region:Moor hex:0303 name:Farside hidden:False",
            "/note text:A ford about:Moor 5051",
            "/date advance:3",
            "/note text:The last word",
        )
        lines = {"/atlas": "players.html", "/atlas secrets:True": "gm.html"}
        found = {
            line: table.file(name, (await table.gm(line)).file.data).as_uri() for line, name in lines.items()
        }
        await table.gm(
            "/campaign create name:Gemini game:wing-commander",
            "Use it here",
            "/sector chart name:Gemini",
            "lines:Troy: War\nWar: Death\nDeath: Famine",
            "/travel to:Troy",
        )
        found["tunnels"] = table.file("tunnels.html", (await table.gm("/atlas")).file.data).as_uri()
        await table.gm(
            "/campaign create name:Marches game:traveller",
            "Use it here",
            "/sector create name:Deep size:traveller-sector density:rift polities:8 seed:deep",
        )
        return found | {"tall": table.file("tall.html", (await table.gm("/atlas")).file.data).as_uri()}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=BROWSER) as launched,
    ):
        yield launched


@pytest.fixture
def opened(atlases, browser):
    """Gives a page that has the atlas. Any error, dialog or request fails the test."""

    @asynccontextmanager
    async def open_atlas(line="/atlas", ending="", **device):
        address, troubles = atlases[line], []
        async with await browser.new_page(**device) as page:
            for event in ("console", "pageerror", "dialog"):
                page.on(event, lambda trouble: troubles.append(trouble))
            page.on(
                "request", lambda request: request.url.startswith(address) or troubles.append(request.url)
            )
            await page.goto(address + ending)
            yield page
        assert troubles == []

    return open_atlas


def heading(page):
    return page.locator(".page h2:visible")


async def board(page):
    return await page.locator("#stars .board").bounding_box()


async def board_comes_to(page, holds):
    """For what glides, or is handled after the input has returned."""
    async with asyncio.timeout(20):
        while not holds(await board(page)):
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_search_open_zoom_and_back(opened, device):
    async with opened(**device) as page:
        await expect(heading(page)).to_have_text("Contents")
        await page.get_by_role("searchbox").press_sequentially("east g")
        await page.get_by_role("link", name="Éast Gate").click()
        await expect(heading(page)).to_have_text("Éast Gate")
        assert page.url.endswith("#system-east-gate")

        # Rim is in column 7 of 8, so two columns from the next sector's first.
        await page.get_by_role("combobox").select_option("2")
        await expect(page.locator(".range li")).to_have_text(["Rim 2 pc"])
        await page.locator(".in-range circle").click()
        await expect(heading(page)).to_have_text("Rim")

        before = await board(page)
        await page.get_by_role("button", name="Zoom in").click()
        assert (await board(page))["width"] == pytest.approx(1.6 * before["width"], rel=0.01)

        for title in ("Éast Gate", "Search", "Contents"):
            await page.go_back()
            await expect(heading(page)).to_have_text(title)
        assert await page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]


async def test_the_mouse_and_the_keyboard_pan_and_zoom(opened):
    async with opened(ending="#system-reach-0702", **DESKTOP) as page:
        await page.locator("#stars .viewport").focus()
        await page.keyboard.press("+")
        start = await board(page)
        await page.locator(".chosen circle").hover()
        await page.mouse.down()
        await page.mouse.move(200, 300, steps=4)
        await page.mouse.up()
        dragged = await board(page)
        assert dragged["x"] < start["x"] - 100
        await page.keyboard.press("ArrowLeft")
        await board_comes_to(page, lambda box: box["x"] > dragged["x"])
        await page.mouse.wheel(0, 300)
        await board_comes_to(page, lambda box: box["width"] < start["width"])

        await page.get_by_text("Layers").click()
        for layer in ("borders", "routes", "tunnels"):
            await expect(page.locator(f"#stars .{layer}:visible")).not_to_have_count(0)
            await page.get_by_label(layer).uncheck()
            await expect(page.locator(f"#stars .{layer}:visible")).to_have_count(0)


async def test_a_pinch_zooms(opened):
    async with opened(**PHONE) as page:
        before, session = await board(page), await page.context.new_cdp_session(page)
        for kind, half in (("touchStart", 30), ("touchMove", 50), ("touchMove", 60), ("touchEnd", 0)):
            fingers = [{"x": 180 + side * half, "y": 280} for side in (-1, 1) if half]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        await board_comes_to(page, lambda box: box["width"] == pytest.approx(2 * before["width"], rel=0.05))


async def test_a_card_a_region_and_the_logbook_keep_text_as_text(opened):
    async with opened(ending="#system-reach-0101", **PHONE) as page:
        await expect(page.locator(".page:visible")).to_contain_text(ATTACK)
        await page.goto(page.url.replace("reach-0101", "reach-0303"))
        await expect(heading(page)).to_have_text(ATTACK)
        await page.get_by_role("link", name="Logbook").click()
        await page.get_by_role("link", name="Moor").first.click()
        await expect(page.get_by_role("img", name="Hex map of Moor")).to_be_in_viewport()
        await expect(page.locator("img")).to_have_count(0)


async def test_without_a_script_the_maps_and_cards_are_there(opened):
    async with opened(java_script_enabled=False, **PHONE) as page:
        for words in ("A quiet port.", "Jump to Nytecu", "Fine wine"):
            await expect(page.get_by_text(words).first).to_be_visible()
        await expect(page.locator("figure > svg:visible")).to_have_count(2)
        await expect(page.get_by_role("img", name="Nav map of Cyvuspe")).to_be_visible()
        await expect(page.get_by_role("searchbox")).to_have_count(0)


async def test_the_gms_copy_is_marked_on_every_screen_and_sheet(opened):
    async with opened("/atlas secrets:True", **PHONE) as page:
        sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(await page.pdf())).pages]
        assert len(sheets) > 4
        assert all("GM's copy" in " ".join(sheet.split()) for sheet in sheets)
        for link in ("Logbook", "Contents", "Zzwaste"):
            await page.get_by_role("link", name=link, exact=True).click()
            await expect(page.get_by_text("GM's copy:")).to_be_in_viewport()


async def test_a_search_takes_words_apart_and_back_finds_it_again(opened):
    async with opened(**DESKTOP) as page:
        for typed, name in (("Haven (Reach 0101)", "Haven"), ("rim", "Rim")):
            await page.get_by_role("searchbox").fill(typed)
            await page.keyboard.press("Enter")
            await expect(heading(page)).to_have_text(name)
        for _ in range(3):
            await page.go_back()
        await expect(page.get_by_role("searchbox")).to_have_value("Haven (Reach 0101)")
        await expect(page.locator("#found a").first).to_have_text("Haven")


@pytest.mark.parametrize(
    ("ending", "first", "sheets"), [("#sector-east", "East", 2), ("#system-cyvuspe", "Cyvuspe", 2)]
)
async def test_an_open_page_prints_alone_from_the_first_sheet(opened, ending, first, sheets):
    async with opened(ending=ending, **DESKTOP) as page:
        printed = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(await page.pdf())).pages]
        assert (first in printed[0], len(printed) <= sheets, "Haven" in "".join(printed)) == (
            True,
            True,
            False,
        )


BOTH = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


def near(box):
    return pytest.approx(box, abs=2)


@BOTH
async def test_back_restores_the_map_and_a_button_returns_to_the_party(opened, device):
    async with opened(**device) as page:
        await page.get_by_role("button", name="Zoom in").click()
        await page.keyboard.press("ArrowDown")
        await page.keyboard.press("ArrowRight")
        panned = await board(page)
        await page.get_by_role("searchbox").fill("becks world")
        await page.keyboard.press("Enter")
        await expect(heading(page)).to_have_text("Beck's World")
        assert await board(page) != near(panned)
        for title in ("Search", "Contents"):
            await page.go_back()
            await expect(heading(page)).to_have_text(title)
        assert await board(page) == near(panned)
        await page.get_by_role("button", name="Return to the party").click()
        await expect(page.locator("a.party.chosen circle")).to_be_in_viewport()


async def test_every_secret_is_marked_in_the_gms_copy_and_none_in_the_players(opened):
    unmarked = """() => {
        for (const each of document.querySelectorAll("mark, svg, script, style, .page:has(.whole)")) each.remove();
        for (const link of document.querySelectorAll("[data-marked]")) link.remove();
        return document.querySelector("#pages").textContent.match(/.{0,30}(zz|pirate).{0,30}/gi);
    }"""
    async with opened("/atlas secrets:True", **DESKTOP) as page:
        await page.get_by_role("searchbox").fill("zzlair")
        await expect(page.locator("#found li mark").first).to_contain_text("hidden")
        await page.evaluate(
            """() => document.querySelectorAll("a:has(+ mark), b:has(+ mark), #found")
                .forEach((each) => each.setAttribute("data-marked", ""))"""
        )
        assert await page.evaluate(unmarked) is None
    async with opened(**DESKTOP) as page:
        await expect(page.locator("mark, .has-secret")).to_have_count(0)


async def test_on_a_phone_a_card_takes_the_screen_and_the_switches_fold_away(opened):
    async with opened(ending="#system-haven", **PHONE) as page:
        await expect(page.get_by_label("Tunnels")).to_be_hidden()
        assert (await page.locator("#pages").bounding_box())["height"] > 350
        await page.get_by_role("button", name="Hide the map").click()
        assert (await page.locator("#pages").bounding_box())["height"] > 520
        await page.get_by_role("button", name="Show the map").click()
        await page.get_by_text("Layers").click()
        await expect(page.get_by_label("Tunnels")).to_be_visible()


@BOTH
async def test_a_world_in_the_maps_corner_is_clear_of_the_buttons(opened, device):
    async with opened(ending="#system-haven", **device) as page:  # at 0101
        world = await page.locator(".chosen circle").bounding_box()
        switches = await page.locator(".layers").bounding_box()
        assert world["y"] >= switches["y"] + switches["height"]


async def test_on_a_phone_what_is_found_shows_above_the_keyboard(opened):
    async with opened(**PHONE) as page:
        await page.keyboard.press("+")
        await page.keyboard.press("ArrowDown")
        before = await board(page)
        await page.get_by_role("searchbox").fill("rim")
        assert (await page.locator("#found a").first.bounding_box())["y"] < 700 / 3
        await page.get_by_role("searchbox").fill("")
        assert await board(page) == near(before)


async def test_page_down_scrolls_a_page_that_a_link_opened(opened):
    async with opened(ending="#system-cyvuspe", **DESKTOP) as page:
        await page.keyboard.press("PageDown")
        await comes_true(page, "() => document.querySelector('#pages').scrollTop > 50")


async def test_a_secrets_ring_lies_over_the_map_and_is_in_the_key(opened):
    async with opened("/atlas secrets:True", **DESKTOP) as page:
        # Haven has notes, Den has pirates, Zzlair is hidden and Zzstar is unexplored.
        await expect(page.locator("[data-page=sector-reach] > svg > g ~ .has-secret")).to_have_count(4)
        await expect(page.locator("#contents .key")).to_contain_text("Has a secret")


async def test_a_swipe_or_the_wheel_on_a_regions_map_scrolls_the_page(opened):
    scrolled = "() => document.querySelector('#pages').scrollTop > 50"
    async with opened(ending="#region-moor", **PHONE) as page:
        session = await page.context.new_cdp_session(page)
        for kind, y in (
            ("touchStart", 420),
            *(("touchMove", y) for y in range(400, 200, -20)),
            ("touchEnd", 0),
        ):
            await session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 100, "y": y}] if y else []}
            )
        await comes_true(page, scrolled)
    async with opened(ending="#region-moor", **DESKTOP) as page:
        await page.mouse.move(600, 350)
        await page.mouse.wheel(0, 300)
        await comes_true(page, scrolled)


async def comes_true(page, script):
    async with asyncio.timeout(20):
        while not await page.evaluate(script):
            await asyncio.sleep(0.05)


@BOTH
async def test_a_region_opens_near_the_party_and_its_hexes_answer(opened, device):
    async with opened(ending="#region-moor", **device) as page:
        number = await page.locator(".open text", has_text="5051").bounding_box()
        await page.mouse.click(number["x"] + number["width"] / 2, number["y"] + 3 * number["height"])
        await expect(page.locator(".open .chosen-hex")).to_contain_text("5051")
        await expect(page.locator(".open .chosen-hex")).to_contain_text("A ford")
        assert (await page.locator(".open .ring").bounding_box())["width"] > 70
        await page.get_by_role("link", name="Logbook").click()
        await expect(page.locator("#logbook ul").first).to_contain_text("The last word")
        await page.goto(page.url.replace("logbook", "region-moor/0303"))
        await page.get_by_role("link", name="Logbook").click()
        await page.get_by_role("link", name="Moor 5051").first.click()
        await expect(page.locator(".open .ring")).to_be_in_viewport(ratio=1)
        assert page.url.endswith("#region-moor/5051")


async def test_panning_never_ends_on_nothing(opened):
    async with opened(ending="#region-moor/5051", **DESKTOP) as page:
        await page.locator(".open .viewport").evaluate("(view) => view.scrollBy(-1300, -900)")
        await comes_true(
            page,
            """() => {
                const [view, board] = [".viewport", ".board"].map((each) => document.querySelector(`.open ${each}`));
                const scale = board.clientWidth / board.dataset.width;
                return [...document.querySelectorAll(".open [data-spot]")].some((line) => {
                    const [x, y] = line.dataset.spot.split(" ").map((each) => each * scale);
                    const [across, down] = [x - view.scrollLeft, y - view.scrollTop];
                    return across > -3 && across < view.clientWidth + 3 && down > -3 && down < view.clientHeight + 3;
                });
            }""",
        )


@BOTH
async def test_addresses(opened, device):
    async with opened(ending="#system-nowhere", **device) as page:
        await expect(page.get_by_text("That address is not in this atlas")).to_be_visible()
        await page.goto(page.url.replace("nowhere", "east-0405"))  # as release 1.1 gave it
        await expect(heading(page)).to_have_text("Beck's World")
        await page.goto(page.url.replace("east-0405", "cyvuspe"))
        await page.locator(".open tr").last.scroll_into_view_if_needed()
        await page.get_by_role("link", name="Contents").click()
        await expect(page.get_by_text("That address is not in this atlas")).to_be_hidden()
        await page.get_by_role("link", name="Cyvuspe").last.click()
        await expect(heading(page)).to_be_in_viewport()


async def test_the_keys_and_the_switches_work_on_after_a_world_is_opened(opened):
    async with opened(ending="#system-rim", **DESKTOP) as page:
        await page.get_by_text("Layers").click()
        await page.get_by_label("Tunnels").uncheck()
        await page.locator("a[href='#system-east-gate'] circle").click()
        await expect(heading(page)).to_have_text("Éast Gate")
        before = await board(page)
        await page.keyboard.press("+")
        zoomed = await board(page)
        assert zoomed["width"] == pytest.approx(1.6 * before["width"], rel=0.01)
        for _ in range(12):
            await page.keyboard.press("Shift+Tab")
        assert await board(page) == near(zoomed)
        await page.get_by_label("Tunnels").check()
        await page.go_back()
        assert await page.get_by_label("Tunnels").is_checked() == bool(
            await page.locator("#stars .tunnels:visible").count()
        )


async def test_range_counts_tunnels_where_the_game_goes_by_them(opened):
    async with opened("tunnels", "#system-troy", **DESKTOP) as page:
        await page.get_by_role("combobox").select_option(label="2 tunnels")
        await expect(page.locator(".range li")).to_have_text(["War 1 tunnel", "Death 2 tunnels"])


async def test_a_printed_sector_has_its_key_and_a_nav_table_its_heading(opened):
    async with opened(ending="#sector-east", **DESKTOP) as page:
        assert "Starport" in PdfReader(io.BytesIO(await page.pdf())).pages[0].extract_text()
    async with opened(ending="#system-cyvuspe", **DESKTOP) as page:
        printed = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(await page.pdf(format="A5"))).pages]
        with_rows = [sheet for sheet in printed if re.search(r"\d\dx\d\d \w", sheet)]
        assert (len(with_rows) > 1, all("Square" in sheet for sheet in with_rows)) == (True, True)


async def test_a_whole_sector_and_a_long_key_fit_the_first_sheet_of_letter_paper(opened):
    async with opened("tall", "#sector-deep", **DESKTOP) as page:
        first = PdfReader(io.BytesIO(await page.pdf(format="Letter"))).pages[0].extract_text()
        assert ("3240" in first, "Gas giant" in first, "Capital" in first) == (True, True, True)


async def test_it_has_parties_tallies_and_unexplored_stars_and_says_to_download_it(opened, atlases):
    async with opened(**DESKTOP) as page:
        for words in ("Scouts", "Rations"):
            await expect(page.locator("#contents")).to_contain_text(words)
        await expect(page.locator("#sector-east")).to_contain_text("Unexplored 0808")
        assert await page.evaluate("document.compatMode") == "CSS1Compat"
    with urlopen(atlases["/atlas"]) as file:
        assert b"download this file" in file.readline()
