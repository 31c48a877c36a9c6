"""Learning the game: help, the rules by topic, the tutorial, and scoring any hand."""
