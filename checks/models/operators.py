"""Synthesis, analysis and kernel operators of a feature table on finitely many points."""

from dataclasses import dataclass, replace
from functools import cached_property

from harness import Array, Operand, Space, eigvalsh, eye, inv, matrix_power, sqrt


@dataclass(frozen=True, eq=False)
class Network:
    """Features against an input law P_X and a hidden law nu. Operators are matrices."""

    features: Array  # entry (j, i) is the feature of hidden point j at input i
    inputs: Space  # L2(P_X)
    hidden: Space  # L2(nu)

    def with_hidden_law(self, nu: Array) -> "Network":
        return replace(self, hidden=Space(nu))

    @cached_property
    def synthesis(self) -> Array:
        return self.features.T * self.hidden.weights

    @cached_property
    def analysis(self) -> Array:
        return self.features * self.inputs.weights

    @cached_property
    def kernel_operator(self) -> Array:
        return self.synthesis @ self.analysis

    @cached_property
    def kernel(self) -> Array:
        """k_nu, at each pair of inputs."""
        return self.hidden.inner(self.features.T[:, None], self.features.T)

    @cached_property
    def hidden_operator(self) -> Array:
        """T_0."""
        return self.analysis @ self.synthesis

    def ridgelet(self, lam: Array, f: Array) -> Array:
        return self.analysis @ (resolvent(self.kernel_operator, lam) @ f)

    def least_representer(self, f: Array, rank: int) -> Array:
        """The pseudo-inverse of synthesis at f. `rank` is exactly that of the features."""
        return self.analysis @ (spectral_power(self.kernel_operator, self.inputs, -1, rank) @ f)

    def quadratic_form(self, lam: Array, f: Array) -> Array:
        """Q_lambda(f)."""
        return self.inputs.inner(f, resolvent(self.kernel_operator, lam) @ f)

    def tikhonov(self, lam: Array, f: Array, u: Array) -> Array:
        """J_lambda(u)."""
        misfit = self.synthesis @ u - f
        return (self.inputs.inner(misfit, misfit) + lam * self.hidden.inner(u, u)) / 2


@dataclass(frozen=True, eq=False)
class DiagonalNetwork:
    """Inputs and hidden points share one law, and each feature is the indicator of its point.

    Every operator then acts entry by entry, so the law may have very many points.
    """

    law: Space

    def synthesize(self, u: Array) -> Array:
        """Analysis is the same map."""
        return self.law.weights * u

    def resolve(self, lam: Array, f: Array) -> Array:
        return f / (self.law.weights**2 + lam)

    def ridgelet(self, lam: Array, f: Array) -> Array:
        return self.synthesize(self.resolve(lam, f))

    def quadratic_form(self, lam: Array, f: Array) -> Array:
        return self.law.inner(f, self.resolve(lam, f))


def resolvent(operator: Array, lam: Array) -> Array:
    return inv(operator + lam * eye(len(operator)))


def spectral_power(operator: Array, space: Space, a: Operand, rank: int | None = None) -> Array:
    """Of a positive operator on the space. Given its exact rank, its kernel is sent to 0."""
    root = sqrt(space.weights)
    return matrix_power(root[:, None] * operator / root, a, rank=rank) * root / root[:, None]


def min_max_values(operator: Array) -> Array:
    """Descending, for the Euclidean inner product. Only the symmetric part shows in <Ag, g>."""
    return eigvalsh((operator + operator.T) / 2)[::-1]
