from bot.logbook import store
from tests.rigs.table import ROLL_CYVUSPE, fill


def entries(page):
    return page.match(r"(?m)^- (.*)")


async def test_play_writes_it_and_undo_takes_its_entries(table, gm, player):
    await fill(table)
    page = await player("/logbook")
    met, _, merchant = entries(page)[0].removesuffix(" *(Main party)*").rpartition(": ")
    assert met == "**Haven:** Met on departure"
    assert merchant.startswith(("Frontier trader", "Merchant freighter", "Merchant liner", "Merchant trader"))
    assert page.match(r"Moor \d{4}:\*\* Explored")
    assert f"{merchant}. In truth: Raider" in await page.click("GM view", by=gm)
    assert not entries(await player("/logbook find:raider"))
    await player("/note text:A close call")
    await gm("/campaign undo")
    page = await player("/logbook")
    assert (merchant in page, "A close call" in page) == (False, True)
    await gm("/campaign redo")
    assert merchant in await player("/logbook")


async def test_a_secret_note_is_its_writers_and_the_gms(table, gm, player, haven):
    note = await player("/note text:I kept the këy secret:True")
    assert note.private
    own = await player("/logbook find:KEY secret:True")
    assert "I kept" in own
    assert "I kept" not in await own.click("Post")
    for reader, line in (
        (player, "/logbook"),
        (player, "/system show"),
        (table.other_player, "/logbook secret:True"),
    ):
        assert "I kept" not in await reader(line)
    assert "I kept" in await gm("/logbook", "GM view")
    for label in note.labels:
        await note.refuses(label, by=table.other_player)
    await note.click("Reveal")
    assert "I kept the këy (User12)" in await table.other_player("/system show")


async def test_the_menu_lets_the_writer_or_a_gm_change_an_entry(table, gm, player, haven):
    page = await player("/note text:Teh mayor", "/logbook")
    assert not (await page.choose("Open an entry", "Teh mayor", by=table.other_player)).buttons
    assert (await page.choose("Open an entry", "Teh mayor")).labels == ["Edit", "Delete"]
    await player("Edit")
    assert "can't be empty" in await player.refused("text:")
    await player("Try again", "text:The mayor")
    await (await gm("/logbook")).choose("Open an entry", "The mayor")
    await gm("Delete", "Delete")
    assert "mayor" not in await player("/logbook")


async def test_a_note_follows_its_place_and_outlives_it(gm, player, haven):
    async def known():
        return [entry for entry in entries(await player("/logbook")) if "Arrived" not in entry]

    assert (await gm("/note text:Cold about:Lair")).private
    assert not await known()
    await gm("/system edit system:Lair hidden:False name:Den")
    assert await known() == ["**Den:** Cold *(User11)*"]
    await gm("/system delete system:Den", "Delete")
    assert await known() == entries(await player("/logbook about:den")) == ["**Den:** Cold *(User11)*"]
    await gm("/campaign undo", "/campaign undo", "/system delete system:Lair", "Delete")
    assert not await known()
    await player.refused("/logbook about:Lair")
    assert "Lair: Cold" in await gm("/logbook about:Lair")


async def test_a_note_about_a_base(gm, player):
    await gm(ROLL_CYVUSPE, "/point add system:Cyvuspe type:Base name:Perry", "/travel to:Cyvuspe")
    assert "Perry (Cyvuspe)" in await player.offered("/note about:per")
    await player("/note text:Bad coffee about:perry")
    assert "Perry: Bad coffee" in await player("/system show")
    await gm("/point edit system:Cyvuspe point:Perry hidden:True")
    assert "coffee" not in await player("/logbook")
    await player.refused("/note text:x about:Perry")


