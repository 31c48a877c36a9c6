"""Pictures of cards and charts: `model` says what to show and `draw` turns it into a PNG."""
