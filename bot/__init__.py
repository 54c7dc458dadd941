"""Navcomp: a Discord bot for tabletop games, with dice, maps, and campaigns that remember."""
