"""What presses and commands do at a board game."""
