-- A trip to a base has that base's square on its last stop.
ALTER TABLE stops ADD COLUMN square TEXT NOT NULL DEFAULT '';

-- A trip that is being taken one jump at a time is offered no way on that skips ports.
ALTER TABLE parties ADD COLUMN jump_by_jump INTEGER NOT NULL DEFAULT 0;
