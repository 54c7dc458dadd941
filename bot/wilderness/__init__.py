"""Wilderness and weather, from Talysman's Last-Minute Wilderness."""
