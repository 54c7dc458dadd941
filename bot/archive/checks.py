"""Checks what must hold between the rows of a campaign file, beyond the form of each."""

from bot.archive.layout import SAVED
from bot.archive.saved import Check, Tables, refusal


def _check_ids(tables: Tables) -> None:
    ids = {table: {row.id for row in rows} for table, rows in tables.items()}
    for table, saved in SAVED.items():
        for column, target in saved.id_columns.items():
            for index, row in enumerate(tables[table]):
                if (value := getattr(row, column)) is not None and value not in ids[target]:
                    raise refusal(f"{table}[{index}].{column}", f"`{target}` has no id {value}.")


def check(tables: Tables) -> None:
    """Raise a `UserError` that names the first row that is wrong."""
    for table in SAVED:
        Check(tables, table).unique("id", lambda row: row.id)
    _check_ids(tables)
    for table, saved in SAVED.items():
        if saved.most is not None and len(tables[table]) > saved.most:
            raise refusal(table, f"A campaign holds at most {saved.most:,}. Take some out.")
        if saved.checks:
            saved.checks(Check(tables, table))
