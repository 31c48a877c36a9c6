"""Bringing Discord's messages up to date with the tables. Nothing here can undo or repeat a move."""
