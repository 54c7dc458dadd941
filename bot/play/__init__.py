"""Use cases. They own transactions, rights and what players may see."""
