"""Tables in Markdown: grids, and lists, each named by its heading."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from bot.plain import one_line
from bot.tables.reading.drafts import Draft
from bot.tables.reading.grid import Record, read_grid
from bot.tables.reading.line_parts import BULLET
from bot.tables.reading.lines import read_lines
from bot.tables.reading.long_rows import with_links_whole
from bot.tables.reading.ranges import read_range, split_dice
from bot.tables.reading.ranges_in_text import ends_in_a_range

_MARKDOWN = MarkdownIt("commonmark").disable("reference")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*)+?---$", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} +(.*?)[ #]*(?:\{[^}]*\})?")
_UNDERLINED = re.compile(r"(\A|\n\n)([^|\n]+)\n(?:={3,}|-{3,})$", re.MULTILINE)
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)  # Obsidian's, and HTML's
_RULE = re.compile(r"[|: ]*-[-|: ]*")  # |---|:--:|
_BLOCK_ID = re.compile(r"\^[\w-]+")
_NOT_TEXT = re.compile(rf"\{{:.*\}}|{_BLOCK_ID.pattern}")  # a style, or a block's id
_STYLING = re.compile(r"</?(?:br|[abipu]|em|strong|span|su[bp]|small|div)\b|<!--", re.IGNORECASE)
_ANY_MARK = re.compile(r"[*_`<&\\]|\]\(")
_LONGEST_CAPTION = 60


def looks_like_markdown(text: str) -> bool:
    return bool(re.search(r"(?m)^(?:#{1,6} +\S|[|: ]*-{2,}[: ]*\|[-|: ]*$|\|.*\| *$)", text))


def _plain_text(marked: str) -> str:
    """Markdown as plain text: without emphasis, and with a link as its words."""
    if not _ANY_MARK.search(marked):
        return one_line(marked)
    marked = re.sub(r"`dice: *([^`]*)`", r"\1", marked)  # Obsidian's roller
    marked = re.sub(r"(?<=[0-9)])\*(?=[0-9(])", r"\\*", marked)  # 2d6*10 is a product
    pieces = []
    for token in _MARKDOWN.parseInline(marked)[0].children or ():
        if not (token.type == "html_inline" and _STYLING.match(token.content)):
            pieces.append(token.content)
        elif token.content.lower().startswith("<br"):
            pieces.append(" ")
    return one_line("".join(pieces))


def _grid_rows(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that are rows of a grid. Many sites draw one that has no rule under its header."""
    found: set[int] = set()
    for index, line in enumerate(lines):
        if "|" in line and _RULE.fullmatch(line) and index and "|" in lines[index - 1]:
            found |= {index - 1, index}
        elif line.startswith("|") or ("|" in line and index - 1 in found):
            found.add(index)
    return found


def _is_header(line: str, record: Record, below: Record) -> bool:
    """Whether a grid's first row is its header. Some leave the header empty, and put the real one there."""
    all_bold = line.count("**") == 2 * len(record.filled)
    first, next_first = ("".join(each.cells[:1]) for each in (record, below))
    return not read_range(first) and (all_bold or read_range(next_first) is not None)


def _cells(row: str) -> list[str]:
    row = with_links_whole(row)
    cells = escapedSplit(row) if "\\" in row else row.split("|")
    return cells if cells[-1] else cells[:-1]  # a closing bar starts no cell


def _grid(lines: Sequence[str], first_number: int, title: str) -> list[Draft]:
    records = [
        Record(number, [_plain_text(cell.strip()) for cell in _cells(line.removeprefix("|"))])
        for number, line in enumerate(lines, first_number)
        if not _RULE.fullmatch(line)
    ]
    if len(records) > 2 and not records[0].filled and _is_header(lines[2], records[1], records[2]):
        del records[0]
    dice, name = split_dice(title)
    drafts = read_grid(records, name, has_header=True) if records else []
    for draft in drafts:
        draft.dice = draft.dice or (dice if draft.is_numbered else None)
    return drafts


def without_marks(line: str) -> str:
    """A line as plain text, which keeps its bullet or its indent."""
    bullet = BULLET.match(line)
    indent = line[: len(line) - len(line.lstrip())]
    return f"- {_plain_text(line[bullet.end() :])}" if bullet else indent + _plain_text(line)


def _lists(lines: Sequence[str], first_number: int, heading: str, *, among_grids: bool) -> list[Draft]:
    """The tables that are written as lists under a heading.

    Prose has lists too, so beside grids one counts only if it names dice, or stands alone and isn't of sentences.
    """
    texts = [without_marks(line) for line in lines]
    written = list(filter(None, texts))
    dice, name = split_dice(heading)
    drafts = read_lines(texts, first_number)
    if drafts and drafts[0].is_numbered:
        stands_alone = written[0][0].isdigit() or all(map(ends_in_a_range, written))
        if among_grids and not (dice or drafts[0].dice or stands_alone):
            return []
    else:
        items = [text for text in written if text.startswith(("- ", "1. ", "1) "))]
        has_sentences = any(text.endswith((".", ":")) for text in written)
        stands_alone = items == written and not has_sentences
        if (has_sentences and not items) or (among_grids and not (dice or stands_alone)):
            return []
        drafts = read_lines(items or written, first_number)
    for draft in drafts:
        fits = dice and (draft.is_numbered or len(dice.totals) == len(draft.entries))
        draft.name = (draft.name or name) if len(drafts) > 1 else (name or draft.name)
        draft.dice = draft.dice or (dice if fits else None)
    return [draft for draft in drafts if len(draft.entries) > 1]


def _caption(above: Sequence[str]) -> str:
    """A grid's caption, which is a line in bold just above it, or nothing."""
    line = next(filter(None, reversed(above)), "")
    is_caption = re.fullmatch(r"(\*\*|__)[^.]+\1:?", line) and len(line) <= _LONGEST_CAPTION
    return _plain_text(line).rstrip(":") if is_caption else ""


def _tidied(text: str) -> list[str]:
    """The lines, with every heading marked by `#`, and without comments."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _UNDERLINED.sub(r"\1# \2\n", text)
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    return [
        line.rstrip() if line.strip()[:1].isdigit() else line.strip().removeprefix("> ")
        for line in text.split("\n")
    ]


def _block_id(lines: Sequence[str]) -> str:
    return next((line[1:] for line in lines if _BLOCK_ID.fullmatch(line)), "")


def read_markdown(text: str) -> list[Draft]:
    written = _tidied(text)
    lines = ["" if _NOT_TEXT.fullmatch(line) else line for line in written]
    in_grid = _grid_rows(lines)
    drafts = []
    heading = ""
    start = 0
    above = list[str]()
    for end in range(1, len(lines) + 1):
        ends_piece = end == len(lines) or (end in in_grid) != (start in in_grid)
        if not (ends_piece or _HEADING.fullmatch(lines[end]) or _HEADING.fullmatch(lines[start])):
            continue
        piece, tables = lines[start:end], []
        if start in in_grid:
            tables = _grid(piece, start + 1, _caption(above) or heading)
        elif found := _HEADING.fullmatch(piece[0]):
            heading = _plain_text(found[1]).rstrip(":")
        else:
            tables = _lists(piece, start + 1, heading, among_grids=bool(in_grid))
        if len(tables) == 1:  # a grid's id stands just below it, and a list's is the last in its piece
            tables[0].block_id = _block_id(
                written[end : end + 3] if start in in_grid else written[start:end][::-1]
            )
        drafts += tables
        start, above = end, piece
    return drafts
