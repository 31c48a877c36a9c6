"""Money outside a round: what is in play, allowances, gifts and statements."""
