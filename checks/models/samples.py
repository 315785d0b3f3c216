"""A law of inputs and labels on finitely many atoms, and the samples drawn from it.

A sample is an array of indices of atoms. Its empirical law P_N is a vector of masses on the atoms.
Leading axes of either run over many samples at once.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checks.models.measures import measure_synthesis
from harness import Array, Space, array, multinomial

Indices: TypeAlias = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class JointLaw:
    """Q, with a feature table. Atom a is input number sites[a] with the label y[a]."""

    features: Array  # entry (j, i) is the feature of hidden point j at input i
    sites: Indices
    y: Array
    masses: Array

    @cached_property
    def atom_features(self) -> Array:
        return self.features[:, self.sites]

    @cached_property
    def input_law(self) -> Array:
        """P_X."""
        return self._sum_by_input(self.masses)

    @cached_property
    def regression(self) -> Array:
        return self._sum_by_input(self.masses * self.y) / self.input_law

    def _sum_by_input(self, values: Array) -> Array:
        return array(np.equal.outer(range(self.features.shape[1]), self.sites)) @ values

    def loss(self, gamma: Array) -> Array:
        """The square loss at each atom, of the network with the coefficient measure gamma."""
        return (measure_synthesis(self.atom_features, gamma) - self.y) ** 2 / 2

    def risk(self, gamma: Array) -> Array:
        """L tilde."""
        return self.loss(gamma) @ self.masses

    def empirical_law(self, sample: Indices) -> Array:
        return array(np.equal.outer(sample, range(len(self.y)))).mean(-2)

    def empirical_laws(self, n: int) -> tuple[Array, Array]:
        """Every P_N that a sample of size n can have, as rows, and their probabilities."""
        counts, chances = multinomial(self.masses, n)
        return array(counts) / n, chances

    def empirical_process(self, P_N: Array, g: Array) -> Array:
        """(P_N - P) g. The rows of g are functions on the atoms; the last axis runs over them."""
        return Space((P_N - self.masses)[..., None, :]).integral(g)
