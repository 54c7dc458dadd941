"""SQLite: connections, migrations, the undo journal and backups."""
