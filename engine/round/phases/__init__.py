"""What each phase asks and does. `engine.round.play` chooses among them."""
