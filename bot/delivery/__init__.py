"""Brings a table's messages up to date, and reports how that went. It never changes a table."""
