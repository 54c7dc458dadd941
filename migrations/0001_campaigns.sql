-- Ids are AUTOINCREMENT throughout, so that an old button or an undo never meets a reused one.

CREATE TABLE facts (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE departed_servers (
    server_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    drive INTEGER NOT NULL DEFAULT 2,
    deleted_at REAL
) STRICT;
CREATE INDEX campaigns_by_server ON campaigns (server_id);
CREATE UNIQUE INDEX campaigns_by_name ON campaigns (server_id, name_key) WHERE deleted_at IS NULL;

CREATE TABLE gms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('user', 'role')),
    holder_id INTEGER NOT NULL,
    UNIQUE (campaign_id, kind, holder_id)
) STRICT;

-- Channel 0 stands for the server's default.
CREATE TABLE channels (
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (server_id, channel_id)
) STRICT;
CREATE INDEX channels_by_campaign ON channels (campaign_id);

CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER,
    summary TEXT NOT NULL,
    at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX edits_by_campaign ON edits (campaign_id);

-- Rows as JSON, by column name. A migration that changes a journalled table must rewrite these too.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    edit_id INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    action TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    old TEXT,
    new TEXT
) STRICT;
CREATE INDEX changes_by_edit ON changes (edit_id);

-- What the buttons of an unsaved result need. `gms_of` is the campaign whose GMs may open it.
CREATE TABLE results (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    server_id INTEGER,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    gms_of INTEGER REFERENCES campaigns ON DELETE CASCADE,
    gm_only INTEGER NOT NULL,
    secret INTEGER NOT NULL,
    used_at REAL NOT NULL,
    size INTEGER NOT NULL,
    data TEXT NOT NULL,
    throws TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_channel ON results (channel_id, kind, used_at);
CREATE INDEX results_by_user ON results (user_id);
CREATE INDEX results_by_campaign ON results (gms_of);

-- Buttons that work once.
CREATE TABLE clicks (
    digest BLOB PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
