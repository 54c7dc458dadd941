"""A whole campaign as one file: its format, and how it is checked, written and read."""
