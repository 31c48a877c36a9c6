"""The community's screens."""
