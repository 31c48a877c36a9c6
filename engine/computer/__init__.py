"""Computer players. Each is given one seat's view and nothing else.

Their tables are fitted to the scoring rules. After changing one, run `python -m benchmarks.fit_swaps` (about
nine minutes) and then `python -m benchmarks.fit` (about five).
"""
