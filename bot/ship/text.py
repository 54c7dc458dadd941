"""A ship and its books, in words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.campaign.clock import Clock
from bot.plain import counted, escape, listed
from bot.reply import dotted
from bot.ship.model import Books, Cargo, Deal, Load, Posting, Ship
from bot.ship.rules import Bill, bill
from bot.starmap.model import System


def cr(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}Cr{abs(amount):,}"


def signed(amount: int) -> str:
    return f"+{cr(amount)}" if amount > 0 else cr(amount)


def load_told(load: Load) -> str:
    """Say a load like "22 t, 2 high, 11 low"."""
    return ", ".join(
        f"{count:,} {what}" for count, what in zip(load, ("t", "high", "middle", "low"), strict=True) if count
    )


def bill_told(owed: Bill) -> str:
    return ", ".join(
        f"{line.replace('_', ' ')} {amount:,}" for line, amount in owed._asdict().items() if amount
    )


def standing(books: Books, today: Clock) -> str:
    """Say a ship's money, hold, fuel and next bill on one line."""
    ship, owed = books.ship, bill(books.ship).total
    return dotted(
        f"**{cr(books.credits)}**",
        f"hold {books.tons:,}/{ship.hold:,} t",
        f"fuel {books.fuel:,}/{ship.tank:,} t",
        f"{cr(owed)} due on {today.on(ship.next_bill)}" if owed else "",
    )


def cost_told(lot: Cargo) -> str:
    return f"{'bought' if lot.origin_id else 'valued'} at {cr(lot.paid)}"


def cargo_told(books: Books) -> list[str]:
    return [f"{lot.tons:,} t {lot.goods}, {cost_told(lot)}" for lot in books.cargo]


def bookings_told(books: Books, worlds: Mapping[int, System]) -> list[str]:
    """Say as plain text what is booked for each world. `worlds` has those that the reader knows."""
    names = {system_id: world.label for system_id, world in worlds.items()}
    return [
        f"Booked for {names.get(system_id, 'another world')}: {load_told(load)}, paying {cr(load.fare)}"
        for system_id, load in books.bookings.items()
    ]


def figures_told(ship: Ship) -> str:
    return dotted(
        f"{ship.hull:,} t",
        f"jump-{ship.jump}",
        f"crew of {ship.crew:,}",
        counted(ship.cabins, "cabin") if ship.cabins else "",
        counted(ship.low_berths, "low berth") if ship.low_berths else "",
        f"Broker {ship.broker:+}",
    )


def overload(books: Books) -> str:
    """Warn of a ship that a GM has left with more than it has room for."""
    ship, booked = books.ship, books.booked
    if (
        books.tons <= ship.hold
        and booked.high + booked.middle <= ship.cabins
        and booked.low <= ship.low_berths
    ):
        return ""
    return "⚠️ It carries more than it has room for. *Edit hold* changes that."


def deal_told(deal: Deal, destination: str = "") -> str:
    """Say a person's deal as plain text."""
    tons = abs(deal.cargo.tons)
    match deal.kind:
        case "booking":
            return f"Booked {load_told(deal.load)} for {destination}"
        case "refuelling":
            return f"Refuelled {deal.fuel:,} t{f' for {cr(-deal.credits)}' if deal.credits else ', free'}"
        case _:
            verb = "Bought" if deal.kind == "purchase" else "Sold"
            return f"{verb} {tons:,} t {deal.cargo.goods} for {cr(abs(deal.credits))}"


def postings_told(postings: Sequence[Posting], books: Books) -> str:
    """Sum up on one line what a trip or some days did to the books, which are as that left them."""
    cost = Counter[str]()
    for posting in postings:
        cost[posting.kind] -= posting.credits
    months = sum(posting.bills for posting in postings)
    items = {
        "bill": "the month's bill" if months == 1 else f"{months} months' bills",
        "berthing": "berthing",
        "refuelling": "fuel",
    }
    paid = [f"{cr(cost[kind])} for {what}" for kind, what in items.items() if cost[kind]]
    sentences = [
        *(f"{escape(each.why)}, for **{cr(each.credits)}**." for each in postings if each.kind == "delivery"),
        f"Paid {listed(paid)}." if paid else "",
        f"**The account is overdrawn, at {cr(books.credits)}.**" if paid and books.credits < 0 else "",
        "Took on free fuel." if "refuelling" in cost and not cost["refuelling"] else "",
        # The plant's weekly ton is no news, unless it was the last.
        _tank(books) if "jump" in cost or ("plant" in cost and books.fuel <= 0) else "",
    ]
    return " ".join(filter(None, sentences))


def _tank(books: Books) -> str:
    return f"Fuel is at {books.fuel:,}/{books.ship.tank:,} t." if books.fuel > 0 else "**The tank is empty.**"
