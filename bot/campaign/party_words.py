"""How a sentence names a party. A `label` is its name, or several names, and is empty for a campaign's only party.

A name takes no verb, as it may be a plural.
"""

FIRST_PARTY_NAME = "Main party"  # until a GM gives it one


def is_at(label: str, place: str, preposition: str = "at") -> str:
    return f"{label}: {preposition} {place}" if label else f"The party is {preposition} {place}"


def are_here(label: str | None) -> str:
    """Say who is at a place, among other facts about it. None is for a place with no party."""
    if label is None:
        return ""
    return f"{label}: here" if label else "the party is here"
