"""Fits a reply to Discord's limits."""

import io
from functools import lru_cache
from typing import Any

import discord

from bot.plain import unmark
from bot.reply import MAX_FILE, Button, File, Form, Reply, lines

MAX_CONTENT, MAX_EMBED = 2000, 4096
_ACCENT = 0x57B4FF
_STYLES = {name: discord.ButtonStyle[name].value for name in ("primary", "secondary", "danger")}


def _length(text: str) -> int:
    """In UTF-16 units, which is the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _beginning(text: str, limit: int) -> str:
    """Whole lines where it can be done, since none of our markup spans a line."""
    start = text[:limit]
    while _length(start) > limit:
        start = start[: -max(1, (_length(start) - limit) // 2)]
    return start.rpartition("\n")[0] or start.rpartition(" ")[0] or start.rstrip("\\")


@lru_cache(maxsize=256)
class _Buttons(discord.ui.View):
    """Only a payload. Clicks are routed by custom id, so discord.py needs no items and keeps nothing."""

    def __init__(self, buttons: tuple[Button, ...]) -> None:
        super().__init__(timeout=None)
        payloads = [
            {
                "type": 2,
                "style": _STYLES[b.style],
                "label": b.label,
                "custom_id": b.custom_id,
                "disabled": b.disabled,
            }
            for b in buttons
        ]
        per_row = 5 if len(buttons) <= 5 else 4
        self._rows = [
            {"type": 1, "components": payloads[at : at + per_row]} for at in range(0, len(buttons), per_row)
        ]

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def message(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """The arguments that send the reply, or that turn an earlier message into it."""
    text, files = reply.text, [reply.file] if reply.file else []
    if reply.file and len(reply.file.data) > MAX_FILE:
        text, files = lines(text, "The file is larger than Discord allows. Try a smaller part."), []
    length = _length(text)
    if length > MAX_EMBED:
        files.append(File("reply.txt", unmark(text).encode(errors="replace")))
        text = lines(_beginning(text, MAX_EMBED - 100), "… The whole reply is in the attached file.")
    attachments = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    embeds = []
    if length > MAX_CONTENT:
        embeds = [discord.Embed(description=text, colour=_ACCENT)]
    content = None if embeds else text
    view = _Buttons(reply.buttons) if reply.buttons else None
    if editing:
        return {"content": content, "embeds": embeds, "attachments": attachments, "view": view}
    parts = {
        "content": content,
        "embeds": embeds,
        "files": attachments,
        "view": view,
        "ephemeral": reply.private,
    }
    return {name: part for name, part in parts.items() if part}


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=form.title, custom_id=form.custom_id)
    for field in form.fields:
        style = discord.TextStyle.paragraph if field.limit > 100 else discord.TextStyle.short
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.value or None,
            max_length=field.limit,
            style=style,
            required=False,
        )
        dialog.add_item(discord.ui.Label(text=field.label, component=box))
    dialog.stop()  # routed by custom id too, so a form outlives a restart
    return dialog


def form_values(components: Any) -> dict[str, str]:
    """The text of each box in a submitted form, whether it came in a label or in a row."""
    values = {}
    for node in components:
        if "custom_id" in node:
            values[node["custom_id"]] = node.get("value") or ""
        values |= form_values([node["component"]] if "component" in node else node.get("components", []))
    return values
