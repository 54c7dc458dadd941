"""`navcomp demo`: an evening's play, in a database that is thrown away."""

import tempfile
from pathlib import Path

from bot.app.settings import Settings
from bot.console.terminal import console

_EVENING = Path(__file__).with_name("evening.txt")


async def demo(folder: Path) -> int:
    """Play the demo's evening in the console, save its files in `folder`, and give the exit status."""
    lines = _EVENING.read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        # The host's own settings are left unread.
        settings = Settings.model_construct(database=Path(scratch) / "demo.db")
        status = await console(settings, lines, folder, echo=True)
    print(f"Open the atlas first. It is with the pictures and the record sheet, in {folder}")
    return status
