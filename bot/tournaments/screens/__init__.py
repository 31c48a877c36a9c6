"""What a tournament shows."""
