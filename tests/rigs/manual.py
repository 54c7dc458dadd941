"""Reads the manual's pages, and the examples in them."""

import re
from dataclasses import dataclass, field

from bot.console.session import taps
from bot.plain import unmark
from tests.rigs.table import ROOT

PAGES = {
    path.name: path
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
}


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?) *```", text(page), re.DOTALL)


@dataclass
class Step:
    line: str  # a command, or a label
    optional: bool = False
    answers: list[str] = field(default_factory=list)

    def missing_from(self, said):
        patterns = {answer: ".*".join(map(re.escape, answer.split("…"))) for answer in self.answers}
        return [answer for answer, pattern in patterns.items() if not re.search(pattern, said)]


def steps(page):
    found = []
    for line in "".join(blocks(page, "navcomp")).splitlines():
        if tap := re.fullmatch(r"\[(.*)\](  if .*)?", line):
            found.append(Step(tap[1], optional=bool(tap[2])))
        elif line.startswith("> /"):
            found.append(Step(line[2:]))
        else:
            assert line.startswith("    "), line
            found[-1].answers.append(line.strip())
    return found


def files(page):
    """The files that a page has its reader save, by their names."""
    return dict(zip(re.findall(r"Save this as `(.*?)`", text(page)), blocks(page, "csv"), strict=True))


async def play(person, page):
    seen = None
    for step in steps(page):
        menu, any_option, _ = step.line.partition(": any ")
        if any_option:
            seen = await seen.choose(menu, next(iter(seen.options(menu))))
        elif step.optional:
            while step.line in [tap.label for tap in taps(seen.message.reply)]:
                seen = await seen.click(step.line)
        else:
            seen = await person(step.line)
        aside = seen.message.reply.aside
        said = unmark(f"{seen.text}\n{aside.text if aside else ''}")
        assert (seen.failed, step.missing_from(said)) == (False, []), (page, step.line, said)
