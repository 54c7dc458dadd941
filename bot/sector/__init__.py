"""Hex sectors, from Stellar Quest, and the files that hold them."""
