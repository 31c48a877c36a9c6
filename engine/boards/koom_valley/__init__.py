"""Koom Valley Thud: the dwarfs escort the Rock across the board, and the trolls try to take it."""
