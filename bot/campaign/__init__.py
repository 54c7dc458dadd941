"""Campaigns, their GMs and their channels."""
