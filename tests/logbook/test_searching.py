from bot.logbook import store as logbook
from tests.rigs.campaign_files import campaign_file


async def test_a_long_logbook_is_searched_outside_the_bot_and_keeps_its_secrets(
    table, gm, player, monkeypatch
):
    entries = [
        {"id": n, "date": 1, "writer": "Zoë", "text": f"Café {n}", "secret": n == 77} for n in range(1, 301)
    ]
    await gm(f"/campaign import file:{table.file('c.json', campaign_file(entries=entries))}")
    monkeypatch.delattr(logbook, "newest")
    assert (await player("/logbook find:zoe CAFE 77")).match("Café ([0-9]+)") == ["277", "177"]
    assert (await gm("/logbook find:zoe CAFE 77")).match("Café ([0-9]+)") == ["277", "177", "77"]
