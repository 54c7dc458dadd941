"""Main worlds: UWPs, trade codes and how they are rolled."""
