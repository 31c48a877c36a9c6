"""A table: who sits at it, the rounds that follow each other, and choices made ahead."""
