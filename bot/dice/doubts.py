"""Rolls that many people would mean another way. The roll keeps its meaning; a doubt says so, and offers the other.

The common meanings, such as `2d6>=8` and `3d6x10`, raise none.
"""

import copy
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.dice import words
from bot.dice.game_names import EXTRA_TENS
from bot.dice.games import Cthulhu
from bot.dice.modifiers import apply
from bot.dice.parser import parse_echo
from bot.dice.patterns import DIFFICULTY, WORD_END
from bot.dice.scanner import NotationError, Scanner
from bot.dice.tree import (
    COMMON_SIDES,
    Again,
    Chain,
    Group,
    Keep,
    Labelled,
    Modifier,
    Node,
    Number,
    Pool,
    Roll,
    Selector,
    faces_of,
)
from bot.plain import code_span, one_line

CRIT = re.compile(r"\bcrit(?:ical)?\b")
CRIT_IS_A_COMMENT = "“crit” is a comment here, and doubles nothing."
NO_DICE = "This has no dice, so nothing was rolled."

_SIGNED_DIE = re.compile(r"([-+])(?:d20|d%|d100)(?![0-9a-z!])")  # +d20
_TIMES_ITS_SIDES = re.compile(r"([0-9]+)d([0-9]+)x\2(?![0-9d])")  # 5d10x10
_TIMES_A_NEGATIVE = re.compile(r"d[0-9]+x-[0-9]")  # 4d6x-2
_REPEATS_BY_X = re.compile(r" x([0-9]{1,2})$|^([0-9]{1,2})x +[0-9]*d")
_EDGE_IN_A_PHRASE = re.compile(
    r" (the|an?|of|my|your|his|her|their|its|gives?|gain|grants?|take) ((?:dis)?advantage|boon|bane)$"
)
_SPACED_AGAIN = re.compile(r" ([re])([0-9]*)(?![^ ])")  # 4d6 r2, 3d6 e6
_SANITY = re.compile(r"([0-2]|[12]d[0-9]+)/([1-5]d[0-9]+(?:\+[0-9]+)?)")  # 1d3/1d10
_EXTRA_TENS = re.compile(EXTRA_TENS + WORD_END, re.VERBOSE)
_A_GAMES_SETTING = re.compile(  # diff 3, h2
    rf"\b (?: (?: {DIFFICULTY} | hunger | stress ) \ ? | [hsbp] ) [0-9]+ \b", re.VERBOSE
)
_LAST_IN_WORDS = re.compile(r" (?:re-?roll|explod)")
_LEAST_TOTAL = re.compile(r"(?:min(?:imum)?|at least) *([0-9]{1,9})")  # 1d4-2 minimum 1
# Dice Maiden's own words, as in: b1, p
_NOT_OURS = re.compile(
    r"""
    (?: (?: b | i | km | i?rg | adv | dis | t[0-9]+ds | tl[0-9]+ds | aliens | wwc ) [0-9]+
      | [bcips] | nr | ul | gbs? | cp[rd] | hs[nkh] | mnm | ww | fitd | dheart )
    (?! [^ ] )
  | (?i: alien | wit | fitd ) $
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Doubt:
    note: str  # how the roll was read
    other: Roll | None = None
    and_then: tuple[Roll, ...] = ()  # where the other reading is several rolls


def _copied(roll: Roll) -> Roll:
    """A roll that may be changed. The parser's own are cached, and so may not."""
    return replace(roll, expression=copy.deepcopy(roll.expression))


def _with_pools(roll: Roll, change: Callable[[Pool], None]) -> Roll:
    other = _copied(roll)
    for pool in other.pools:
        change(pool)
    return other


def _rewritten(roll: Roll, text: str) -> Roll | None:
    """The roll with other dice, or None if those can't be read as one roll."""
    try:
        (other,) = parse_echo(text)
    except (NotationError, ValueError):
        return None
    return replace(
        other,
        comment=roll.comment,
        around=roll.around,
        repeats=roll.repeats,
        target=other.target or roll.target,
    )


def is_damage(roll: Roll) -> bool:
    return bool(roll.pools) and not roll.game and all(pool.die != "d20" for pool in roll.pools)


def doubled(roll: Roll) -> Roll | None:
    def double(pool: Pool) -> None:
        pool.count *= 2

    return _rewritten(roll, _with_pools(roll, double).echo)


def _no_dice(roll: Roll) -> Doubt | None:
    if roll.has_dice:
        return None
    other = None
    if re.match(r"[-+] *[0-9]", roll.typed):
        other = _rewritten(roll, f"1d20+{roll.expression}".replace("+-", "-"))
    elif isinstance(roll.expression, Number) and roll.expression.value in COMMON_SIDES:
        other = _rewritten(roll, f"1d{roll.expression}")
    return Doubt(NO_DICE, other)


def _sign_as_advantage(roll: Roll) -> Doubt | None:
    found = _SIGNED_DIE.match(roll.typed)
    if not found:
        return None
    word, meaning = ("adv", "advantage") if found[1] == "+" else ("dis", "disadvantage")
    unsigned = str(roll.expression).removeprefix("-")
    if "d20" in found[0]:
        other = _rewritten(roll, f"{unsigned} {word}")
    else:  # on percentile dice the better tens die is the lower
        tens = f"2d10{'kl' if word == 'adv' else 'kh'}1*10+1d10-10"
        other = _rewritten(roll, re.sub("1d(%|100)", tens, unsigned, count=1))
    return Doubt(f"The `{found[1]}` was read as a sign, not as {meaning}.", other)


def _loss_of_sanity(roll: Roll) -> Doubt | None:
    found = _SANITY.fullmatch(roll.echo)
    if not found or roll.around or roll.repeats > 1:
        return None
    passed, failed = parse_echo(f"1#{found[1]} # if the Sanity roll passed; {found[2]} # if it failed")
    return Doubt("The `/` was read as division, not as a loss of Sanity.", passed, (failed,))


def _extra_tens_in_a_comment(roll: Roll) -> Doubt | None:
    """A doubt about `bonus` or `penalty` where it throws no die, as in `coc45 listen bonus`."""
    found = _EXTRA_TENS.search(f" {roll.comment.partition('#')[0].lower()}")
    if not found or found[0].strip() not in roll.typed:
        return None
    note, game, skill = f"“{found['extra']}” is a comment here, and throws no die.", roll.game, None
    if isinstance(game, Cthulhu):
        skill = game.skill
    elif str(roll.expression) not in ("1d100", "1d%"):
        return None
    elif roll.target and roll.target.sign == "<=":
        skill = roll.target.number
    if skill is None:
        return Doubt(f"{note} Give the skill, as in `coc45 {found['extra']}`.")
    comment = one_line(f" {roll.comment}"[: found.start()] + f" {roll.comment}"[found.end() :])
    return Doubt(note, _rewritten(replace(roll, target=None, comment=comment), f"coc{skill}{found[0]}"))


def _setting_in_a_comment(roll: Roll) -> Doubt | None:
    """A doubt about a game's own number that comes too late, as in `vtm7h2 persuasion diff 3`."""
    found = roll.game and _A_GAMES_SETTING.search(roll.comment.partition("#")[0].lower())
    if not found or found[0] not in roll.typed:
        return None
    setting = re.sub(r"^p", "penalty ", re.sub(r"^b", "bonus ", found[0]))
    rest = replace(roll, comment=one_line(roll.comment[: found.start()] + roll.comment[found.end() :]))
    other = _rewritten(rest, f"{str(roll.expression).removesuffix('h0')} {setting}")
    changed = other if other and other.echo != roll.echo else None
    return Doubt(f"`{found[0]}` is a comment here, and changes nothing.", changed)


def _total_or_count(roll: Roll) -> Doubt | None:
    dice, target = roll.expression, roll.target
    if (
        target
        and isinstance(dice, Pool)
        and dice.count >= 3
        and not dice.counts
        and target.number in dice.faces
    ):
        counting = _rewritten(replace(roll, target=None), f"{dice}cs{target.sign}{target.number}")
        return Doubt("This compares the total, and doesn't count the dice.", counting)
    if target and isinstance(dice, Group) and len(dice.members) > 1 and not dice.keeps:
        return Doubt("This compares the sum of the set, and doesn't count its members.")
    return None


def _foregone_comparison(roll: Roll) -> Doubt | None:
    """A doubt about a comparison that the dice can't affect, where a count was probably meant."""
    target = roll.target
    if target is None or target.sign == "=" or (span := _span(roll.expression)) is None:
        return None
    if span[0] == span[1] or target.matches(span[0]) != target.matches(span[1]):
        return None
    return Doubt(
        f"This compares the total, which {'always' if target.matches(span[0]) else 'never'} succeeds."
    )


def _times_or_explode(roll: Roll) -> Doubt | None:
    if (found := _TIMES_ITS_SIDES.search(roll.typed)) and int(found[1]) >= 3:
        dice = f"{found[1]}d{found[2]}"
        other = roll.echo.replace(f"{dice}*{found[2]}", f"{dice}!", 1)
    elif _TIMES_A_NEGATIVE.search(roll.typed):
        other = roll.echo.replace("*-", "!-", 1)
    else:
        return None
    return Doubt("The `x` was read as times, not as explode.", _rewritten(roll, other))


def _times_or_repeats(roll: Roll) -> Doubt | None:
    """A doubt about an `x` that may mean repeats, as in `1d20+5 x2` and `6x 4d6k3`.

    Gold is `3d6x10` or `3d6 x 10`, and neither looks like those.
    """
    found = _REPEATS_BY_X.search(roll.typed)
    if not found or roll.repeats > 1 or roll.around or not 1 < (count := int(found[1] or found[2])) < 10:
        return None
    dice = roll.echo.removesuffix(f"*{count}") if found[1] else roll.echo.removeprefix(f"{count}*")
    other = _rewritten(replace(roll, repeats=count), dice) if dice != roll.echo else None
    return Doubt("The `x` was read as times, not as repeats.", other)


def _edge_in_a_phrase(roll: Roll) -> Doubt | None:
    """A doubt about a word like `advantage` or `bane` that may belong to the comment, as in `1d20 press the advantage`."""
    found = _EDGE_IN_A_PHRASE.search(roll.typed)
    if not found or not roll.comment:
        return None
    other = _rewritten(roll, roll.typed.removesuffix(f"{roll.comment.lower()} {found[2]}"))
    return Doubt(
        f"“{found[2]}” was read as part of the roll.",
        other and replace(other, comment=f"{roll.comment} {found[2]}"),
    )


def _dice_maiden_reroll_or_explode(roll: Roll) -> Doubt | None:
    """A doubt about a reroll or an explosion that is written as in Dice Maiden.

    There `r2` rerolls 2 or less, and `e5` explodes 5 or more: each just once.
    """
    found = _SPACED_AGAIN.search(roll.typed)
    if not found or found[0].strip() in roll.comment.lower().split():
        return None
    ours, theirs, sign = ("r", "ro", "<=") if found[1] == "r" else ("!", "ra", ">=")

    def once(pool: Pool) -> None:
        face = int(found[2]) if found[2] else pool.faces[-1]
        pool.modifiers = [
            Again(theirs, (Selector(sign, face),)) if isinstance(each, Again) and each.kind == ours else each
            for each in pool.modifiers
        ]

    what = "rerolls" if ours == "r" else "explodes"
    return Doubt(
        f"`{found[0].strip()}` {what} just that face, as often as it comes. Dice Maiden's acts once.",
        _with_pools(roll, once),
    )


def _words_on_all_dice(roll: Roll) -> Doubt | None:
    pools = roll.pools
    agains = [[each for each in pool.modifiers if isinstance(each, Again)] for pool in pools]
    if len(pools) < 2 or not agains[-1] or any(agains[:-1]) or not _LAST_IN_WORDS.search(roll.typed):
        return None
    other = _copied(roll)
    for pool in other.pools[:-1]:
        pool.modifiers += agains[-1]
    return Doubt(f"The words were read as about the last dice, `{pools[-1]}`.", _rewritten(roll, other.echo))


def _keep_before_again(roll: Roll) -> Doubt | None:
    def keeps_last(modifier: Modifier) -> bool:
        return isinstance(modifier, Keep)

    if all(sorted(pool.modifiers, key=keeps_last) == pool.modifiers for pool in roll.pools):
        return None
    other = _with_pools(roll, lambda pool: pool.modifiers.sort(key=keeps_last))
    return Doubt(
        "Modifiers act in the order written, so the dice were kept or dropped first.",
        _rewritten(roll, other.echo),
    )


def _lowest_or_d6_legends(roll: Roll) -> Doubt | None:
    if found := re.fullmatch(r"([1-9][0-9]?)d6l", roll.typed):
        legends = _rewritten(roll, f"{int(found[1]) - 1}d6t4+1d6!t4f1")
        return Doubt("The `l` was read as keep the lowest, not as D6 Legends.", legends)
    return None


def _avraes_forms(roll: Roll) -> Doubt | None:
    if "!=" in roll.typed and "!!=" not in roll.typed:
        return Doubt("`!=` was read as explode on that face, not as “is not”.")
    if re.search("[0-9]ra[<>=0-9]", roll.typed) and any(pool.count > 1 for pool in roll.pools):
        return Doubt("`ra` adds a die for each die that matches. Avrae's adds at most one.")
    return None


def _percentile(roll: Roll) -> Doubt | None:
    def from_one(pool: Pool) -> None:
        if pool.die == "d%":
            pool.die, pool.faces = "d100", faces_of("d100")

    if any(pool.die == "d%" for pool in roll.pools):
        return Doubt("`d%` runs 00-99.", _rewritten(roll, _with_pools(roll, from_one).echo))
    return None


def _comment_that_says_more(roll: Roll) -> Doubt | None:
    """A doubt about a comment that may be meant to change the roll, such as `crit`, unless a `#` marks it."""
    comment = roll.comment.partition("#")[0].strip()
    if not comment or not roll.typed.endswith(comment.lower()):
        return None
    if CRIT.search(comment.lower()) and is_damage(roll):
        return Doubt(CRIT_IS_A_COMMENT, doubled(roll))
    if least := _LEAST_TOTAL.fullmatch(comment.lower()):
        return Doubt(
            f"{code_span(comment)} is a comment here.",
            _rewritten(roll, f"({roll.expression}, {least[1]})kh1"),
        )
    if theirs := _NOT_OURS.match(comment):
        way = " For a private roll, use `secret`." if theirs[0] == "p" else ""
        return Doubt(f"`{theirs[0]}` is a comment here, and changes nothing.{way}")
    return _modifier_before_more_words(roll, comment)


def _modifier_before_more_words(roll: Roll, comment: str) -> Doubt | None:
    """A doubt about a comment that starts with a modifier, as in `4d6 reroll 1s strength`.

    The modifier must have a number: a lone `exploding` is as likely to be about a barrel.
    """
    scanner = Scanner(f" {comment}")
    other = _copied(roll)
    try:
        tokens = words.read(scanner, even_in_a_comment=True)
        pool = next((pool for pool in reversed(other.pools) if words.fits(tokens, pool)), None)
        if pool is None or all(token.number is None for token in tokens):
            return None
        for token in tokens:
            apply(scanner, pool, token)
    except NotationError:
        return None
    other.comment = scanner.typed[scanner.at :].strip()
    return Doubt(
        f"{code_span(scanner.typed[: scanner.at].strip())} is part of the comment here.",
        _rewritten(other, other.echo),
    )


# The first that has something to say is the one that is said.
_CHECKS = (
    _no_dice,
    _sign_as_advantage,
    _loss_of_sanity,
    _extra_tens_in_a_comment,
    _setting_in_a_comment,
    _total_or_count,
    _times_or_explode,
    _times_or_repeats,
    _edge_in_a_phrase,
    _comment_that_says_more,
    _dice_maiden_reroll_or_explode,
    _words_on_all_dice,
    _keep_before_again,
    _lowest_or_d6_legends,
    _avraes_forms,
    _foregone_comparison,
    _percentile,
)


def doubt_about(roll: Roll) -> Doubt | None:
    for check in _CHECKS:
        if doubt := check(roll):
            return doubt
    return None


def _span(node: Node) -> tuple[float, float] | None:
    """The least and most of a sum of dice, where that is easy to tell."""
    match node:
        case Number(value):
            return value, value
        case Labelled(operand):
            return _span(operand)
        case Pool(count, _, faces, modifiers) if not node.counts and faces[0] >= 0:
            most: float = node.score(faces[-1])
            for modifier in modifiers:
                if isinstance(modifier, Keep):
                    count = len(range(count)[modifier.kept(count)])
                elif not isinstance(modifier, Again):
                    return None
                elif modifier.kind in ("!", "!!", "ra"):
                    most = math.inf
            return (count * node.score(faces[0]), count * most) if count else None
        case Chain(first, rest) if span := _span(first):
            for sign, operand in rest:
                if sign not in "+-" or (other := _span(operand)) is None:
                    return None
                low, high = other if sign == "+" else (-other[1], -other[0])
                span = span[0] + low, span[1] + high
            return span
    return None
