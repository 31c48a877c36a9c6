-- A channel may have one open table of each game.
ALTER TABLE tables ADD COLUMN game TEXT NOT NULL DEFAULT 'onion';
DROP INDEX one_table_per_channel;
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

-- Only these players can have had a table in their DMs, whose channel's id erasing must scrub.
INSERT INTO meta SELECT 'last_dm_table_player', coalesce(max(id), 0) FROM players WHERE server_id = 0;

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
