-- A ship's jump is its party's drive, and its money and fuel are tallies. `since` and `next_bill` are days.
-- Where a line of the bill is NULL, it follows from the other figures.
CREATE TABLE ships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    party_id INTEGER NOT NULL UNIQUE REFERENCES parties ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    hull INTEGER NOT NULL,
    tank INTEGER NOT NULL,
    plant INTEGER NOT NULL,
    hold INTEGER NOT NULL,
    staterooms INTEGER NOT NULL,
    cabins INTEGER NOT NULL,
    low_berths INTEGER NOT NULL,
    crew INTEGER NOT NULL,
    wages INTEGER NOT NULL,
    price INTEGER NOT NULL,
    payments INTEGER NOT NULL,
    mortgage INTEGER,
    maintenance INTEGER,
    life_support INTEGER,
    broker INTEGER NOT NULL,
    their_broker INTEGER NOT NULL,
    since INTEGER NOT NULL,
    next_bill INTEGER NOT NULL
) STRICT;
CREATE INDEX ships_by_campaign ON ships (campaign_id);

-- A ship's stay in one system, from the day that it came. The newest is the one that it is making.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    ship_id INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    day INTEGER NOT NULL
) STRICT;
CREATE INDEX calls_by_campaign ON calls (campaign_id);
CREATE INDEX calls_by_ship ON calls (ship_id);

-- What is aboard is the sum of these. A deal outlives its market and its worlds, so those are no foreign keys.
CREATE TABLE deals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    call_id INTEGER NOT NULL REFERENCES calls ON DELETE CASCADE,
    kind TEXT NOT NULL,
    market_id INTEGER,
    user_id INTEGER,
    credits INTEGER NOT NULL,
    fuel INTEGER NOT NULL,
    goods TEXT NOT NULL,
    tons INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    base INTEGER NOT NULL,
    origin_id INTEGER,
    destination_id INTEGER,
    freight INTEGER NOT NULL,
    high INTEGER NOT NULL,
    middle INTEGER NOT NULL,
    low INTEGER NOT NULL
) STRICT;
CREATE INDEX deals_by_campaign ON deals (campaign_id);
CREATE INDEX deals_by_call ON deals (call_id);
CREATE INDEX deals_by_market ON deals (market_id) WHERE market_id IS NOT NULL;
CREATE INDEX deals_by_user ON deals (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX changes_of_deals ON changes (edit_id) WHERE table_name = 'deals';

-- The call at which a deal wrote this line.
ALTER TABLE tally_lines ADD COLUMN call_id INTEGER;
CREATE INDEX tally_lines_by_call ON tally_lines (call_id) WHERE call_id IS NOT NULL;

-- A market is thrown outside any edit. `dice` grows as goods come up, and a GM's edits change only the columns after it.
CREATE TABLE markets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    system_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    day INTEGER NOT NULL,
    throws TEXT NOT NULL,
    dice TEXT NOT NULL DEFAULT '{}',
    stock TEXT NOT NULL,
    bids TEXT NOT NULL DEFAULT '{}',
    black INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX markets_by_campaign ON markets (campaign_id);
CREATE INDEX markets_by_system ON markets (system_id, day);

-- What waits at a market for one world. Old markets are dropped outside the journal, so `market_id` is no foreign key.
CREATE TABLE traffic (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    market_id INTEGER,
    system_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    freight INTEGER NOT NULL,
    high INTEGER NOT NULL,
    middle INTEGER NOT NULL,
    low INTEGER NOT NULL
) STRICT;
CREATE INDEX traffic_by_campaign ON traffic (campaign_id);
CREATE INDEX traffic_by_market ON traffic (market_id);
CREATE INDEX traffic_by_system ON traffic (system_id);
