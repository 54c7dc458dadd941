"""/ship."""
