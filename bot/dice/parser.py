"""Reads a command's rolls: their repeats, macros, targets and comments. It never guesses: a clash is an error."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.dice import words
from bot.dice.expression import MAX_DEPTH, MAX_DICE, ExpressionReader, label
from bot.dice.game_names import ANY_GAME, game_at, what_it_lacks
from bot.dice.games import Game
from bot.dice.macros import NO_MACROS, Macros
from bot.dice.modifiers import CLAMPS, apply
from bot.dice.patterns import DICE, DIFFICULTY, EDGE, PART_OF_A_ROLL, WORD, WORD_END
from bot.dice.presets import ANY_PRESET, preset_at
from bot.dice.scanner import NotationError, plain
from bot.dice.tree import (
    Again,
    Chain,
    Coordinates,
    Counted,
    Group,
    Keep,
    Labelled,
    Negative,
    Node,
    Roll,
    Selector,
    walk,
)
from bot.plain import one_line, quote

MAX_LENGTH = 500
MAX_REPEATS = 100
MAX_MACRO_TEXT = 5_000  # the characters of all the macros that one command uses, each time that it uses them

# These read text that the scanner has put in lower case. In a verbose pattern, "\ " is a space.
_PREFIX = re.compile(
    r"""
    \ * (?: [/!.$?] (?: roll | rr? ) | roll )    # /roll, !r, roll
    \ + (?: dice: \ * )?
    (?! .* \b (?: times | secret | to_gm ) : )   # a pasted option would be lost
    """,
    re.VERBOSE,
)
_PLAIN_DICE = re.compile(r"[0-9]*d[0-9]")
_REPEAT = re.compile(
    rf"""
    \ * ([0-9]+)
    (?: (?: \ + | \# ) (?= {ANY_GAME} )      # 3 coc45
      | \ + (?= [0-9(] | d%\ *x\ *1?d% )     # 6 4d6k3
      | \ * \# \ * (?= [0-9(] | d[0-9%] )    # 6 # 4d6k3
      | \# (?= -[0-9(] | df\b ) )            # 6#-1d4, which with spaces would be a comment
    """,
    re.VERBOSE,
)
_COORDINATES = re.compile(
    r"""
    \ * 1?d% \ *x\ * 1?d%                            # d%xd%
    (?= \ *$                                         # alone,
      | \ + (?! [-+*/%<>=\[] | x\ *[0-9(d] ) [^ ]    # or before a comment, but not in a sum
      | \# )
    """,
    re.VERBOSE,
)
_TARGET = re.compile(
    r"""
    \ * (?P<sign> [<>]=? | ==? | [≥≤] ) \ * (?P<number>-?[0-9]+)?    # >= 8
  | \ + (?P<least>[0-9]+) \+ (?! \ *[0-9(] | d )                     # 8+, but not: 8+1d4
  | \ + (?P<most>[0-9]+) - (?= \ *$ | \ *[\#,&] | \ + (?! d[0-9%] ) [^\W\d] )    # 8-
    """,
    re.VERBOSE,
)
_DIFFICULTY = re.compile(rf"\ + {DIFFICULTY} \ * (?P<number>[0-9]+) {WORD_END}", re.VERBOSE)
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", None: ">="}
_MARKED_COMMENT = re.compile(
    r"""
    \ * \#                                 # 1d20 # stealth
  | \ + ! \ * (?= [^ !+*/<>=0-9-] )        # 1d20 ! stealth
    """,
    re.VERBOSE,
)
_NUMBER_NEXT = re.compile(r"[\W_]*\d(?!\d*(?:st|nd|rd|th)\b)")  # 1d20 5, but not: 1d20 2nd try
_MULTIPLIES = re.compile(r" *(?:[*/%]|x *\d)")  # / 2, x3
_PARTING = re.compile(r" *[,&] *")
_STARTS_A_ROLL = re.compile(
    rf"""
    (?: [0-9]+ [ \#]+ )? (?: [a-z]* [({{] \ * )*    # any repeat and brackets,
    (?: {DICE} | {ANY_PRESET} )                     # and then dice
    """,
    re.VERBOSE,
)
_ENDS_A_COMMENT = re.compile(
    rf"""
    (?<! \bno ) (?<! \bnot ) (?<! \bwithout )
    (?: \ + {EDGE}                                   # attack with advantage
      | \ * (?: [<>]=? | [≥≤] ) \ * -?[0-9]+         # stealth >= 15
      | \ + [0-9]+ [-+] )                            # Pilot 8+
    \ * $
    """,
    re.VERBOSE,
)
_A_GAME = re.compile(ANY_GAME, re.VERBOSE)
_A_GAME_ALONE = re.compile(rf"(?: {ANY_GAME} | flux ) (?: (?<=[0-9]) | \ * (?: $ | [-+,&] ) )", re.VERBOSE)
_ONE_WORD = re.compile(WORD, re.VERBOSE)
_INSIDE_TEXT = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")  # [[1d20+5]], [[2d6[fire]]]


def parse(text: str, macros: Macros = NO_MACROS) -> Sequence[Roll]:
    """Read the rolls in `text`. The result may be cached, so it must not be changed."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"That roll has {len(text):,} characters.", f"Shorten it to {MAX_LENGTH}.")
    return _parse(text, macros) if macros else parse_echo(text)


@lru_cache(maxsize=512)
def parse_echo(text: str) -> Sequence[Roll]:
    """Read a roll that we wrote out, which may be longer than what was typed: `d6` becomes `1d6`."""
    return _parse(text, NO_MACROS)


def _parse(text: str, macros: Macros) -> list[Roll]:
    try:
        return _Parser(text, _Expansion(macros)).rolls()
    except NotationError:
        if not _INSIDE_TEXT.search(text) or _STARTS_A_ROLL.match(plain(text).lstrip()):
            raise
        return _inside_text(text, _Expansion(macros))


def _inside_text(text: str, expansion: "_Expansion") -> list[Roll]:
    """Read `I swing [[1d20+5]] for [[1d8+3]]`."""
    text = one_line(text)
    prefix = _PREFIX.match(plain(text))
    pieces = _INSIDE_TEXT.split(text[prefix.end() :] if prefix and not text[0].isalpha() else text)
    prose, rolls = pieces[::2], []
    if any("[[" in piece for piece in prose):
        raise NotationError("A `[[` is never closed.", "Try `I swing [[1d20+5]]`.")
    for before, inside in zip(prose, pieces[1::2], strict=False):
        roll, *others = _Parser(inside, expansion).rolls()
        if others or roll.repeats > 1:
            raise NotationError(f"{quote(inside)} is several rolls.", "Put each in a `[[ ]]` of its own.")
        rolls.append(replace(roll, around=(before, ""), comment=re.sub(r"[\[\]]", "", roll.comment).strip()))
    rolls[-1].around = (prose[-2], prose[-1])
    return rolls


class _Expansion:
    """Reads the macros that one command names, and refuses those that would go on for ever."""

    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self._open: list[str] = []
        self._read = 0

    def rolls_of(self, name: str, dice: str, depth: int) -> list[Roll]:
        if name in self._open:
            raise NotationError(
                f"The macro {quote(name)} uses itself, so it would never end.", "Save it again without that."
            )
        self._read += len(dice)
        if self._read > MAX_MACRO_TEXT or len(self._open) + depth >= MAX_DEPTH:
            raise NotationError("That uses too many macros within macros.", "Save one of them as plain dice.")
        self._open.append(name)
        rolls = _Parser(dice, self).rolls(depth)
        self._open.pop()
        return rolls


class _Parser(ExpressionReader):
    def __init__(self, typed: str, expansion: _Expansion) -> None:
        super().__init__(typed)
        self.expansion = expansion

    def rolls(self, depth: int = 0) -> list[Roll]:
        rolls: list[Roll] = []
        self.dice = 0
        if (prefix := self.peek(_PREFIX)) and not self.peek_macro():
            self.at = prefix.end()
        while self.at < len(self.text):
            part = self.text[self.at :].partition(";")[0]
            self.end = self.at + len(part.rstrip(" "))
            # From the end, as spelling out a name moves the rest.
            after = len(self.text) - self.at - len(part)
            if part.strip(" "):
                rolls += self.roll(depth)
                while self.at < self.end and self.take(_PARTING):
                    rolls += self.roll(depth)
            self.at = len(self.text) - after + 1
        if not rolls:
            raise NotationError("There is nothing to roll.", "Try `1d20+5`.")
        return rolls

    def roll(self, depth: int) -> list[Roll]:
        """Read one roll and, if it starts with a macro of several, the rest of those."""
        self.start_roll(depth)
        start, repeats = self.at, 1
        plain_dice = self.peek(_PLAIN_DICE)  # as most rolls start, so that they skip three searches
        if found := not plain_dice and self.take(_REPEAT):
            repeats = self.number(found, 1)
            if not 1 <= repeats <= MAX_REPEATS:
                self.fail(f"A roll repeats from 1 to {MAX_REPEATS} times.", "Try `6 4d6kh3`.", start)
        saved = [] if found or plain_dice else self.spell_out()
        if not plain_dice or "bonus" in self.text or "penalty" in self.text:
            self.game = None if self.peek_macro() else game_at(self)
        game = self.game
        is_a_square = not (plain_dice or game) and self.take(_COORDINATES)
        roll = Roll(Coordinates() if is_a_square else self.sum(), repeats=repeats)
        if self.at < self.end:
            self.tail(roll)
        if self.edge:
            self.apply_edge(self.edge)
        if saved:
            first = saved[0]
            roll.target = roll.target or first.target
            roll.comment = roll.comment or first.comment
            roll.repeats = first.repeats
        if game:
            self.check_game(roll, game, start)
        typed = self.text[start : self.at]
        roll.typed = (_MARKED_COMMENT.split(typed, 1)[0] if roll.comment else typed).strip()
        self.dice += roll.repeats * sum([pool.count for pool in self.pools])
        if self.dice > MAX_DICE:
            self.fail(f"That is more than {MAX_DICE:,} dice in one command.", "Try fewer.", start)
        return [roll, *saved[1:]]

    def check_game(self, roll: Roll, game: Game, start: int) -> None:
        if roll.expression is not game and not game.takes_arithmetic:
            self.fail(f"`{game}` takes no arithmetic.", "Change its own number instead.", start)
        if roll.target and not game.takes_target:
            self.fail(
                f"`{game}` has outcomes of its own, and no target.",
                "Leave it out.",
                start,
                str(roll.expression),
            )

    # Macros and presets

    def peek_macro(self) -> tuple[int, str, str] | None:
        macros = self.expansion.macros
        return macros.leading(self.typed[self.at : self.end]) if macros else None

    def peek_name(self) -> tuple[int, str, list[Roll]] | None:
        """The macro or preset that comes next: the length of its name here, a macro's own name, and its rolls."""
        while self.text[self.at : self.at + 1] == " ":
            self.at += 1
        if macro := self.peek_macro():
            length, name, dice = macro
            return length, name, self.expansion.rolls_of(name, dice, self.depth)
        if preset := preset_at(self.text, self.at, self.end):
            return len(preset[0]), "", _Parser(preset[1], _Expansion(NO_MACROS)).rolls()
        return None

    def spell_out(self) -> list[Roll]:
        """Put the dice of a leading name in its place, so that anything can follow them. Gives its rolls."""
        found = self.peek_name()
        if found is None:
            return []
        length, name, saved = found
        expression = saved[0].expression
        # `fireball / 2` halves the whole roll, not its last term.
        whole = (
            isinstance(expression, Chain)
            and not saved[0].game
            and _MULTIPLIES.match(self.text, self.at + length, self.end)
        )
        self.swap(length, f"({expression})" if whole else str(expression))
        return [replace(roll, comment=roll.comment or name) for roll in saved]

    def named(self) -> Node:
        found = self.peek_name()
        if found is None:
            if self.peek(_A_GAME):
                self.fail("A game's own roll comes first, and only once.", "Try `pbta+1`.")
            if word := self.peek(_ONE_WORD):
                if lack := what_it_lacks(word[0]):
                    self.fail(*lack)
                self.fail(
                    f"{quote(self.typed[slice(*word.span())])} is not dice, nor a macro of yours.",
                    "Try `1d20+5`.",
                )
            self.fail("A number or dice should come here.", "Try `1d20+5`.")
        length, name, (saved, *others) = found
        if (
            others
            or saved.repeats > 1
            or saved.target
            or saved.game
            or isinstance(saved.expression, Coordinates)
        ):
            self.fail(
                "This is more than a sum of dice, so it can't be part of one.",
                "Put it first, or roll it alone.",
            )
        self.at += length
        counted = [node.pool for node in walk(saved.expression) if isinstance(node, Counted)]
        self.pools += [pool for pool in saved.pools if not any(pool is other for other in counted)]
        term = (
            Group([saved.expression], [])
            if isinstance(saved.expression, Chain | Negative)
            else saved.expression
        )
        return label(term, name) if name else term

    # What follows the arithmetic

    def tail(self, roll: Roll) -> None:
        if not isinstance(roll.expression, Coordinates):
            self.keywords(roll)
        if self.at == self.end or self.take(_MARKED_COMMENT):
            roll.comment, self.at = one_line(self.typed[self.at : self.end]), self.end
            return
        part_end = self.end
        marked = self.text.find("#", self.at, self.end)
        unmarked_end = part_end if marked < 0 else marked
        self.end = self.next_roll(unmarked_end)
        stop = self.end if self.end < unmarked_end else part_end  # with no next roll, all the rest is comment
        roll.comment = one_line(self.comment(roll) + self.typed[self.end : stop])
        self.at, self.end = stop, part_end
        if self.has_word_labels and _ONE_WORD.fullmatch(roll.comment) and isinstance(roll.expression, Chain):
            # In `2d6 slashing + 1d6 fire`, the last word is a label too.
            sign, last = roll.expression.rest[-1]
            if not isinstance(last, Labelled | Chain | Negative):
                roll.expression.rest[-1], roll.comment = (sign, Labelled(last, roll.comment)), ""

    def keywords(self, roll: Roll) -> None:
        """Read a target, `adv` and modifiers in words, in any order."""
        start = -1
        while start < self.at < self.end:
            start = self.at
            roll.target = roll.target or self.target(roll.game)
            self.note_edge()
            self.words_for_earlier_dice()

    def words_for_earlier_dice(self) -> None:
        """Read modifiers in words, as in `2d6+3 reroll 1s`, and apply them to the last dice that they fit."""
        start, tokens = self.at, words.read(self)
        in_words = tokens and self.text[tokens[0].at] in " ,"
        # Terse ones that a comment can't hold are refused, as `4d6+2 k3` may mean more than it says.
        loose = not in_words and (
            PART_OF_A_ROLL.search(self.text, start, self.at) or any(token.name in CLAMPS for token in tokens)
        )
        pool = next((pool for pool in reversed(self.pools) if words.fits(tokens, pool)), None)
        if pool is None or loose:
            self.at = start
            return
        for token in tokens:
            apply(self, pool, token)

    def next_roll(self, end: int) -> int:
        """Where a `,` or `&` starts another roll, or else `end`."""
        for found in _PARTING.finditer(self.text, self.at, end):
            # Later, a macro's name may be just a word of the comment.
            straight_after = found.start() == self.at
            named = straight_after and (
                self.expansion.macros.leading(self.typed[found.end() : end])
                or _A_GAME_ALONE.match(self.text, found.end(), end)
            )
            if named or _STARTS_A_ROLL.match(self.text, found.end(), self.end):
                return found.start()
        return end

    def comment(self, roll: Roll) -> str:
        """Read a comment that no `#` marks, and any target or `adv` that ends it."""
        stop = self.end
        while not isinstance(roll.expression, Coordinates) and (
            found := _ENDS_A_COMMENT.search(self.text, self.at + 1, stop)
        ):
            stop = found.start()
        start, self.at = self.at, stop
        self.check_comment(start, stop)
        self.keywords(roll)
        if self.text[self.at : self.end].strip():
            self.fail("A roll has one target.", "Take this one out, or start the comment with `#`.")
        return self.typed[start:stop] + " "

    def check_comment(self, start: int, stop: int) -> None:
        rest = self.text[start:stop]
        if not rest:
            return
        if rest.lstrip().startswith(")"):
            self.fail("This `)` closes nothing.", "Take it out, or open it, as in `(1d6+2)*3`.", start)
        if rest.lstrip().startswith("!"):
            self.fail("To explode dice, attach the `!` to them.", "Try `3d6!`.", start)
        if rest.startswith("."):
            self.fail("Numbers are whole.", "Write a fraction as a division, like `2d6*3/2`.", start)
        if not rest.startswith(" "):
            self.fail(
                "I can't read this part.",
                "Try a form like `4d6kh3` or `1d6r1`; a comment needs a space first.",
                start,
            )
        if _NUMBER_NEXT.match(rest):
            self.fail(
                "This number isn't joined to the roll.",
                "Add a sign, as in `1d20 + 5`, before any target.",
                start,
            )
        if lost := PART_OF_A_ROLL.search(rest):
            self.fail(
                "This would be lost in the comment.",
                "Put modifiers straight after the dice and the comment last (`4d6kh3+2 strength`), "
                "or start the comment with `#`.",
                start + lost.start(),
            )

    def target(self, game: Game | None) -> Selector | None:
        if game and game.takes_target and (difficulty := self.take(_DIFFICULTY)):
            return Selector(game.beats, self.number(difficulty, "number"))
        found = self.take(_TARGET)
        if not found:
            return None
        if found["sign"] and not found["number"]:
            self.fail("A whole number should come here.", "Try `2d6+1 >= 8`.")
        if found["most"]:
            return Selector("<=", self.number(found, "most"))
        sign = _SIGNS.get(found["sign"], found["sign"])
        return Selector(sign, self.number(found, "number" if found["sign"] else "least"))

    def apply_edge(self, edge: re.Match[str]) -> None:
        word = edge["edge"]
        count, die = (2, "d6") if word in ("boon", "bane") else (1, "d20")
        pool = next(
            (pool for pool in self.pools if pool.die == die and (die == "d20" or pool.count == 2)), None
        )
        if pool is None and die == "d20":
            self.fail(f"`{word}` needs a d20.", "For 2D, use `2D boon` or `2D bane`.", edge.start())
        if pool is None:
            self.fail(f"`{word}` needs 2D.", "For a d20, use `1d20 adv`.", edge.start())
        if pool.count != count or any(
            isinstance(modifier, Keep) or (isinstance(modifier, Again) and modifier.kind in ("!", "ra"))
            for modifier in pool.modifiers
        ):
            self.fail(
                f"`{word}` needs a plain `{count}{die}`.", "Say what to keep, as in `3d20kh1`.", edge.start()
            )
        pool.count += 1
        pool.modifiers.append(Keep("kh" if word.startswith(("adv", "boon")) else "kl", count))
