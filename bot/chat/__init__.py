"""Discord's side: commands, buttons and sending replies."""
