"""A party's ship: its figures, its costs, and the deals that its books add up."""
