-- A sector that was charted by its links is drawn as a network. Those of release 1.1 have tunnels, and no worlds.
ALTER TABLE sectors ADD COLUMN by_links INTEGER NOT NULL DEFAULT 0;
UPDATE sectors SET by_links = 1
WHERE NOT EXISTS (SELECT 1 FROM systems WHERE sector_id = sectors.id AND uwp != '')
AND EXISTS (SELECT 1 FROM systems JOIN tunnels ON one_id = systems.id WHERE sector_id = sectors.id);

-- A chart's link from a system to itself, which its nav map gets when it is rolled.
ALTER TABLE systems ADD COLUMN has_in_system_jump INTEGER NOT NULL DEFAULT 0;

-- A colour that a file gave, or that a renaming kept, gives way to a neighbour's. One that a GM chose doesn't.
ALTER TABLE polities ADD COLUMN colour_gives_way INTEGER NOT NULL DEFAULT 0;
