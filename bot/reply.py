"""Who asked, and what they are answered, in terms that Discord and the console share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, TypeVar

from bot.errors import UserError

LEAST_FILE_LIMIT = 10 * 2**20  # Discord takes this much anywhere
MAX_BUTTONS = 25
MAX_CUSTOM_ID = 100
MAX_LABEL = 80
MAX_MENU_OPTIONS = 25

Subject = TypeVar("Subject")


@dataclass(frozen=True, slots=True)
class Caller:
    user_id: int
    name: str
    channel_id: int
    server_id: int | None = None  # None in DMs, and in servers that haven't added the bot
    parent_id: int | None = None  # a thread's channel
    category_id: int | None = None
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    click: str = ""  # names the button and its message, so that a second click can be told
    in_private: bool = False  # that message is one that only the caller sees
    file_limit: int = LEAST_FILE_LIMIT  # bytes, for a file in the answer
    party_id: int | None = None  # the party that a button or an option named, in the place of the channel's

    @property
    def tenant(self) -> int:
        """Whose share of the workers and the storage this call uses."""
        return self.server_id or self.user_id


Style: TypeAlias = Literal["primary", "secondary", "danger"]
ThemeName: TypeAlias = Literal["dark", "light", "parchment", "transparent"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    style: Style = "secondary"
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class MenuOption:
    label: str
    value: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    """A list under a reply, from which one option is chosen."""

    label: str
    custom_id: str
    options: tuple[MenuOption, ...]
    below: bool = False  # under the buttons, and not over them


@dataclass(frozen=True, slots=True)
class TextField:
    key: str
    label: str
    value: str = ""
    limit: int = 100

    @property
    def is_paragraph(self) -> bool:
        return self.limit > 100


@dataclass(frozen=True, slots=True)
class MenuField:
    key: str
    label: str
    options: tuple[MenuOption, ...]
    value: str = ""  # that of the option chosen at first, if any is


@dataclass(frozen=True, slots=True)
class Checkbox:
    key: str
    label: str
    value: bool = False


Field: TypeAlias = TextField | MenuField | Checkbox


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    custom_id: str
    fields: tuple[Field, ...]

    @property
    def values(self) -> dict[str, str | bool]:
        return {field.key: field.value for field in self.fields}


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture to draw once the transaction is over: a worker calls `artist(subject, paper)`."""

    artist: Callable[[Any, Any], object]  # the paper and the canvas are of a layer above
    subject: object
    name: str  # its ending says whether it is a PNG, an SVG or a PDF
    alt: str
    hexes: int = 0  # how large a job it is, as so many hexes of a sector
    theme: ThemeName = "dark"

    if TYPE_CHECKING:  # so that mypy holds each subject to its own artist

        def __init__(
            self,
            artist: Callable[[Subject, Any], object],
            subject: Subject,
            name: str,
            alt: str,
            hexes: int = 0,
            theme: ThemeName = "dark",
        ) -> None: ...


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that a user sent. It is fetched only once their rights and its size have been checked."""

    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]

    async def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise UserError(
                f"That file is too large: {self.size / 2**20:.1f} MiB, and the limit is {limit / 2**20:g} MiB. "
                "Check that it is the right one, or split it."
            )
        return await self.fetch()


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    buttons: tuple[Button, ...] = ()
    picture: Picture | None = None
    file: File | None = None
    form: Form | None = None
    menus: tuple[Menu, ...] = ()
    private: bool = False
    in_place: bool = False  # rewrite the message whose button was clicked
    aside: "Reply | None" = None  # a second message, for the caller alone
    failed: bool = False
    pings: int = 0  # the one user whose mention may notify them

    def with_text(self, before: str = "", after: str = "") -> Self:
        return replace(self, text=lines(before, self.text, after))

    def with_buttons(self, *buttons: Button) -> Self:
        return replace(self, buttons=(*self.buttons, *buttons))

    def replacing(self) -> Self:
        """This reply, in the place of the message whose button was clicked."""
        return replace(self, in_place=True)


def lines(*parts: str) -> str:
    """Join the parts, one to a line. Empty ones are left out."""
    return "\n".join(part for part in parts if part)


def dotted(*parts: str) -> str:
    """Facts on one line, with a dot between them. Empty ones are left out."""
    return " · ".join(part for part in parts if part)


def small(*parts: str) -> str:
    """A line of small print, or nothing."""
    text = dotted(*parts)
    return f"-# {text}" if text else ""


def heading(title: str, *, gm_view: bool) -> str:
    return f"## {title} (GM view)" if gm_view else f"## {title}"
