-- For DMs, which no interaction comes with. NULL is English.
ALTER TABLE preferences ADD COLUMN language TEXT;
