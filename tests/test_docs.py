"""Runs the examples in the manual and in /help, and holds the pages to the product."""

import doctest
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from bot.app.settings import Settings
from bot.cli import _parser
from bot.console.lines import find_command
from bot.dice.roller import roll
from bot.play.help.topics import Topic
from tests.rigs.manual import PAGES, blocks, files, play, text
from tests.rigs.table import ROOT, Table
from tests.samples.imports import exported


def signature(command):
    options = (p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)
    return " ".join([f"/{command.qualified_name}", *options])


WITH_EXAMPLES = [page for page in PAGES if blocks(page, "navcomp")]
AFTER_SETUP = [page for page in WITH_EXAMPLES if page != "setup.md"]
ON_FOOT = ["guide-hexcrawl.md", "wilderness.md"]


async def follow(table, page):
    """Save the files that a page gives, and play its examples."""
    for name, data in files(page).items():
        table.file(name, data)
    await play(table.gm, page)


@pytest.mark.parametrize("page", WITH_EXAMPLES)
async def test_each_transcript(table, page, monkeypatch):
    monkeypatch.chdir(table.folder)
    await follow(table, page)


@pytest.mark.parametrize(
    ("games", "pages"),
    [
        ("all", AFTER_SETUP),
        ("space", [page for page in AFTER_SETUP if page not in ON_FOOT]),
        ("wilderness", ["concepts.md", "players.md", "tables.md", *ON_FOOT]),
    ],
)
async def test_the_pages_one_after_another_leave_the_real_campaign_alone(
    tmp_path, workers, monkeypatch, games, pages
):
    monkeypatch.chdir(tmp_path)
    async with Table(tmp_path, workers, games=games) as table:
        await follow(table, "setup.md")
        await table.gm("/campaign create name:Real")
        real = await exported(table.gm)
        for page in pages:
            await follow(table, page)
            # Back each time, so that no page shelters in the campaign of the one before.
            await table.gm("/campaign use name:Real")
            assert await exported(table.gm) == real, page


async def test_the_players_page_needs_only_dice(tmp_path, workers):
    async with Table(tmp_path, workers, games="dice") as table:
        await follow(table, "players.md")


@pytest.mark.parametrize("topic", ["", *get_args(Topic)])
async def test_each_example_in_help(gm, topic):
    page = await gm(f"/help topic:{topic}")
    assert page.private
    assert await gm(*page.match(r"`(/.*?)`"))


def test_the_manual_is_short():
    assert sum(len(text(page).split()) for page in PAGES) < 22_000


async def test_each_command_named_in_a_sentence(gm):
    for page in PAGES:
        for line in re.findall(r"`(/[a-z]+(?: [^`]*)?)`", text(page)):
            if line[1:] not in {name.split()[0] for name in gm.session.commands}:
                command, rest = find_command(gm.session.commands, line)
                assert set(re.findall(r"([a-z_]+):", rest)) <= {
                    each.display_name for each in command.parameters
                }, line


async def test_the_commands_page_is_the_command_tree(gm):
    listed = "".join(blocks("commands.md", "text")).splitlines()
    assert sorted(listed) == sorted(map(signature, gm.session.commands.values()))
    for command in gm.session.commands.values():
        assert all(
            len(p.description) > 1 and not p.description.endswith("…") for p in [command, *command.parameters]
        )


def test_each_form_of_the_notation():
    def forms(page, heading, column=0):
        rows = text(page).split(f"| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
        return [form for row in rows for form in re.findall("`(.*?)`", row.split(" | ")[column])]

    listed = [*forms("dice.md", "Form"), *forms("dice.md", "Type"), *forms("players.md", "Game", 1)]
    assert all(roll(form).totals for form in listed)
    assert len(listed) > 80


def test_the_python_example():
    (example,) = blocks("dice.md", "python")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "dice.md", None, 0))
    assert (result.failed, result.attempted) == (0, 4)


def test_each_shell_example_is_a_real_command():
    lines = [
        shlex.split(line, comments=True)
        for page in PAGES
        for block in blocks(page, "sh")
        for line in block.splitlines()
    ]
    for words in lines:
        if words[:2] == ["python", "-m"]:
            assert (ROOT / words[2].replace(".", "/")).with_suffix(".py").exists()
        elif words != ["python3", "run.py", "test"]:
            _parser().parse_args(words[1:] if words[0] == "navcomp" else words[2:])


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_somewhere(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", text(page))):
        assert (PAGES[page].parent / target).exists()
        assert not anchor or f"## {anchor.replace('-', ' ')}" in text(Path(target).name).lower().replace(
            ",", ""
        )
    assert page == "README.md" or f"{page})" in text("README.md")


def test_env_example_explains_every_setting():
    names = [
        field.validation_alias or f"NAVCOMP_{name.upper()}" for name, field in Settings.model_fields.items()
    ]
    assert re.findall(r"(?m)^#.*\n#?(\w+)=", (ROOT / ".env.example").read_text()) == names
