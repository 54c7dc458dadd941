"""Saved ships, their calls, and their lines in the tallies."""

from collections.abc import Sequence
from dataclasses import replace

from bot.campaign.scope import PARTY_OF_SCOPE, Scope, WritableScope
from bot.party import store as parties
from bot.party.model import Party
from bot.plain import fold
from bot.ship import deal_store
from bot.ship.model import Books, Posting, Ship
from bot.tallies import store as tallies
from bot.tallies.rules import Line, Tally

CREDITS, FUEL = "Credits", "Fuel"


async def other_tallies(scope: Scope, aboard: Books | None) -> list[Tally]:
    """A party's tallies, without the money and the fuel that are told with any ship's books."""
    told = (fold(CREDITS), fold(FUEL)) if aboard else ()
    return [each for each in await tallies.tallies(scope) if each.secret or fold(each.name) not in told]


async def find(scope: Scope) -> Ship | None:
    """The ship of the scope's party, if it has one."""
    row = await scope.sql.one(
        "SELECT ships.*, drive AS jump FROM ships JOIN parties ON parties.id = party_id "
        f"WHERE party_id = {PARTY_OF_SCOPE}",
        scope.campaign_id,
        scope.party_id,
    )
    return Ship(**{figure: row[figure] for figure in Ship.__dataclass_fields__}) if row else None


async def books(scope: Scope) -> Books | None:
    # A reader holds no lock, so the ship may be removed, with its calls, between these two.
    if (ship := await find(scope)) is None or (call := await deal_store.current_call(scope, ship)) is None:
        return None
    totals = {fold(tally.name): tally.total for tally in await tallies.tallies(replace(scope, secrets=False))}
    return Books(
        ship,
        call,
        totals.get(fold(CREDITS), 0),
        totals.get(fold(FUEL), 0),
        await deal_store.cargo(scope, ship),
        await deal_store.bookings(scope, ship),
    )


async def save(scope: WritableScope, party: Party, ship: Ship) -> None:
    """Change a party's ship, or give it one that has no id yet."""
    columns = {name: value for name, value in vars(ship).items() if name not in ("id", "jump")}
    if ship.jump != party.drive:
        await parties.set_drive(scope, party, ship.jump)
    if ship.id:
        await scope.sql.update("ships", ship.id, **columns)
        return
    ship_id = await scope.sql.insert("ships", campaign_id=scope.campaign_id, party_id=party.id, **columns)
    await deal_store.begin_call(scope, replace(ship, id=ship_id), party.day)
    for name in (CREDITS, FUEL):
        await tallies.public_one(scope, name)


async def remove(scope: WritableScope, ship: Ship) -> None:
    """Delete a ship, with what it carries. The tallies stay."""
    await scope.sql.delete("ships", ship.id)


async def write_lines(scope: WritableScope, line: Line, money: int, fuel: int) -> None:
    """Write a line in each of the two tallies that changes."""
    for name, amount in ((CREDITS, money), (FUEL, fuel)):
        if amount:
            await tallies.add_line(scope, await tallies.public_one(scope, name), replace(line, amount=amount))


async def post(scope: WritableScope, date: int, posting: Posting) -> None:
    await write_lines(scope, Line(date, 0, why=posting.why), posting.credits, posting.fuel)


async def strike_deals(scope: WritableScope, call_ids: Sequence[int], date: int) -> bool:
    """Delete the deals that people made at these calls, with their lines, and say if there were any."""
    deals = await deal_store.made_at(scope, call_ids)
    await deal_store.delete(scope, deals)
    struck = await tallies.strike_lines(scope, call_ids)
    # A line that was folded into others can only be reversed.
    money = struck[fold(CREDITS)] - sum(deal.credits for deal in deals)
    fuel = struck[fold(FUEL)] - sum(deal.fuel for deal in deals)
    await write_lines(scope, Line(date, 0, why="Undid a call's deals"), money, fuel)
    return bool(deals)
