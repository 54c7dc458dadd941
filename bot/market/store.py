"""Saved markets. What is thrown for one is no edit, so that no undo throws it again."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.campaign.scope import Scope, WritableScope
from bot.dice.source import DiceSource
from bot.dice.table import TWO_D6
from bot.market import goods
from bot.market.goods import MAX_GOODS, GoodsTable, UnreadableGoodsError
from bot.market.port import Market, Port
from bot.market.rules import MARKET_DAYS, Lot, throw_stock, throw_traffic
from bot.plain import fold
from bot.ship import deal_store
from bot.ship.model import Books, Call, Load
from bot.starmap.model import System
from bot.storage import journal
from bot.storage.sql import Rows
from bot.tables import store as tables
from bot.tables import trade_goods
from bot.world.remarks import for_trade

MOST_KEPT = 200  # markets, for a campaign; the oldest go


async def goods_table(scope: Scope) -> GoodsTable:
    """Read the campaign's goods. A GM's table is used even while the players can't roll on it."""
    scope = replace(scope, secrets=True)
    table = await tables.find(scope, trade_goods.NAME)
    assert table  # there is a built-in one
    if table.id and (await tables.sizes(scope, [table.id]))[table.id][0] > MAX_GOODS:
        raise UnreadableGoodsError("", f"It can have at most {MAX_GOODS} rows.")
    return goods.read(table, await tables.Shelf(scope).rows(table))


async def _find(scope: Scope, here: System, day: int, call: Call) -> Market | None:
    """The market that covers a day. Parties on different days can make two overlap, and a call keeps to its own."""
    row = await scope.sql.one(
        "SELECT * FROM markets WHERE system_id = ? AND day BETWEEN ? AND ? "
        "ORDER BY EXISTS (SELECT 1 FROM deals WHERE call_id = ? AND market_id = markets.id) DESC, id",
        here.id,
        day - MARKET_DAYS + 1,
        day,
        call.id,
    )
    if row is None:
        return None
    stock = [Lot._make(lot) for lot in json.loads(row["stock"])]
    dice, bids = json.loads(row["dice"]), json.loads(row["bids"])
    return Market(row["id"], row["day"], stock, row["throws"], dice, bids, bool(row["black"]))


async def _throw(scope: WritableScope, here: System, day: int, table: GoodsTable) -> Market:
    sql, dice = scope.sql, DiceSource()
    stock, throws = throw_stock(dice, table, for_trade(here.world)), dice.finish()
    market_id = await sql.insert(
        "markets",
        campaign_id=scope.campaign_id,
        system_id=here.id,
        day=day,
        stock=json.dumps(stock),
        throws=throws,
    )
    await sql.run(
        "DELETE FROM markets WHERE id IN (SELECT id FROM markets WHERE campaign_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        scope.campaign_id,
        MOST_KEPT,
    )
    await sql.run(
        "DELETE FROM traffic WHERE campaign_id = ? AND NOT EXISTS (SELECT 1 FROM markets WHERE id = market_id)",
        scope.campaign_id,
    )
    return Market(market_id, day, stock, throws)


async def _with_dice(scope: WritableScope, market: Market, books: Books) -> Market:
    """Throw the prices' dice for any goods, in stock or aboard, that have none yet."""
    goods_here = [lot.goods for lot in market.stock] + [cargo.goods for cargo in books.cargo]
    names = [name for name in map(fold, goods_here) if name not in market.dice]
    if not names:
        return market
    source = DiceSource()
    dice = {
        **market.dice,
        **{name: [source.throw(TWO_D6, way) for way in ("purchase", "sale")] for name in names},
    }
    await scope.sql.update("markets", market.id, dice=json.dumps(dice))
    return replace(market, dice=dice)


async def _traffic(
    scope: WritableScope, market: Market, here: System, near: Sequence[System]
) -> dict[int, Load]:
    """Give what waits for each world, and throw it for any that has none yet."""
    rows = await scope.sql.all("SELECT * FROM traffic WHERE market_id = ? ORDER BY id DESC", market.id)
    saved = {row["system_id"]: deal_store.load_in(row) for row in rows}
    starport = here.world.profile.starport
    thrown = {world.id: throw_traffic(DiceSource(), starport) for world in near if world.id not in saved}
    new = Rows.of([{"system_id": system_id, **load._asdict()} for system_id, load in thrown.items()])
    await scope.sql.insert_all("traffic", new, campaign_id=scope.campaign_id, market_id=market.id)
    return saved | thrown


async def open_port(
    scope: WritableScope,
    books: Books,
    here: System,
    near: Sequence[System],
    parsecs: Mapping[int, int],
    day: int,
) -> Port:
    """Read the market that covers a day, and throw whatever it still lacks."""
    table = await goods_table(scope)
    async with journal.unrecorded(scope.sql):
        market = await _find(scope, here, day, books.call) or await _throw(scope, here, day, table)
        market = await _with_dice(scope, market, books)
        traffic = await _traffic(scope, market, here, near)
    return Port(
        here, books, market, table, near, parsecs, traffic, await deal_store.made_in(scope, market.id)
    )


async def save_rulings(scope: WritableScope, market: Market, traffic: dict[int, Load]) -> None:
    """Save what a GM can change of a market."""
    await scope.sql.update(
        "markets", market.id, stock=json.dumps(market.stock), bids=json.dumps(market.bids), black=market.black
    )
    for system_id, load in traffic.items():
        await scope.sql.save("traffic", {"market_id": market.id, "system_id": system_id}, **load._asdict())
