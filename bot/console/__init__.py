"""The same cogs in a terminal."""
