"""Navcomp: dice and five published procedures for tabletop games, as a Discord bot."""
