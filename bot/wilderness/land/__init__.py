"""Lays out a region's land from a seed. The source's questions are asked once for each tract of about 19 hexes.

Saved regions depend on every number here, and all arithmetic is whole, so that any machine gives the same land.
A change makes a new `VERSION`, beside this one.
"""
