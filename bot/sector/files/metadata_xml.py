"""Reads Traveller Map's XML metadata. This runs in a worker."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from PIL import ImageColor

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import escape, quote
from bot.polity.model import MAX_BORDERS, MAX_LABELS, MAX_LANES, is_code
from bot.polity.territory import enclosed
from bot.sector.files.metadata import SIZE, FileBorder, Metadata, as_name, is_xml

_WAY = "Send one sector's XML metadata, as Traveller Map gives it."
_MOST_STEPS = 100_000  # in all of a file's borders
_WITH_ITS_EDGE = Area.sized(*SIZE).grown(1)


def _root(data: bytes) -> Element:
    refuse_unreadable(data, _WAY)
    if not is_xml(text := decode(data).text):
        raise UserError(f"That metadata is not XML. {_WAY}")
    try:
        root: Element = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise UserError(f"That XML has a DOCTYPE, which no metadata needs. {_WAY}") from None
    except ParseError as error:
        raise UserError(f"That XML is broken: {escape(str(error))}. {_WAY}") from None
    if root.tag == "Sectors":
        raise UserError(f"That XML is an index of sectors. {_WAY}")
    if root.tag != "Sector":
        raise UserError(f"That XML is about {quote(root.tag)}, and not a sector. {_WAY}")
    return root


def _hex(text: str | None) -> Hex:
    """Read a hex. One from outside the sector, such as 0000 or 3341, is allowed."""
    if not re.fullmatch(r"[0-9]{3,4}", (text or "").strip()):
        raise UserError(f"{quote(text or '')} is not a hex.")
    return Hex(*divmod(int(text or ""), 100))


def _number(text: str | None) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", (text or "0").strip()):
        raise UserError(f"{quote(text or '')} is not a whole number.")
    return int(text or 0)


def _colour(name: str) -> str:
    try:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name.strip()))
    except ValueError:
        return ""


def _border(found: Metadata, element: Element) -> None:
    path = [_hex(text) for text in (element.text or "").split()]
    inside = sorted(filter(_WITH_ITS_EDGE.holds, enclosed(path))) if path else []
    if not inside:
        raise UserError("It has no hexes in the sector.")
    code = element.get("Allegiance", "").strip()
    at = element.get("LabelPosition", "").strip()
    found.borders.append(
        FileBorder(
            code if is_code(code) else "",
            as_name(element.get("Label")),
            _colour(element.get("Color", "")),
            at if re.fullmatch("[0-9]{4}", at) and element.get("ShowLabel") != "false" else "",
            " ".join(map(str, inside)),
        )
    )


def _route(found: Metadata, element: Element) -> None:
    def end(which: str) -> Hex:
        place = _hex(element.get(which))
        x, y = (_number(element.get(f"{which}Offset{axis}")) for axis in "XY")
        if max(abs(x), abs(y)) > 2:
            raise UserError("It ends more than two sectors away.")
        return Hex(place.column + x * SIZE[0], place.row + y * SIZE[1])

    if end("Start") == end("End"):
        raise UserError("It ends where it starts.")
    found.lanes.append((end("Start"), end("End")))


def _label(found: Metadata, element: Element) -> None:
    if text := as_name(element.text):
        found.labels.append((_hex(element.get("Hex")), text))


def _region(found: Metadata, element: Element) -> None:
    if (text := as_name(element.get("Label"))) and element.get("LabelPosition"):
        found.labels.append((_hex(element.get("LabelPosition")), text))
    raise UserError("A region's fill is not drawn, only its label.")


def _subsector(found: Metadata, element: Element) -> None:
    if not re.fullmatch("[A-P]", letter := element.get("Index", "").strip().upper()):
        raise UserError("Its `Index` is not a letter from A to P.")
    if name := as_name(element.text):
        found.subsectors[letter] = name


def _allegiance(found: Metadata, element: Element) -> None:
    if name := as_name(element.text):
        found.allegiances[element.get("Code", "").strip()] = name


# How each part is read, and how many a file may have.
_PARTS: dict[str, tuple[Callable[[Metadata, Element], None], int]] = {
    "Subsector": (_subsector, 100),
    "Allegiance": (_allegiance, MAX_BORDERS),
    "Border": (_border, MAX_BORDERS),
    "Route": (_route, MAX_LANES),
    "Label": (_label, MAX_LABELS // 2),
    "Region": (_region, MAX_LABELS // 2),
}


def read_metadata(data: bytes) -> Metadata:
    """Read a sector's XML metadata. Parts that can't be read are listed in `skipped`."""
    root = _root(data)
    found = Metadata(from_xml=True, name=as_name(root.findtext("Name")))
    if sum(len(border.text or "") for border in root.iter("Border")) > 5 * _MOST_STEPS:
        raise UserError(f"That XML's borders take more than {_MOST_STEPS:,} steps. {_WAY}")
    if root.findtext("X") and root.findtext("Y"):
        try:
            found.position = _number(root.findtext("X")), _number(root.findtext("Y"))
        except UserError as error:
            found.skipped.append(f"The position: {error}")
    for tag, (read, most) in _PARTS.items():
        if len(elements := list(root.iter(tag))) > most:
            raise UserError(
                f"That XML has {len(elements):,} {tag.lower()}s, and a sector holds {most:,}. Take some out."
            )
        for number, element in enumerate(elements, 1):
            try:
                read(found, element)
            except UserError as error:
                found.skipped.append(f"{tag} {number}: {error}")
    return found
