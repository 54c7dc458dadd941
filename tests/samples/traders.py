"""A Merchant Trader at Regina, with the worlds of the trading rules' worked examples."""

import json

import pytest

# Regina is Ri Ht with a gas giant, Hefry is Ni Va with no free fuel, and Dry has no fuel at all.
WORLDS = """Name,Hex,UWP,PBG
Regina,0202,A788899-C,703
Hefry,0201,C200423-7,320
Ruie,0102,C776977-7,701
Dry,0301,E500300-7,100
Far,0401,B564500-9,101
"""
POLYMERS = ["Polymers", "trade", 7000, 105, None]


@pytest.fixture
async def trader(table, gm):
    await gm(
        "/campaign create name:Traders game:traveller",
        f"/sector import file:{table.file('reach.csv', WORLDS)}",
        "/travel to:Regina",
        "/ship type:Merchant Trader name:Marigold",
        "Edit",
        "broker:+2",
        "/tally name:Credits set:500,000",
    )


async def port(person):
    return await person("/party", "Port")


async def fixed_port(table, person, *, stock=(POLYMERS,), dice=(8, 8), traffic=(100, 5, 11, 24)):
    """Open the port as if these had been thrown. `dice` are every lot's 2D, to buy and to sell."""
    await port(person)
    async with table.db.transaction() as sql:
        market_id, thrown = await sql.one("SELECT id, dice FROM markets ORDER BY id DESC")
        names = [*json.loads(thrown), *(lot[0].lower() for lot in stock)]
        await sql.update(
            "markets", market_id, stock=json.dumps(stock), dice=json.dumps(dict.fromkeys(names, dice))
        )
        await sql.run(
            "UPDATE traffic SET (freight, high, middle, low) = (?, ?, ?, ?) WHERE market_id = ?",
            *traffic,
            market_id,
        )
    return await port(person)


def label(card, start):
    return next(each for each in [*card.labels, *card.options("More…")] if each.startswith(start))


async def tap(card, start, by=None):
    return await card.click(label(card, start), by)


async def buying(card, goods="Polymers", by=None):
    return await card.choose(
        "Buy…", next(each for each in card.options("Buy…") if each.startswith(goods)), by
    )


async def buy(card, tons, goods="Polymers", by=None):
    return await (await buying(card, goods, by)).person(f"tons:{tons}")


async def through(seen):
    """Get past a distress call, if a jump heard one."""
    return await seen.click("Jump on") if "Jump on" in seen.labels else seen


async def jump(gm, world):
    return await through(await (await gm("/party")).choose("Jump", world))


async def totals(person):
    """The account, the tons in the hold and the fuel, as `/ship` gives them."""
    ((money, hold, fuel),) = (await person("/ship")).match(
        r"\*\*(−?Cr[0-9,]+)\*\* · hold ([0-9]+)/.* fuel (-?[0-9]+)/"
    )
    return int(money.replace("Cr", "").replace(",", "").replace("−", "-")), int(hold), int(fuel)
