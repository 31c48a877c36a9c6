"""What each command and control does: check who is asking, make one change, answer."""
