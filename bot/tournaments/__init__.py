"""Tournaments: signing up, running the tables, and saying how things stand."""
