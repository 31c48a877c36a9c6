-- While a change's notices have yet to be posted: the state before the first such change, and the version after the last.
ALTER TABLE deliveries ADD COLUMN news_since TEXT;
ALTER TABLE deliveries ADD COLUMN news_version INTEGER;
