"""Measurements, kept out of the tests. docs/benchmarks.md has the commands and the current figures."""
