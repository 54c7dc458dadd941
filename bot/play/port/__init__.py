"""*Port*: the market's card, its deals, and what a GM rules there."""
