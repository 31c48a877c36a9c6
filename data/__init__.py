"""SQLite storage: the ledger, stored tables, history and standings."""
