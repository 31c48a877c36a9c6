"""What the card game stores: its state, its money, its totals and its history."""