async def test_no_undo_brings_back_an_erased_note(table, gm, player, haven):
    await player("/note text:Mine alone")
    await gm("/system edit system:Haven name:Port", "/system delete system:Port", "Delete")
    assert not await table.db.reader.all(
        "SELECT 1 FROM changes WHERE old || ifnull(new, '') LIKE '%Mine alone%'"
    )
    await player("/privacy", "Erase my data")
    assert "Mine alone" not in await gm("/campaign undo", "/campaign undo", "/logbook", "GM view")


async def test_an_attached_result_is_a_secret_entry_that_post_reveals(gm, player, haven):
    await gm("/table set name:Docks entries:A *strike*", "/table attach table:Docks on:arrival")
    arrived = await gm("/system edit system:Lair gm_notes:Trap", "/travel to:Lair", "Place the party here")
    assert "GM notes on Lair: Trap" in arrived.aside
    assert "strike" not in await player("/logbook")
    await arrived.aside.refuses("Post", by=player)
    await arrived.aside.click("Post")
    assert "Lair: A *strike*" in await player("/logbook")


async def test_the_limits(gm, player, haven, monkeypatch):
    monkeypatch.setattr(store, "MAX_ENTRIES", 4)
    monkeypatch.setattr(store, "MAX_PLAYERS_NOTES", 2)
    await player("/note text:One", "/note text:Two")
    assert "at most 2 notes" in await player.refused("/note text:Three")
    await gm("/travel to:Lair", "Place the party here", "/note text:Three")
    assert "Haven: Arrived" not in (page := await player("/logbook"))
    assert len(entries(page)) == 4
    await gm("/note text:Four")
    assert "is full" in await gm.refused("/note text:Five")
    assert "2,000" in await gm.refused(f"/note text:{'x' * 2001}")


async def test_a_note_comes_up_once_for_its_own_party(table, gm, player):
    await gm("/campaign create name:Main game:traveller", "/system add name:Haven", "/travel to:Haven")
    await player(
        "/note text:Mortgage on:1105-031", "/note text:Wages on:+7", "/note text:zzmine on:+1 secret:True"
    )
    await gm("/system add name:Lair hidden:True", "/note text:zzlair on:+2 about:Lair")
    assert "Due in 7 days, on 008-1105: Wages" in await gm("/party")
    away = table.person(11, channel_id=200)
    assert "Due" not in await away("/campaign party name:Scouts", "/date advance:40")
    passed = await gm("/date advance:10")
    assert (passed.match(r"Due (\S+):\*\* (\w+)"), passed.aside.match("zz\\w+")) == (
        [("008-1105", "Wages")],
        ["zzmine", "zzlair"],
    )
    caught_up = await gm("Catch up")
    assert (caught_up.match(r"Due (\S+):\*\* (\w+)"), caught_up.message.reply.aside) == (
        [("031-1105", "Mortgage")],
        None,
    )
    assert "Due" not in await gm("/date", "Next day")
    assert "Mortgage" in await gm("/campaign undo", "/campaign undo", "/party")


async def test_a_notes_day_can_be_changed_and_is_never_past(gm):
    await gm("/campaign create name:Main", "/date advance:5")
    assert "not after today" in await gm.refused("/note text:Rent on:Day 3")
    assert "like +30" in await gm.refused("/note text:Rent on:soon")
    assert "due Day 16" in await gm("/note text:Rent on:+3 secret:True", "Edit", "due:+10")
    assert "due Day 16" in await gm("Edit", "text:Rent again")
    assert "due" not in await gm("Edit", "due:")


async def test_a_gms_search_finds_secrets_at_once(gm, player):
    await gm("/system add name:Haven", "/system edit system:Haven gm_notes:The cult meets here.")
    await gm("/note text:The cult's price secret:True")
    found = await gm("/logbook find:cult")
    assert (found.private, "The cult's price" in found, "Haven: The cult meets here." in found) == (
        True,
        True,
        True,
    )
    for seen in (await found.click("Post"), await player("/logbook find:cult secret:True")):
        assert "No entry matches" in seen
