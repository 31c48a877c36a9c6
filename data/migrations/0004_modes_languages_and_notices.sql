-- While a change's notices have yet to be posted: the state before the first such change, and the version after the last.
ALTER TABLE deliveries ADD COLUMN news_since TEXT;
ALTER TABLE deliveries ADD COLUMN news_version INTEGER;

-- Whether a tournament was created with money, which the server's settings have taken away.
ALTER TABLE tournaments ADD COLUMN money_banned INTEGER NOT NULL DEFAULT 0;

-- The time zone of `weekly`.
ALTER TABLE tournaments ADD COLUMN zone TEXT;
-- Whether the start has changed since the entrants were last told of a change, and when that was.
ALTER TABLE tournaments ADD COLUMN moved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN told_at REAL NOT NULL DEFAULT 0;

-- `weekly` was written in the zone that its server had then. Where that has changed since, only the instant is sure.
UPDATE tournaments SET zone = 'UTC', weekly = strftime('%Y-%m-%dT%H:%M:%S', starts_at, 'unixepoch')
WHERE weekly IS NOT NULL AND EXISTS (
    SELECT 1 FROM moderation_log
    WHERE server_id = tournaments.server_id AND deed = 'settings' AND at > tournaments.created_at
      AND iif(json_valid(detail), json_extract(detail, '$.zone'), NULL) IS NOT NULL
);
UPDATE tournaments SET zone = coalesce(
    (SELECT json_extract(settings, '$.zone') FROM servers WHERE id = tournaments.server_id AND json_valid(settings)),
    'UTC'
)
WHERE weekly IS NOT NULL AND zone IS NULL;

-- For DMs, which no interaction comes with. NULL is English.
ALTER TABLE preferences ADD COLUMN language TEXT;

-- Whether a tournament is to be weekly, once the question about its start has been answered.
ALTER TABLE tournaments ADD COLUMN weekly_wanted INTEGER NOT NULL DEFAULT 0;
-- While `moved`: the start that its entrants were last told of, unless they were told of different ones.
ALTER TABLE tournaments ADD COLUMN told_start REAL;
-- The messages that last told them of a change, as a JSON list of ids, and the start that those show.
ALTER TABLE tournaments ADD COLUMN notices TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tournaments ADD COLUMN notices_show REAL;
-- The stage whose result an entrant has yet to be sent, or 0.
ALTER TABLE tournament_entries ADD COLUMN result_due INTEGER NOT NULL DEFAULT 0;

-- What a table is played for was five flags in its options. It is now the key of a mode, and that mode's fields as JSON.
ALTER TABLE tables ADD COLUMN mode TEXT NOT NULL DEFAULT 'wallets';
ALTER TABLE tables ADD COLUMN mode_fields TEXT NOT NULL DEFAULT '{}';
-- Unreadable options stay so.
UPDATE tables SET
    mode = CASE
        WHEN json_type(options, '$.tournament') = 'object' THEN 'tournament'
        WHEN json_type(options, '$.rated') = 'false' THEN 'practice'
        WHEN json_type(options, '$.wallets') = 'false' THEN 'rating'
        ELSE 'wallets' END,
    mode_fields = coalesce(json_extract(options, '$.tournament'), '{}'),
    options = json_remove(options, '$.wallets', '$.recorded', '$.rated', '$.private', '$.tournament')
WHERE iif(json_valid(options), json_type(options) = 'object', 0);

-- A private game in which no move was made had no date, and so was never cleared away.
UPDATE tables SET mode = 'practice', saved_at = coalesce(saved_at, CAST(strftime('%s') AS INTEGER))
WHERE player IS NOT NULL;

-- A player may have one private game of each mode.
DROP INDEX one_private_game_each;
CREATE UNIQUE INDEX one_private_game_each ON tables (player, game, mode) WHERE player IS NOT NULL AND closed_at IS NULL;
