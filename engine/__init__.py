"""The game of Cripple Mr Onion."""
