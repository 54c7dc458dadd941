"""Other tools' tables. Each reader takes names, rows, weights, dice and plain calls, and no more of its language."""
