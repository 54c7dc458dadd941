"""Hyperspace terrain, from the charts for Babylon 5 Wars."""
