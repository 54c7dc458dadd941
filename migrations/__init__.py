"""Numbered SQL files, applied in order at start. Never edit one that was released."""
