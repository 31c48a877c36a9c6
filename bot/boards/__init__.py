"""The board games: their handlers, screens and pictures."""
