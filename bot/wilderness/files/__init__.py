"""A GM's own map and key, as files."""
