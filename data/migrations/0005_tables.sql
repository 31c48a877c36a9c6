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
