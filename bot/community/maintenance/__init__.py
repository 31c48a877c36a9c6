"""Work that goes on between commands: erasures and resets that are unfinished, and deleting old data."""
