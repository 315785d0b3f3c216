"""Random claims whose truth is known by a route of their own, and the verdicts that they get."""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
