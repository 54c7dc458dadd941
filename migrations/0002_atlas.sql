CREATE TABLE sectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    origin TEXT NOT NULL DEFAULT '',
    UNIQUE (campaign_id, name_key)
) STRICT;

-- `codes` is NULL while the trade codes follow from the UWP. `extras` is JSON: a file's other columns.
CREATE TABLE systems (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    sector_id INTEGER REFERENCES sectors ON DELETE CASCADE,
    hex TEXT,
    uwp TEXT NOT NULL DEFAULT '',
    bases TEXT NOT NULL DEFAULT '',
    codes TEXT,
    zone TEXT NOT NULL DEFAULT 'green',
    pbg TEXT NOT NULL DEFAULT '',
    capital INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,
    description TEXT NOT NULL DEFAULT '',
    gm_notes TEXT NOT NULL DEFAULT '',
    extras TEXT NOT NULL DEFAULT '{}',
    UNIQUE (sector_id, hex),
    CHECK ((sector_id IS NULL) = (hex IS NULL))
) STRICT;
CREATE INDEX systems_by_name ON systems (campaign_id, name_key, hidden);
CREATE INDEX systems_by_hex ON systems (campaign_id, hex);

CREATE TABLE tunnels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    one_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (one_id, other_id),
    CHECK (one_id < other_id)
) STRICT;
CREATE INDEX tunnels_by_other ON tunnels (other_id);
CREATE INDEX tunnels_by_campaign ON tunnels (campaign_id);

CREATE TABLE navmaps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    system_id INTEGER NOT NULL UNIQUE REFERENCES systems ON DELETE CASCADE,
    origin TEXT NOT NULL DEFAULT '',
    throws TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX navmaps_by_campaign ON navmaps (campaign_id);

-- A tunnel's jump point is hidden by its tunnel or its far system, never by its own flag.
CREATE TABLE points (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    system_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    kind TEXT NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    number INTEGER,
    name TEXT NOT NULL DEFAULT '',
    asteroids INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,
    base_type TEXT NOT NULL DEFAULT '',
    facilities TEXT NOT NULL DEFAULT '[]',
    pair INTEGER,
    tunnel_id INTEGER REFERENCES tunnels ON DELETE CASCADE,
    UNIQUE (system_id, x, y)
) STRICT;
CREATE INDEX points_by_tunnel ON points (tunnel_id);
CREATE INDEX points_by_campaign ON points (campaign_id);
