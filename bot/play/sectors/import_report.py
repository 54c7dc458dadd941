"""Tells a GM how a sector file was read, and all of it that was skipped."""

from dataclasses import replace

from bot.plain import counted, escape, listed, unmark
from bot.reply import File, Reply, dotted, lines, small
from bot.sector.chart import system_line
from bot.sector.files.importing import Prepared
from bot.sector.files.metadata import Metadata
from bot.sector.files.reader import SectorFile
from bot.starmap.model import System

_SKIPS_SHOWN = 12


def with_report(reply: Reply, prepared: Prepared | None, metadata: Metadata, unused: list[str]) -> Reply:
    """Add the report to a reply. Metadata that came alone has no `prepared`; `unused` is what of it was skipped."""
    skipped_lines = prepared.file.skipped if prepared else []
    skips = [*(f"Line {number}: {cause}" for number, cause in skipped_lines), *unused]
    more = len(skips) > _SKIPS_SHOWN
    text = lines(
        _metadata_facts(metadata),
        _how_it_was_read(prepared) if prepared else "",
        f"**Skipped {len(skips)}**{', all listed in the file below' if more else ''}:" if skips else "",
        *(f"- {skip}" for skip in skips[:_SKIPS_SHOWN]),
        _format(prepared.file) if prepared else "",
    )
    full = Reply("Everything that was skipped:", file=File("skipped.txt", unmark("\n".join(skips)).encode()))
    return replace(reply.with_text(text), aside=full if more else None)


def _metadata_facts(metadata: Metadata) -> str:
    facts = []
    if metadata.from_xml:
        facts += [counted(len(metadata.borders), "border"), counted(len(metadata.lanes), "route")]
    if metadata.labels:
        facts.append(counted(len(metadata.labels), "label"))
    if metadata.subsectors:
        facts.append(counted(len(metadata.subsectors), "subsector name"))
    return f"With {listed(facts)}." if facts else ""


def _how_it_was_read(prepared: Prepared) -> str:
    file = prepared.file
    looped = counted(len(file.in_system_jumps), "system")
    return lines(
        *file.notes,
        f"Linked to itself, and so given an in-system jump: {looped}." if file.in_system_jumps else "",
        f"First, as it was read: {_in_full(prepared.first)}" if file.file_format else "",
        _not_understood(file),
    )


def _in_full(system: System) -> str:
    world = system.world
    return dotted(system_line(system), escape(world.codes or ""), world.pbg, escape(system.allegiance))


def _not_understood(file: SectorFile) -> str:
    if not file.not_understood:
        return ""
    number, what = file.not_understood[0]
    values = counted(len(file.not_understood), "value")
    return f"Not understood: {values}, such as {what} on line {number}. Each is kept with its world."


def _format(file: SectorFile) -> str:
    if not file.file_format:
        return ""
    return small(f"Read as a {file.file_format} file", file.layout and f"Layout: {file.layout}")
