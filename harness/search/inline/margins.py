"""How far a relation is from failing, and whether floats could have seen it fail."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harness.floats import Approx
from harness.floats.approx import RESOLUTION
from harness.language.caching import cached_property
from harness.language.tree import Comparison
from harness.search.common.optimiser import Floats

Mask = NDArray[np.bool_]

# The error bound is of first order, so a violation must clear it twice over.
_SAFETY = 2.0


@dataclass(frozen=True)
class Margin:
    """One relation in a batch of cases. Use it under `np.errstate(all="ignore")`."""

    op: Comparison
    left: Approx
    right: Approx

    @cached_property
    def gap(self) -> Floats:
        """Positive, or for a strict relation zero, where the relation fails."""
        difference: Floats = self.left.value - self.right.value
        if self.op in ("==", "!="):
            return np.abs(difference) if self.op == "==" else -np.abs(difference)
        if np.iscomplexobj(difference):
            difference = np.where(difference.imag == 0, difference.real, np.nan)
        return difference if self.op in ("<", "<=") else -difference

    @cached_property
    def noise(self) -> Floats:
        return np.asarray(_SAFETY * (self.left.error + self.right.error))

    @cached_property
    def sides(self) -> Floats:
        return np.asarray(np.abs(self.left.value) + np.abs(self.right.value))

    @cached_property
    def finite(self) -> Mask:
        return np.isfinite(self.gap + self.noise)

    @cached_property
    def holds(self) -> Mask:
        """True beyond doubt."""
        worst = self.gap + self.noise
        return (worst < 0 if self._is_strict else worst <= 0) & self.finite

    @cached_property
    def fails(self) -> Mask:
        if self._is_strict:
            return (self.gap >= self.noise) & self.finite
        return (self.gap > self.noise) & self.finite

    def counts(self, terms: Floats) -> Mask:
        """The relation could have failed and did not. `terms` is the size of what cancels."""
        return self.holds | ((self.noise <= RESOLUTION * terms) & self.finite & ~self.fails)

    def score(self, scale: Floats | float) -> Floats:
        """What to maximise: within [-1, 1], and positive only for a violation beyond the noise."""
        excess = self.gap - self.noise
        return np.asarray(excess / (scale + np.abs(excess)))

    @property
    def _is_strict(self) -> bool:
        return self.op in ("<", ">", "!=")
