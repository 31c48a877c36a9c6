"""Where money goes: purses, what is in play, allowances, gifts and statements."""
