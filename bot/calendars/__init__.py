"""Calendars: how a date is written and read, and which season it falls in."""
