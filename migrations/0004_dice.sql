CREATE TABLE macros (
    user_id INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user_id, name_key)
) STRICT;

-- Public rolls only.
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    server_id INTEGER,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    roller TEXT NOT NULL,
    typed TEXT NOT NULL,
    shown TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX history_by_channel ON history (channel_id);
CREATE INDEX history_by_user ON history (user_id);
