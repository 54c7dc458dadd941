"""Obsidian's links to a table by its block id: `[[Moors#^beast]]`."""

import re

from bot.tables.reading.drafts import Draft, Reading

_LINK = re.compile(r"!?\[\[[^\[\]^]*\^(?P<block>[\w-]+)(?P<column>\|[^\[\]]*)?\]\]")
_MADE_UP = re.compile(r"(?=.*[0-9])[a-z0-9]{6}")  # by Obsidian itself: ^37066d


def block_name(draft: Draft) -> str:
    """A table's block id, if the GM chose it."""
    return "" if _MADE_UP.fullmatch(draft.block_id) else draft.block_id


def follow_links(reading: Reading) -> None:
    """Make a call of each link whose block is a table of this file. The tables must have their names."""
    blocks = {draft.block_id.lower(): draft for draft in reversed(reading.drafts) if draft.block_id}

    def followed(link: re.Match[str]) -> str:
        draft = blocks.get(link["block"].lower())
        if draft and not (link["column"] and len(draft.headings) > 1):  # a call gives the whole row
            return f"[{draft.name}]"
        reading.not_understood.append(link[0])
        return link[0]

    reading.rewrite_cells(lambda cell: _LINK.sub(followed, cell) if "^" in cell else cell)
