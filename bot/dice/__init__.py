"""The dice source that every throw goes through, and the notation of /roll."""
