"""Cripple Mr Onion at a table. `game` is what the tables see of it."""
