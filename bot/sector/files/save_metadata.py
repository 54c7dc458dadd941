"""Saves a sector's metadata: its place, its names, its polities and borders, its routes and its labels."""

from dataclasses import replace

from bot.campaign.scope import WritableScope
from bot.plain import code_span, counted, fold, quote
from bot.polity import store as polities
from bot.polity.model import MAX_CODES, Polities, Polity, has_polity, is_code, new_code, power_of
from bot.sector import store
from bot.sector.files.metadata import SIZE, FileBorder, Metadata
from bot.starmap import edits
from bot.starmap.model import Grid, Sector
from bot.starmap.store import StarMap

_CHARTED_SPACE = 0  # the plane of every sector that its file places


def _name(metadata: Metadata, code: str) -> str:
    """The name of the polity that a file gives a code.

    A file may name a code by a province, as in "Third Imperium, Domain of Deneb".
    """
    label = next((border.label for border in metadata.borders if border.code == code and border.label), "")
    name = metadata.allegiances.get(code, "")
    if power_of(code) and name.startswith(power_of(code)):
        return power_of(code)
    return name or (power_of(code) if len(code) == 4 else "") or label or power_of(code)


def _named(
    before: Polities, metadata: Metadata, in_plain_sight: set[str]
) -> tuple[dict[str, Polity], list[str]]:
    """The polities that the file's codes add or change, and each of its names that isn't used, with why.

    One that is saved keeps its name, and one that players know stays as they know it.
    """
    changed: dict[str, Polity] = {}
    unused = []
    for code in dict.fromkeys([*(border.code for border in metadata.borders), *metadata.allegiances]):
        implied = before.of(code)
        if implied is None or not is_code(code):
            continue
        name, why_not = _name(metadata, code) or implied.name, ""
        is_its_own, is_nameless = bool(implied.id and code in implied.codes), implied.name == code
        if implied.id and name == power_of(code):  # the GM may have renamed it
            name = implied.name
        elif is_its_own and not is_nameless:
            why_not = f"that code is already **{implied}**'s. If they are two, use `/polity set` and `claim`"
        elif is_its_own and fold(name) in before.saved | changed:
            why_not = "another polity has that name"
        elif implied.key in in_plain_sight:
            why_not = "players would see the change. `/polity set` can give it"
        if why_not:
            if code in metadata.allegiances and fold(name) != implied.key:
                unused.append(f"The name {quote(name)}, for {code_span(code)}: {why_not}.")
            name = implied.name
        polity = changed.get(fold(name)) or before.saved.get(fold(name))
        polity = polity or (replace(implied, name=name) if is_its_own else Polity(name))
        codes = tuple(dict.fromkeys([*polity.codes, code]))
        if codes != polity.codes or polity.key not in before.saved:
            changed[polity.key] = replace(polity, codes=codes[:MAX_CODES])
    return changed, unused


def _with_the_borders(
    before: Polities, named: dict[str, Polity], metadata: Metadata, in_plain_sight: set[str]
) -> list[Polity]:
    """The polities to save: those in `named`, with the names and colours that the file's borders add.

    A polity's name may be only a border's label, and its colour is its first border's.
    """
    changed = dict(named)
    for border in metadata.borders:
        if border.label and not has_polity(border.code) and fold(border.label) not in before.saved:
            changed.setdefault(fold(border.label), Polity(border.label))
    after = Polities((before.saved | changed).values())
    for border in metadata.borders:
        owner = _owner(after, border)
        polity = changed.get(owner.key) if owner else None
        if polity and not polity.colour and polity.key not in in_plain_sight:
            changed[polity.key] = replace(polity, colour=border.colour, colour_gives_way=True)
    return list(changed.values())


def _owner(known: Polities, border: FileBorder) -> Polity | None:
    return known.of(border.code) or known.saved.get(fold(border.label))


async def keep_secret(scope: WritableScope, metadata: Metadata) -> list[str]:
    """Give a new code to each polity that players don't know, if a public file calls its code something else.

    Otherwise the file's worlds would show them its name. Gives each change in words.
    """
    saved, told = await polities.saved(scope), []
    clashes = {
        code: polity
        for polity in saved.saved.values()
        for code in polity.codes
        if code in metadata.allegiances
        and not power_of(code)
        and polity.key not in (fold(code), fold(_name(metadata, code)))
    }
    if not clashes:
        return []
    known, taken = await polities.known(replace(scope, secrets=False)), await polities.taken_codes(scope)
    taken.update(metadata.allegiances)
    changed: dict[int, Polity] = {}
    for code, polity in clashes.items():
        if polity not in known:
            taken.add(new := new_code(polity.name, taken))
            codes = changed.get(polity.id, polity).codes
            changed[polity.id] = replace(polity, codes=tuple(new if each == code else each for each in codes))
            await polities.recode(scope, [code], new)
            told.append(f"**{polity}** is now {code_span(new)}")
    await polities.save(scope, changed.values())
    return told


async def _place(scope: WritableScope, sector: Sector, x: int, y: int) -> str:
    """Put a sector at its place among its neighbours, and say what was lost by it or why it can't be put there."""
    other = await StarMap(scope).sector_at(Grid(_CHARTED_SPACE, *SIZE), x, y)
    if other and other.id != sector.id:
        return f"Its place, {x},{y}, is {other}'s, so it has no neighbours. `/sector edit` can give it one."
    cut = await store.place(scope, sector, _CHARTED_SPACE, x, y)
    return f"{counted(cut, 'route')} to its old neighbours: it has moved." if cut else ""


async def save(scope: WritableScope, sector: Sector, metadata: Metadata) -> list[str]:
    """Save a file's metadata for a sector, and give what could not be used."""
    skipped = list(metadata.skipped)
    fits = sector.width <= SIZE[0] and sector.height <= SIZE[1]
    if metadata.from_xml and fits and (sector.width, sector.height) != SIZE:
        await edits.resize_sector(scope, sector, *SIZE)
    if metadata.position and fits and (metadata.from_xml or (sector.width, sector.height) == SIZE):
        skipped += filter(None, [await _place(scope, sector, *metadata.position)])
    if metadata.subsectors:
        await store.name_subsectors(scope, sector, metadata.subsectors)
    if not (metadata.from_xml or metadata.allegiances):
        return skipped
    before = await polities.saved(scope)
    # A hidden sector must change nothing on the players' maps.
    seen = before.among(await polities.codes_in_use(replace(scope, secrets=False))) if sector.hidden else {}
    named, unused = _named(before, metadata, set(seen))
    after = await polities.save(scope, _with_the_borders(before, named, metadata, set(seen)))
    if metadata.from_xml:
        owners = [_owner(after, border) for border in metadata.borders]
        borders = [
            (owner.id if owner and owner.id else None, each.label_hex, each.hexes)
            for owner, each in zip(owners, metadata.borders, strict=True)
        ]
        await polities.replace_borders(scope, sector, borders)
        await store.replace_marks(scope, sector, metadata.lanes, metadata.labels)
    return skipped + unused
