"""The manual's examples, line by line: in the console's own process, and against the stand-in."""

from bot.console.lines import split_options
from bot.plain import unmark
from tests.rigs.fake_discord import controls, text_of
from tests.rigs.manual import blocks, files, steps
from tests.rigs.process import GM, navcomp

PAGES = ("travel.md", "hyperspace.md", "wilderness.md")
STEPS = [step for page in PAGES for step in steps(page)]
FILES = {name: data for page in PAGES for name, data in files(page).items()}


def test_in_the_console(tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).write_text(data)
    written = [line for page in PAGES for line in "".join(blocks(page, "navcomp")).splitlines()]
    result = navcomp(tmp_path, "console", stdin="\n".join(line for line in written if line[0] != " "))
    assert (result.returncode, result.stderr) == (0, "")
    assert [answer for step in STEPS for answer in step.missing_from(result.stdout)] == []


async def send(discord, line, shown):
    """Type a command, or tap a button or a menu's option on the last message that has it."""
    if not line.startswith("/"):
        for message in reversed(shown):
            for control in controls(message):
                if control.get("label") == line:
                    return await discord.press(message, line)
                if line in (option["label"] for option in control.get("options", [])):
                    return await discord.choose(message, control["placeholder"], line)
    node, words = {"options": discord.commands[None]}, line[1:].split(" ")
    path = []
    while words and (found := [each for each in node["options"] if each["name"] == words[0]]):
        node, path = found[0], [*path, words.pop(0)]
    options = split_options(" ".join(words), [option["name"] for option in node["options"]])
    if name := options.get("file"):
        options["file"] = name, FILES[name].encode()
    numbers = {each["name"] for each in node["options"] if each["type"] == 4} & options.keys()
    return await discord.slash(
        " ".join(path), **GM, **options | {name: int(options[name]) for name in numbers}
    )


async def test_against_the_stand_in(discord):
    await discord.start()
    shown = []
    for step in STEPS:
        if step.optional and step.line not in [each.get("label") for each in controls(shown[-1])]:
            continue
        reply = await send(discord, step.line, shown)
        await discord.until(
            lambda step=step, reply=reply: (
                not step.missing_from(
                    "\n".join(unmark(text_of(each)) for each in [reply.original, *reply.followups])
                )
            )
        )
        shown += [reply.original, *reply.followups]
    assert "Traceback" not in discord.log
