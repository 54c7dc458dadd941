"""Starship encounters, from White Dwarf."""
