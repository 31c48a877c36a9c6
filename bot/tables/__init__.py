"""Tables while the bot runs, whatever their game: the one path of a move, clocks, computers and outages."""
