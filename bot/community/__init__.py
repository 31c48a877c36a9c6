"""What a server keeps between tables: wallets, leaderboards, history, moderation and privacy."""
