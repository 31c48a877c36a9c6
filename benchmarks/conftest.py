"""The tests train briefly, on small matrices. NumPy and Numba read these settings when they are imported."""

import os

# A second thread would only spin, and optimising the model would take longer than it saved.
os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_OPT="0")
