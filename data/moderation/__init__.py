"""What moderators do to a server, and the record of it."""
