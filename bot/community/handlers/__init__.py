"""The community's commands and controls."""
