-- Nothing here has a foreign key to players, because erasing someone drops and rebuilds that table.

-- What each player has paid into a table, net, since its account was last empty.
CREATE TABLE stakes (
    server_id INTEGER NOT NULL REFERENCES servers,
    table_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (server_id, table_id, player)
) STRICT, WITHOUT ROWID;

-- When a player may next be given money, and how much they have had that they may not give away.
CREATE TABLE allowances (
    player INTEGER PRIMARY KEY,
    next_daily INTEGER NOT NULL DEFAULT 0,
    next_rescue INTEGER NOT NULL DEFAULT 0,
    rescued INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A person's totals for one day, week or month, or for all time. `since` is when that period began.
CREATE TABLE standings (
    server_id INTEGER NOT NULL REFERENCES servers,
    period TEXT NOT NULL CHECK (period IN ('day', 'week', 'month', 'all')),
    since INTEGER NOT NULL,
    player INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    net INTEGER NOT NULL,
    cripplings INTEGER NOT NULL,
    best_hand INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, since, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE careers (
    player INTEGER PRIMARY KEY,
    dealer_rounds INTEGER NOT NULL,
    dealer_wins INTEGER NOT NULL,
    showdowns INTEGER NOT NULL,
    crippled INTEGER NOT NULL,
    best_strength INTEGER NOT NULL,
    best_hand TEXT
) STRICT;

CREATE TABLE groups_made (
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    server_id INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (server_id, player)
) STRICT, WITHOUT ROWID;

-- What everyone saw of a finished round.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    public BLOB NOT NULL
) STRICT;
CREATE INDEX rounds_by_channel ON rounds (server_id, channel_id);
CREATE INDEX rounds_by_age ON rounds (ended_at);

-- What one person alone saw of it.
CREATE TABLE round_seats (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    player INTEGER NOT NULL,
    private TEXT NOT NULL,
    PRIMARY KEY (round_id, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX round_seats_by_player ON round_seats (player);

-- People are named by our ids and there is no free text, so erasing someone leaves nothing of them here.
CREATE TABLE moderation_log (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers,
    key TEXT NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    moderator INTEGER NOT NULL,
    deed TEXT NOT NULL,
    subject INTEGER,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX moderation_log_by_server ON moderation_log (server_id);

-- Players whose erasure is waiting for a round to end.
CREATE TABLE erasures (
    player INTEGER PRIMARY KEY
) STRICT;

-- All that is left of an erased member. It does not say which player they were.
CREATE TABLE fingerprints (
    server_id INTEGER NOT NULL REFERENCES servers,
    digest BLOB NOT NULL,
    next_daily INTEGER NOT NULL,
    next_rescue INTEGER NOT NULL,
    PRIMARY KEY (server_id, digest)
) STRICT, WITHOUT ROWID;
INSERT INTO meta VALUES ('fingerprint_key', hex(randomblob(32)));

CREATE INDEX tables_by_closing ON tables (closed_at) WHERE closed_at IS NOT NULL;

-- A removed server's ledger is deleted a little at a time, and has to add up after each step.
CREATE TRIGGER deleted_transfers_move_money_back AFTER DELETE ON transfers BEGIN
    UPDATE accounts SET balance = balance + OLD.amount WHERE id = OLD.source;
    UPDATE accounts SET balance = balance - OLD.amount WHERE id = OLD.target;
END;
