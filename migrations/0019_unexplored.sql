-- Players see that an unexplored system is there, and nothing else of it, its entries included.
ALTER TABLE systems ADD COLUMN unexplored INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER entries_follow_systems;
CREATE TRIGGER entries_follow_systems AFTER UPDATE OF name, hex, hidden, unexplored ON systems
WHEN OLD.name != NEW.name OR OLD.hex IS NOT NEW.hex OR OLD.hidden != NEW.hidden OR OLD.unexplored != NEW.unexplored
BEGIN
    UPDATE entries SET
        outer_hidden = NEW.hidden OR NEW.unexplored,
        place = iif(kind = 'system', iif(NEW.name = '', NEW.hex, NEW.name), place)
    WHERE system_id = NEW.id;
END;
