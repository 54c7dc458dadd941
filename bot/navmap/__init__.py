"""Star-system nav maps, from the Wing Commander RPG."""
