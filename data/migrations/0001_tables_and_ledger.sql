CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed_at INTEGER
) STRICT;

-- The only place where one of our ids meets a Discord id or a name. Server 0 is the bot's DMs.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    discord_id INTEGER,
    name TEXT,
    UNIQUE (discord_id, server_id)
) STRICT;
CREATE INDEX players_by_server ON players (server_id);

CREATE TABLE preferences (
    discord_id INTEGER PRIMARY KEY,
    by_dm INTEGER NOT NULL DEFAULT 1,
    text_only INTEGER NOT NULL DEFAULT 0,
    reminders INTEGER NOT NULL DEFAULT 1,
    dm_channel_id INTEGER,
    dms_closed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The owner is a player (negative for a computer), a table, or 0 for the mint.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers,
    kind TEXT NOT NULL CHECK (kind IN ('mint', 'wallet', 'table')),
    owner INTEGER NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0 CHECK (kind = 'mint' OR balance >= 0),
    UNIQUE (server_id, kind, owner)
) STRICT;

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES accounts,
    target INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL CHECK (amount > 0),
    at INTEGER NOT NULL,
    CHECK (source <> target)
) STRICT;
CREATE INDEX transfers_by_source ON transfers (source);
CREATE INDEX transfers_by_target ON transfers (target);

CREATE TRIGGER transfers_move_money AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target;
END;

CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER transfers_go_only_with_their_server BEFORE DELETE ON transfers
WHEN (SELECT removed_at FROM servers JOIN accounts ON accounts.server_id = servers.id
      WHERE accounts.id = OLD.source) IS NULL
BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER,
    closed_at INTEGER,
    options TEXT NOT NULL,
    version INTEGER NOT NULL,
    deadline REAL,
    state TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id) WHERE closed_at IS NULL;
CREATE INDEX tables_by_server ON tables (server_id);

-- Which messages show a table. A row lives until the table's closing has been delivered.
CREATE TABLE deliveries (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    version INTEGER NOT NULL DEFAULT 0,
    posts TEXT NOT NULL DEFAULT '{}'
) STRICT;
