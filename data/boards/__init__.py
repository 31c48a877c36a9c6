"""The board games as they are stored."""
