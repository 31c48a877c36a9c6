-- Every page that this script frees is zeroed.
PRAGMA secure_delete = ON;

-- A DM channel's id leads to its owner, so it is kept apart, where erasing can scrub it without copying every
-- stored table. Building `tables` again leaves no trace there of those that it has held.
CREATE TABLE dm_tables (
    table_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
) STRICT;
INSERT INTO dm_tables SELECT id, channel_id FROM tables WHERE server_id = 0 AND channel_id IS NOT NULL;
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER,
    closed_at INTEGER,
    options TEXT NOT NULL,
    version INTEGER NOT NULL,
    deadline REAL,
    state TEXT NOT NULL
) STRICT;
UPDATE sqlite_sequence SET name = 'new_tables' WHERE name = 'tables';
INSERT INTO new_tables
SELECT id, server_id, iif(server_id = 0, NULL, channel_id), closed_at, options, version, deadline, state FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_server ON tables (server_id);
CREATE INDEX tables_by_closing ON tables (closed_at) WHERE closed_at IS NOT NULL;

-- Scrubbing keeps a second `players` for a while, so its indexes have no names and it holds no server in place.
CREATE TABLE new_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    discord_id INTEGER,
    name TEXT,
    UNIQUE (discord_id, server_id),
    UNIQUE (server_id, id)
) STRICT;
UPDATE sqlite_sequence SET name = 'new_players' WHERE name = 'players';
INSERT INTO new_players SELECT * FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;

-- A channel may have one open table of each game.
ALTER TABLE tables ADD COLUMN game TEXT NOT NULL DEFAULT 'onion';
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id, game) WHERE closed_at IS NULL;

-- Whether a table uses wallets, is recorded and is rated are three things. Unreadable options stay so.
UPDATE tables SET options = json_patch(
    json_remove(options, '$.practice'),
    iif(json_extract(options, '$.practice'),
        '{"wallets": false, "recorded": false, "rated": false}',
        '{"wallets": true, "recorded": true, "rated": true}'))
WHERE iif(json_valid(options), json_type(options) = 'object', 0);

ALTER TABLE rounds ADD COLUMN game TEXT NOT NULL DEFAULT 'onion';

ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    server_id INTEGER NOT NULL REFERENCES servers,
    game TEXT NOT NULL,
    player INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (server_id, game, player)
) STRICT, WITHOUT ROWID;
INSERT INTO ratings SELECT server_id, 'onion', player, mu, sigma, points, rounds FROM old_ratings;
DROP TABLE old_ratings;

-- A private game has a player instead of a channel, and no row in deliveries.
ALTER TABLE tables ADD COLUMN player INTEGER;
ALTER TABLE tables ADD COLUMN saved_at INTEGER;
CREATE INDEX tables_by_player ON tables (player) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX one_private_game_each ON tables (player, game) WHERE player IS NOT NULL AND closed_at IS NULL;

