"""A party's numbers. Each is a list of lines, and its total is their sum."""
