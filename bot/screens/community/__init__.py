"""Screens for what a server keeps between tables: wallets, boards, history and privacy."""
