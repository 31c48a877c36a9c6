"""One round, from the ante to the payout. `engine.round.play` is the way in."""
