"""A small stand-in for Discord's HTTP API and gateway, on loopback, for the real `cmo run` to talk to."""
