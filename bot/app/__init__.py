"""Settings, the client, and its start and stop."""
