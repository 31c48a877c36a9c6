"""The screens of one table: its lobby, its rounds, each hand and each result."""
