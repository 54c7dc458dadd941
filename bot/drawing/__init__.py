"""What all pictures share. Only worker processes import this."""
