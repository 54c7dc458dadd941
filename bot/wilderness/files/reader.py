"""Tells what kind of map a GM has brought, and has it read."""

import csv
import io
import re
from collections import Counter
from pathlib import PurePath

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.plain import quote, some
from bot.spreadsheets import is_workbook, read_workbook, unguarded
from bot.wilderness.files import sheet, text_mapper
from bot.wilderness.files.map_file import WAY, MapFile
from bot.wilderness.rules import TERRAINS
from bot.wilderness.terrain import nearest_landmark, nearest_terrain

_MOST_LINES = 50_000
_WORLDOGRAPHER = f"That is Worldographer's or Hexographer's own file, which I can't read. {WAY}"


def _refuse_other_tools(text: str, extension: str) -> None:
    start = text.lstrip()[:2000]
    if extension in (".wxx", ".hxm") or (start.startswith("<") and re.search(r"<map\s", start)):
        raise UserError(_WORLDOGRAPHER)
    if start.startswith("{") and (extension == ".map" or re.search('"(?:layers|tiles|infoLayer)"', text)):
        raise UserError(f"That is Hex Kit's own file, which I can't read. {WAY}")
    if "<svg" in start and start.startswith(("<?xml", "<svg", "<!")):
        raise UserError(f"That file is a picture. {WAY}")
    if "\0" in text:
        raise UserError(f"That file is not text. {WAY}")


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t"
    )
    try:
        return [[*map(unguarded, row)] for row in reader]
    except csv.Error:
        raise UserError(
            f"A quotation mark is out of place or never closed, at or before line {reader.line_num}. Nothing was saved."
        ) from None


def _read_text(text: str) -> MapFile:
    lines = [line.strip() for line in text.split("\n")]
    if len(lines) > _MOST_LINES:
        raise UserError(f"That file has more than {_MOST_LINES:,} lines. Split it.")
    for delimiter in "\t;,|":
        if sheet.header_at([line.split(delimiter) for line in lines[:100]]) is not None:
            file = MapFile("CSV")
            sheet.read(file, _rows(text, delimiter))
            return file
    return text_mapper.read(lines) if text_mapper.has_its_marks(lines) else MapFile("")


def _read_workbook(data: bytes) -> MapFile:
    sheets, notes = read_workbook(data)
    file = MapFile("a workbook", notes=notes)
    for name, rows in sheets.items():
        if sheet.header_at(rows) is None:
            if rows:
                file.notes.append(f"The sheet {quote(name)} has no `Hex` column, and was left.")
            continue
        # A map and its key may be two sheets, so a hex may be in both.
        part = MapFile("", notes=file.notes, skipped=file.skipped, unused_words=file.unused_words)
        sheet.read(part, rows)
        file.hexes |= {place: fields | file.hexes.get(place, {}) for place, fields in part.hexes.items()}
    return file


def _own_words(file: MapFile) -> list[str]:
    """Say which terrains and landmarks are near to none of ours."""
    told = []
    for field, nearest in (("terrain", nearest_terrain), ("landmark", nearest_landmark)):
        words = Counter(fields[field] for fields in file.hexes.values() if field in fields)
        if own := [
            f"{quote(word)} ({count})"
            for word, count in words.most_common()
            if not nearest(word) and word not in TERRAINS
        ]:
            told.append(f"Your own {field}s, which get a plain symbol: {some(own, 10)}.")
    return told


def _nearest_words(file: MapFile) -> list[str]:
    """Say which of our terrains each other word was taken for. Phrases come first, as they are the likeliest to be wrong."""
    words = Counter(fields["terrain"] for fields in file.hexes.values() if "terrain" in fields)
    taken = [
        f"{quote(word)} as {kind}"
        for word in sorted(words, key=lambda word: (word.isalpha(), -words[word]))
        if (kind := nearest_terrain(word)) and word not in (kind, *TERRAINS)
    ]
    return [f"Taken for the nearest of our terrains: {some(taken, 12)}."] if taken else []


def read_map(data: bytes, file_name: str) -> MapFile:
    refuse_unreadable(data, WAY)
    if data.startswith(b"\x1f\x8b"):  # it packs its maps with gzip
        raise UserError(_WORLDOGRAPHER)
    if is_workbook(data):
        file = _read_workbook(data)
    else:
        text, notes = decode(data)
        _refuse_other_tools(text, PurePath(file_name).suffix.lower())
        file = _read_text(re.sub(r"\r*\n|\r", "\n", text))
        file.notes += notes
    if not file.hexes:
        raise UserError(
            f"That file has no hexes that I can read, so nothing was saved. {' '.join([*file.skipped[:1], WAY])}"
        )
    for fields in file.hexes.values():
        if "river_sides" in fields:
            fields["river"] = True
    file.notes += _nearest_words(file) + _own_words(file)
    return file
