"""A world's market: its goods, its prices, and what waits there for a ship."""
