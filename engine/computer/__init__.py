"""Computer players. Each is given one seat's view and nothing else.

Their tables are fitted to the rules. After changing one, run `python -m benchmarks.fit_swaps` (about nine
minutes), `python -m benchmarks.fit` (about five) and then `python -m benchmarks.solve` (about 37).
"""
