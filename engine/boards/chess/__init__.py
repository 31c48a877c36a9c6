"""Stealth Chess: chess with a Slurk on each side, and assassins to creep along them."""
