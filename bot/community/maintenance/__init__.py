"""Work that goes on between commands: erasures that are waiting, and deleting old data."""
