"""Prints the least CPU time of each picture. It runs on whichever Navcomp is on the path, so it uses only the console."""

import asyncio
import json
import sys
import tempfile
import time
from pathlib import Path

from bot.drawing.press import printed
from bot.workers import Workers

try:
    from tests.rigs.table import Table
except ImportError:
    from tests.table import Table  # in release 1.1

_PICTURES = {
    "Overview": "/sector show sector:Reach",
    "Poster": "/sector export sector:Reach format:png",
    "Window": "/sector show sector:Reach around:1910",
}


def cpu_ms(picture):
    start = time.process_time()
    printed(picture)
    return 1000 * (time.process_time() - start)


async def main(files):
    workers = Workers()
    with tempfile.TemporaryDirectory() as folder:
        async with Table(Path(folder), workers) as table:
            await table.gm(
                "/sector import name:Reach file:{} metadata:{}".format(*files)
                if files
                else "/sector create name:Reach size:traveller-sector polities:4 seed:1"
            )
            pictures = {name: (await table.gm(line)).picture for name, line in _PICTURES.items()}
    await workers.close()
    print(json.dumps({name: min(cpu_ms(picture) for _ in range(4)) for name, picture in pictures.items()}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
