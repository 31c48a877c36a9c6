"""The computer player of every board game. Each game tells it what it needs to know in a `Tactics`."""
