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
