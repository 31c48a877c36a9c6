"""What players see, as plain values. Screens are made from views, never from a table's state."""
