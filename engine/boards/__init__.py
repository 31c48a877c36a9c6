"""The board games. Each has a folder, and an entry in `games.py`. The rest is what they share."""
