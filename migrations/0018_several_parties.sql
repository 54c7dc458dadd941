-- Each party has its own day, and the campaign's date is the latest of them.
ALTER TABLE parties RENAME COLUMN behind TO day;
UPDATE parties SET day = (SELECT day FROM campaigns WHERE id = campaign_id) - day;

-- An old trip's undo gives its days back, unless days have been passed by hand since: those were no edit.
INSERT INTO changes (edit_id, table_name, action, row_id, old, new)
SELECT
    edit_id, 'parties', 'UPDATE', (SELECT min(id) FROM parties WHERE campaign_id = row_id),
    json_object('day', old ->> 'day'), json_object('day', new ->> 'day')
FROM changes JOIN campaigns ON campaigns.id = row_id
WHERE table_name = 'campaigns' AND old ->> 'day' != new ->> 'day' AND old ->> 'hand_passes' = hand_passes
ORDER BY changes.id;

DROP TRIGGER past_days_stay;
ALTER TABLE campaigns DROP COLUMN day;
ALTER TABLE campaigns DROP COLUMN hand_passes;

-- A channel that is not listed here has its parent's party, or else the first.
CREATE TABLE party_channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    UNIQUE (campaign_id, channel_id)
) STRICT;
CREATE INDEX party_channels_by_party ON party_channels (party_id);

-- A party with no `hex` is where its region's exploring left off. It gets one when another party takes a step there.
ALTER TABLE parties ADD COLUMN hex TEXT NOT NULL DEFAULT '';

-- The hex that a step went into, so that a party comes back to a region where it left it.
ALTER TABLE locales ADD COLUMN hex TEXT NOT NULL DEFAULT '';

-- Whose step, sighting or edit it was. NULL stands for the first party.
ALTER TABLE locales ADD COLUMN party_id INTEGER REFERENCES parties ON DELETE CASCADE;
CREATE INDEX locales_by_party ON locales (party_id) WHERE party_id IS NOT NULL;
ALTER TABLE days ADD COLUMN seen_by INTEGER REFERENCES parties ON DELETE SET NULL;
CREATE INDEX days_by_party ON days (seen_by) WHERE seen_by IS NOT NULL;
ALTER TABLE edits ADD COLUMN party_id INTEGER;

-- `seen` is 0 for a forecast, 1 for a day that only `seen_by` has seen, and 2 for one that several parties have.
ALTER TABLE days ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
UPDATE days SET seen = 1 WHERE number <= (SELECT today FROM regions WHERE id = region_id);

-- An entry names its party where the campaign had several, and outlives it. One that names none is the first party's.
ALTER TABLE entries ADD COLUMN party_id INTEGER;
ALTER TABLE entries ADD COLUMN party TEXT NOT NULL DEFAULT '';
CREATE TRIGGER entries_follow_parties AFTER UPDATE OF name ON parties WHEN OLD.name != NEW.name
BEGIN
    UPDATE entries SET party = iif(NEW.name = '', 'Main party', NEW.name)
    WHERE campaign_id = NEW.campaign_id AND party_id = NEW.id;
END;
