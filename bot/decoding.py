"""Turns a user's file into text. Only workers read files, so the bot itself never loads the library."""

from typing import NamedTuple

from bot.errors import UserError

_NOT_UNICODE = "It was read as Windows-1252. If any letters are wrong, saving it as `CSV UTF-8` mends them."
_SIGNATURES = {"a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"), "a PDF": (b"%PDF",)}


def refuse_unreadable(data: bytes, way: str) -> None:
    """Refuse a kind of file that people send by mistake, and name it. `way` says what to send."""
    for what, signatures in _SIGNATURES.items():
        if data.startswith(signatures):
            raise UserError(f"That file is {what}. {way}")


class Decoded(NamedTuple):
    text: str
    notes: list[str]  # for the reply


def decode(data: bytes) -> Decoded:
    """Read a file as Notepad or a spreadsheet may have saved it: by its byte-order mark, as UTF-8, or as cp1252."""
    # Libraries that guess by letter frequencies read Cyrillic better, but turn £5 into Ł5.
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    is_unicode = not data or (read.original_encoding or "").startswith("utf")
    return Decoded(read.unicode_markup or "", [] if is_unicode else [_NOT_UNICODE])
