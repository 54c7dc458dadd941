"""Makes up names, and checks those that are typed."""

import codecs
import re
from collections.abc import Iterable

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import clean_name, escape, quote
from bot.starmap.model import FULL_LABEL

_STARTS = "b br c d dr f g h j k kr l m n p r s st t th tr v y z - -".split()  # noqa: SIM905
_MIDDLES = "b c d dr k l l ll m n n nd nt r r rn rv s ss st t th v z".split()  # noqa: SIM905
_VOWELS = "a a a e e e i i o o u ae ia".split()  # noqa: SIM905
_ENDS = "- - - l m n n r s s th x".split()  # noqa: SIM905
# Stems of slurs and obscenities, in ROT13 so that the source can be read aloud.
_OFFENSIVE = re.compile(
    codecs.decode(
        "nany|nahf|nefr|nff|nelna|obare|pnpn|puvax|pyvg|pbpx|pbx|pbba|penc|phz|phag|qntb|qnza|qnexv|qvpx|qvx|qvyq|"
        "qlx|snt|sneg|srpny|srprf|sryyng|shp|shx|tbyyv|tbbx|uvgyre|ubzb|ubaxl|wnc|wrj|wvm|xnsve|xvxr|xenhg|xhz|"
        "xhag|ynovn|yrfob|yrm|zbyrf|zbatb|zbeba|zhyng|anmv|arte|avt|cnxv|crqb|cnrqb|crav|cravf|creir|cvff|cbea|"
        "chov|chor|chff|chgn|chgb|encr|encv|erpgh|erpgn|ergne|fnzob|frzra|frk|fuvg|fyhg|fcnm|fcvp|fcvx|gneq|"
        "grfgr|grfgv|gvg|genaa|gheq|gjng|hevar|hgreh|intva|ihyi|juber|jbc|lvq",
        "rot13",
    )
)
_LONGEST = 8  # what fits a hex at full size


def new_name(dice: DiceSource, taken: set[str]) -> str:
    """Make up a pronounceable name whose folded form is not in `taken`, and add it there."""
    while True:
        parts = [dice.pick(_STARTS), dice.pick(_VOWELS)]
        for _ in range(dice.pick((1, 1, 2))):
            parts += [dice.pick(_MIDDLES), dice.pick(_VOWELS)]
        name = "".join([*parts, dice.pick(_ENDS)]).replace("-", "")
        if 4 <= len(name) <= _LONGEST and name not in taken and not _OFFENSIVE.search(name):
            taken.add(name)
            return name.capitalize()


def system_name(typed: str) -> str:
    """Clean a typed name for a system, and refuse one that reads as a hex."""
    name = clean_name(typed)
    if re.fullmatch(r"[0-9]{3,4}", name) or FULL_LABEL.fullmatch(name):
        raise UserError(
            f"{quote(name)} reads as a hex, and no system is there. Give a name with a letter in it."
        )
    return name


def several_answer_to(typed: str, what: str, labels: Iterable[str]) -> UserError:
    """The error for a name that is not enough, with the labels that would be."""
    options = "\n".join(f"- {escape(label)}" for label in labels)
    return UserError(f"More than one {what} answers to {quote(typed)}. Type one of these:\n{options}")
