"""The computer players of the board games."""
