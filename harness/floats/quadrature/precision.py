"""How hard quadrature tries. A cheaper result is less sharp, and its error says so."""

from typing import NamedTuple


class Precision(NamedTuple):
    nodes: int  # of each panel
    tolerance: float  # of each panel, relative to the integral of the absolute value
    # The plain rule is exact to twice the degree of the last Legendre coefficient, so its error is
    # far below that coefficient. It is never taken to be less than this share of it.
    gain: float
    # With fewer nodes the estimate of the error is itself less sure, and is multiplied by this.
    caution: float


FULL = Precision(32, 4e-12, 1e-3, 1)
# Enough for the two sides of an identity to agree in seven digits.
FAIR = Precision(24, 4e-9, 1e-3, 3)
# Enough for an inequality with room to spare. So few coefficients say little about their decay.
ROUGH = Precision(16, 2e-3, 1, 3)
