"""200 SIGKILLs at random moments under writes. Any loss is an AssertionError."""

import asyncio

from benchmarks.rig import hosted
from tests.rigs.kills import kill_under_writes


async def main():
    async with hosted(start=False) as discord:
        print("Acknowledged, and all there after 200 kills:", await kill_under_writes(discord, 200))


if __name__ == "__main__":
    asyncio.run(main())
