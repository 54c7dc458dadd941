"""Users' text, kept plain: cleaned, compared, and made safe to put in a message."""

import hashlib
import itertools
import re
import unicodedata
from collections.abc import Collection, Sequence

from bot.errors import UserError

# A system's name, its sector's and a hex must fit Discord's 100 characters for a choice.
MAX_NAME, MAX_SECTOR_NAME = 50, 40
MAX_TEXT = 4000

_MARKUP = re.compile(
    r"""
    [\\*_~`|\[\]<>#]         # marks that act anywhere
  | : (?=//)                 # the colon that makes a link: https://
  | ^ \ * -                  # a list, or small print
  | ^ \ * \d+ \. (?=\ )      # a numbered list: 1. First
    """,
    re.MULTILINE | re.VERBOSE,
)
_INVITE = re.compile(r"discord(?:app)?(?=\.\w+/)", re.IGNORECASE)  # discord.gg/x is a link with no scheme
_OUR_MARKUP = re.compile(
    r"""
    \\ (?P<escaped>.)                  # \*
  | ` (?P<code>[^`\n]+) `              # `1d20`
  | ~~ (?P<struck>[^~\n]+) ~~          # a dropped die
  | ^ (?: -\# | \#+ | > ) [ ]          # small print, a heading or a quotation
  | \*+                                # bold and italics
  | [\u200b\u2068\u2069]               # what `escape` adds
    """,
    re.MULTILINE | re.VERBOSE,
)
_UNPRINTABLE = re.compile(
    r"""
    [\0-\x08\x0b-\x1f\x7f-\x9f]                      # control codes, but for tab and new line
  | [\u200b\ufeff]                                   # spaces of no width
  | [\u200e\u200f\u202a-\u202e\u2066-\u2069]         # changes of direction
  | [\ud800-\udfff]                                  # halves of a character
    """,
    re.VERBOSE,
)
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")  # Hebrew, Arabic and their kin


def _inert(text: str) -> str:
    """Part mentions and invites with a space of no width, as a backslash stops neither."""
    if "/" in text:
        text = _INVITE.sub("\\g<0>\u200b", text)
    return text.replace("@", "@\u200b")


def escape(text: str) -> str:
    """Make text read the same in Discord as it was typed, with no markup, link or mention."""
    if text.isascii() and text.isalnum():
        return text
    text = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    text = _inert(text)
    # An isolate stops right-to-left text from reordering the numbers around it.
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def code_span(text: str) -> str:
    """One line of text as inline code. Nothing can be escaped there, so a backtick becomes an apostrophe."""
    return "`" + _inert(text.replace("`", "'")) + "`"


def unmark(text: str) -> str:
    """Turn one of our messages into bare text, for a terminal, a file or alt text."""

    def bare(found: re.Match[str]) -> str:
        if found["struck"]:
            return f"~{found['struck']}~"
        return found["escaped"] or found["code"] or ""

    return _OUR_MARKUP.sub(bare, text)


def quote(text: str, limit: int = 60) -> str:
    """Repeat a piece of input inside an error."""
    return f"“{escape(shorten(one_line(text), limit))}”"


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, ending in an ellipsis if any was lost."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str) -> str:
    """Text with single spaces, and no line breaks or unprintable characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", " ".join(text.split()))).split())


def clean_name(text: str, limit: int = MAX_NAME) -> str:
    """Clean a name, and put it on one line. An empty or long one is refused."""
    name = one_line(text)
    if not fold(name):
        raise UserError("A name can't be empty. Type at least one letter.")
    if len(name) > limit:
        raise UserError(f"That name has {len(name)} characters. Shorten it to {limit}.")
    return name


def numbered_name(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, with a number after it if its folded form is among those `taken`."""
    numbered = (f"{wanted[: MAX_NAME - 6].strip()} {number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wanted], numbered) if fold(name) not in taken)


def clean_text(text: str, limit: int = MAX_TEXT) -> str:
    """Clean a description or a note, and keep its line breaks. A long one is refused."""
    text = _UNPRINTABLE.sub("", text).strip()
    if len(text) > limit:
        raise UserError(f"That text has {len(text):,} characters. Shorten it to {limit:,}.")
    return text


def fold(name: str) -> str:
    """The form in which names are compared: no case, no accents."""
    if name.isascii():
        return " ".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", one_line(name).replace("’", "'"))
    return _NOT_ASCII.sub(lambda found: _without_accents(found[0]), letters).casefold().strip()


def _without_accents(letters: str) -> str:
    return "".join(itertools.filterfalse(unicodedata.combining, letters))


def file_name(name: str, extension: str) -> str:
    """A name that is safe for a file on any system."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")
    return f"{stem or 'navcomp'}.{extension}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 world" or "3 worlds"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """The items as a list in words, such as "Troy, War and Pyrenees"."""
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def digest(text: str) -> str:
    """A hash of the text that is short enough for a custom id, to tell later whether the text is still the same."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:12]


def some(names: Sequence[object], most: int = 5) -> str:
    """A list in words, which ends like "and 3 more" if it is long."""
    return listed([*map(str, names[:most]), *([f"{len(names) - most} more"] if names[most:] else [])])
