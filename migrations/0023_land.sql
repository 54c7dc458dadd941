-- A region is thrown hex by hex (`walk`), laid out from a seed, or imported. The `land_` columns are its recipe.
ALTER TABLE regions ADD COLUMN land TEXT NOT NULL DEFAULT 'walk';
ALTER TABLE regions ADD COLUMN land_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE regions ADD COLUMN land_seed TEXT NOT NULL DEFAULT '';
ALTER TABLE regions ADD COLUMN land_ratings TEXT NOT NULL DEFAULT '';
ALTER TABLE regions ADD COLUMN land_lacks TEXT NOT NULL DEFAULT '';

ALTER TABLE hexes ADD COLUMN sighted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hexes ADD COLUMN river_sides TEXT NOT NULL DEFAULT '';
ALTER TABLE hexes ADD COLUMN river_size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hexes ADD COLUMN road_sides TEXT NOT NULL DEFAULT '';
ALTER TABLE hexes ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE hexes ADD COLUMN gm_notes TEXT NOT NULL DEFAULT '';
ALTER TABLE hexes ADD COLUMN safe INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hexes ADD COLUMN prepared TEXT NOT NULL DEFAULT '';

-- The GM put the party there, so it is no step of the day's.
ALTER TABLE locales ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;

-- A table is attached to a terrain in any region, or to one hex of its `region_id`.
ALTER TABLE attachments ADD COLUMN terrain TEXT NOT NULL DEFAULT '';
ALTER TABLE attachments ADD COLUMN hex TEXT NOT NULL DEFAULT '';
