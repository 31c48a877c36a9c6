-- Whether a tournament was created with money, which the server's settings have taken away.
ALTER TABLE tournaments ADD COLUMN money_banned INTEGER NOT NULL DEFAULT 0;
