"""/tally."""
