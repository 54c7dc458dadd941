"""What holds for any text at all. The property tests and the fuzzer share it."""

import re

from bot.dice.outcome import hint
from bot.dice.parser import MAX_DICE, parse, parse_echo
from bot.dice.roller import roll
from bot.dice.source import DiceSource
from bot.errors import UserError


def assert_markdown_whole(text):
    for line in text.split("\n"):
        bare = re.sub(r"\\.|`[^`]*`", "", line)
        assert "`" not in bare, line
        assert bare.count("**") % 2 == bare.count("~~") % 2 == 0, line
    assert not re.search(r"@(everyone|here|&?\d)", text)


def check(text):
    try:
        rolls = parse(text)
        result = roll(text, DiceSource("fuzz", budget=MAX_DICE))
    except UserError as error:
        assert_markdown_whole(str(error))
        assert len(str(error)) < 2000
        return
    for each in rolls:
        assert list(parse_echo(str(each))) == [each]
        assert parse_echo(each.echo)[0].expression == each.expression
        hint(each)
    reply = result.fitted(1700)
    assert_markdown_whole(reply)
    assert len(re.findall(r"(?m)= \*\*-?[\dx]+\*\*$", reply)) == len(result.totals)