CREATE TABLE personal_records (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- Quiet hours, in minutes after midnight in the named zone. All three are set, or none.
ALTER TABLE preferences ADD COLUMN quiet_from INTEGER;
ALTER TABLE preferences ADD COLUMN quiet_until INTEGER;
ALTER TABLE preferences ADD COLUMN zone TEXT;

-- Rounds with fewer than two people are a member's own record, and are kept apart from what the boards rank.
ALTER TABLE standings ADD COLUMN solo_rounds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN solo_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN solo_net INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN solo_cripplings INTEGER NOT NULL DEFAULT 0;

-- A result's buttons find their round by its table and number. Earlier rounds have no such buttons.
ALTER TABLE rounds ADD COLUMN table_id INTEGER;
ALTER TABLE rounds ADD COLUMN number INTEGER;
CREATE INDEX rounds_by_table ON rounds (table_id, number);

-- A reset that has yet to reach every member. It has reached those up to `done_to`, and those listed in `ahead`.
CREATE TABLE resets (
    server_id INTEGER PRIMARY KEY REFERENCES servers,
    key TEXT NOT NULL,
    at INTEGER NOT NULL,
    grant INTEGER,
    boards INTEGER NOT NULL,
    done_to INTEGER NOT NULL,
    ahead TEXT NOT NULL
) STRICT;

-- So that erasing, resetting and expiry go straight to their rows.
CREATE INDEX standings_by_player ON standings (player);
CREATE INDEX ratings_by_player ON ratings (player);
CREATE INDEX private_games_by_age ON tables (saved_at) WHERE player IS NOT NULL;
CREATE INDEX fingerprints_by_daily ON fingerprints (next_daily) WHERE next_daily > 0;
CREATE INDEX fingerprints_by_rescue ON fingerprints (next_rescue) WHERE next_rescue > 0;

-- The day on which a server's time zone was last changed, which ends once it is over in both zones.
ALTER TABLE servers ADD COLUMN changed_on TEXT;
ALTER TABLE servers ADD COLUMN day_began INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN day_ends INTEGER NOT NULL DEFAULT 0;

-- A month, such as 2027-01, in which a tournament gave points. Closing it names the champion and their points.
-- Its result is owed to the first of `channels` from `post_at`, and may have been sent at `tried_at`.
CREATE TABLE seasons (
    server_id INTEGER NOT NULL REFERENCES servers,
    month TEXT NOT NULL,
    tournaments INTEGER NOT NULL,
    channels TEXT NOT NULL,
    closed_at INTEGER,
    champion INTEGER,
    points INTEGER,
    post_at INTEGER,
    tried_at INTEGER,
    PRIMARY KEY (server_id, month)
) STRICT, WITHOUT ROWID;
CREATE INDEX open_seasons ON seasons (month) WHERE closed_at IS NULL;
CREATE INDEX seasons_to_post ON seasons (post_at) WHERE post_at IS NOT NULL;

-- The last two columns break ties: which of the season's tournaments last gave them points, and their place in it.
CREATE TABLE season_points (
    server_id INTEGER NOT NULL REFERENCES servers,
    month TEXT NOT NULL,
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    tournaments INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    last_tournament INTEGER NOT NULL,
    last_place INTEGER NOT NULL,
    PRIMARY KEY (server_id, month, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX season_points_by_player ON season_points (player);
CREATE INDEX season_points_in_order
    ON season_points (server_id, month, points DESC, wins DESC, last_tournament, last_place, player);

-- A server's daily hand. Days are dates in its time zone, such as 2027-01-15.
CREATE TABLE puzzles (
    server_id INTEGER NOT NULL REFERENCES servers,
    day TEXT NOT NULL,
    cards TEXT NOT NULL,
    effects TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzles_by_day ON puzzles (day);

-- One go at a daily hand or, with no day, a member's latest practice hand. It has stars once it is handed in.
CREATE TABLE puzzle_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    player INTEGER NOT NULL,
    day TEXT,
    level INTEGER NOT NULL,
    cards TEXT NOT NULL,
    effects TEXT NOT NULL,
    laid TEXT NOT NULL DEFAULT '',
    started_at INTEGER NOT NULL,
    stars INTEGER,
    seconds INTEGER NOT NULL DEFAULT 0,
    shared INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, day)
) STRICT;
CREATE INDEX puzzle_attempts_by_day ON puzzle_attempts (server_id, day, stars, seconds);
CREATE INDEX puzzle_attempts_by_age ON puzzle_attempts (started_at);

CREATE TABLE puzzle_records (
    player INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers,
    played INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_day TEXT NOT NULL,
    last_day_ends INTEGER NOT NULL,
    last_stars INTEGER NOT NULL,
    last_seconds INTEGER NOT NULL
) STRICT;
CREATE INDEX puzzle_records_by_server ON puzzle_records (server_id, last_day);

-- Someone who saw a day's hand and was then erased.
CREATE TABLE puzzle_fingerprints (
    server_id INTEGER NOT NULL REFERENCES servers,
    day TEXT NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (server_id, day, digest)
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzle_fingerprints_by_day ON puzzle_fingerprints (day);

CREATE TABLE puzzle_posts (
    server_id INTEGER PRIMARY KEY REFERENCES servers,
    due_at REAL,
    posted_on TEXT,
    tried_at REAL
) STRICT;
CREATE INDEX puzzle_posts_due ON puzzle_posts (due_at) WHERE due_at IS NOT NULL;

-- Stage 0 is the sign-up. A tournament is settled once it has ended and all its messages and threads are done with.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER NOT NULL,
    organiser INTEGER NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    capacity INTEGER NOT NULL,
    computers INTEGER NOT NULL,
    created_at REAL NOT NULL,
    starts_at REAL,
    weekly TEXT,
    reminded INTEGER,
    stage INTEGER NOT NULL DEFAULT 0,
    stage_began_at REAL NOT NULL DEFAULT 0,
    bell_at REAL NOT NULL DEFAULT 0,
    seen_at REAL NOT NULL DEFAULT 0,
    ending TEXT,
    ended_at REAL,
    card INTEGER,
    card_phase INTEGER NOT NULL DEFAULT 0,
    settled INTEGER NOT NULL DEFAULT 0,
    CHECK ((ending IS NULL) = (ended_at IS NULL))
) STRICT;
CREATE UNIQUE INDEX one_tournament_per_channel ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX tournaments_by_server ON tournaments (server_id, ended_at);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);
CREATE INDEX tournaments_by_end ON tournaments (ended_at);
CREATE INDEX tournaments_unsettled ON tournaments (id) WHERE NOT settled;

CREATE TABLE tournament_entries (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player INTEGER NOT NULL,
    arrival INTEGER NOT NULL,
    place INTEGER,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournament_entries_by_player ON tournament_entries (player);

CREATE TABLE tournament_tables (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage INTEGER NOT NULL,
    number INTEGER NOT NULL,
    channel_id INTEGER,
    table_id INTEGER,
    played INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament, stage, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_scores (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage INTEGER NOT NULL,
    player INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    lot INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    charged INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best INTEGER NOT NULL,
    "left" INTEGER NOT NULL,
    PRIMARY KEY (tournament, stage, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournament_scores_by_player ON tournament_scores (player);
