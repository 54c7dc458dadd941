"""What every store is given: a connection, a campaign, and whose eyes it is read for."""

from dataclasses import dataclass

from bot.storage.sql import Sql, Transaction

FIRST_PARTY = 0  # stands for the id of any campaign's first party
# SQL for the id of a scope's party, given its campaign as ?1 and its `party_id` as ?2.
PARTY_OF_SCOPE = "(SELECT min(id) FROM parties WHERE campaign_id = ?1 AND ?2 IN (0, id))"


@dataclass(frozen=True)
class Scope:
    """A connection, a campaign, whether the reader may know its secrets, and their party.

    Without `secrets`, a store treats a hidden thing as one that doesn't exist. "Today" and "here" are the party's.
    """

    sql: Sql
    campaign_id: int | None
    secrets: bool
    party_id: int = FIRST_PARTY


@dataclass(frozen=True)
class WritableScope(Scope):
    """A scope inside a transaction. Whatever changes a campaign takes one of these."""

    sql: Transaction
