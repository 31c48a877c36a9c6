"""Tables while the bot runs: the one path of a move, the clocks, and the computer players' turns."""
