"""Random closed statements, evaluated by Lean itself, and the verdicts that they get from us."""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
