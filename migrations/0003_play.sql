-- A region that stands for a system has no name of its own.
CREATE TABLE regions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    system_id INTEGER UNIQUE REFERENCES systems ON DELETE CASCADE,
    climate INTEGER NOT NULL,
    biome INTEGER NOT NULL,
    elevation INTEGER NOT NULL,
    season TEXT NOT NULL,
    today INTEGER NOT NULL DEFAULT 1,
    origin TEXT NOT NULL DEFAULT '',
    throws TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX regions_by_campaign ON regions (campaign_id, name_key);

-- A day keeps its throws beside its weather, so that a forecast can follow a change of ratings.
CREATE TABLE days (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    region_id INTEGER NOT NULL REFERENCES regions ON DELETE CASCADE,
    number INTEGER NOT NULL,
    temperature_shift INTEGER NOT NULL,
    humidity_shift INTEGER NOT NULL,
    fog_throw INTEGER NOT NULL,
    fall_throw INTEGER NOT NULL,
    climate INTEGER NOT NULL,
    fall TEXT NOT NULL,
    fog INTEGER NOT NULL,
    overruled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (region_id, number)
) STRICT;
CREATE INDEX days_by_campaign ON days (campaign_id);

CREATE TABLE locales (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    region_id INTEGER NOT NULL REFERENCES regions ON DELETE CASCADE,
    day INTEGER NOT NULL,
    terrain TEXT NOT NULL,
    landmark TEXT NOT NULL
) STRICT;
CREATE INDEX locales_by_region ON locales (region_id);
CREATE INDEX locales_by_campaign ON locales (campaign_id);

-- `tunnel_id` is the way that the party came in. `seed` and `rolls` are for the rest of its trip.
CREATE TABLE parties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL UNIQUE REFERENCES campaigns ON DELETE CASCADE,
    system_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    tunnel_id INTEGER REFERENCES tunnels ON DELETE SET NULL,
    seed TEXT,
    rolls TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX parties_by_system ON parties (system_id);
CREATE INDEX parties_by_tunnel ON parties (tunnel_id);

-- The rest of a trip, in order of id. `drive` is NULL by tunnel; `departed` says that leg was thrown.
CREATE TABLE stops (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    system_id INTEGER REFERENCES systems ON DELETE SET NULL,
    drive INTEGER,
    departed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX stops_by_campaign ON stops (campaign_id);
CREATE INDEX stops_by_system ON stops (system_id);
