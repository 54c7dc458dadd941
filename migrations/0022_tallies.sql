-- A tally with a `size` is a clock. Its total is the sum of its lines, and is kept nowhere.
-- Names are not unique here: an undo may bring back a tally whose name a player has taken since.
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    name TEXT NOT NULL,
    secret INTEGER NOT NULL DEFAULT 0,
    size INTEGER,
    daily INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX tallies_by_campaign ON tallies (campaign_id);
CREATE INDEX tallies_by_party ON tallies (party_id);

-- A line with `days` was written by so many days passing, up to its `date`, and is part of their edit.
CREATE TABLE tally_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    tally_id INTEGER NOT NULL REFERENCES tallies ON DELETE CASCADE,
    date INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    days INTEGER NOT NULL DEFAULT 0,
    user_id INTEGER,
    writer TEXT NOT NULL DEFAULT '',
    why TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX tally_lines_by_campaign ON tally_lines (campaign_id);
CREATE INDEX tally_lines_by_tally ON tally_lines (tally_id, amount);
CREATE INDEX tally_lines_by_user ON tally_lines (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX changes_of_tally_lines ON changes (edit_id) WHERE table_name = 'tally_lines';
