"""A best response: a network that is trained to win what it can from one player, who does not change.

It trains in the model of `benchmarks.solving`, but sees more than a sharp player does and may choose any
amount. It is scored on fresh deals in the real engine, so a fault in the model can only lower its score.
"""

import os

# The matrices are so small that further threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
