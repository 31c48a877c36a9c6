"""Slash commands: each reads its arguments, makes one call and answers."""
