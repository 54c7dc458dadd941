-- A `custom` calendar, as its form has it. `first_date` is how it writes date 1, with its weekday.
ALTER TABLE campaigns ADD COLUMN months TEXT NOT NULL DEFAULT '';
ALTER TABLE campaigns ADD COLUMN weekdays TEXT NOT NULL DEFAULT '';
ALTER TABLE campaigns ADD COLUMN first_date TEXT NOT NULL DEFAULT '';

-- A note comes up when its party reaches the day `due`. That is a day and no date, so renaming today leaves it as far off.
ALTER TABLE entries ADD COLUMN due INTEGER;
CREATE INDEX entries_by_due ON entries (campaign_id, due) WHERE due IS NOT NULL;

-- For recaps: what an arrival or a step `found`, and whether a posted recap has told the entry.
ALTER TABLE entries ADD COLUMN found TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN recapped INTEGER NOT NULL DEFAULT 0;
