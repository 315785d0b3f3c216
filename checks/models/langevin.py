"""The proximal Gibbs measure, and the drift of the mean-field Langevin flow."""

from dataclasses import dataclass

from checks.models.features import tanh_features, tanh_gradients, tanh_hessians
from checks.models.free_energy import Problem, gibbs_measure
from checks.models.log_sobolev import Law
from checks.models.measures import GaussianMeasure, Measure
from harness import Array, Space, stack


def amplitude_energy(s: Array, lam: Array) -> Array:
    """What is left of a s + lam a^2 / 2, up to a constant, when a is integrated out."""
    return -(s**2) / (2 * lam)


def proximal_gibbs(problem: Problem, rho: Measure) -> GaussianMeasure:
    """On finitely many hidden points."""
    s = problem.correlation(rho)
    nu = gibbs_measure(problem.nu_0, amplitude_energy(s, problem.lam), problem.beta)
    return problem.with_amplitude_kernel(nu, s)


@dataclass(frozen=True, eq=False)
class Plane:
    """A problem on the plane of (a, z): the feature is tanh(z x - bias), and V = lam_z z^2 / 2.

    Points come as in `joint`, with z a column. The state rho enters through its residual r.
    """

    x: Array
    bias: Array
    inputs: Space
    f: Array
    lam: Array
    lam_z: Array
    beta: Array

    def _hidden_points(self, z: Array) -> Array:
        return stack([z[:, 0], self.bias], 1)

    def realization(self, rho: Law) -> Array:
        return rho(lambda a, z: a * tanh_features(self._hidden_points(z), self.x).T[..., None])

    def residual(self, rho: Law) -> Array:
        return self.realization(rho) - self.f

    def correlation(self, r: Array, z: Array) -> Array:
        """s_rho."""
        return self.inputs.inner(tanh_features(self._hidden_points(z), self.x), r)[:, None]

    def energy_gradient(self, r: Array, a: Array, z: Array) -> tuple[Array, Array]:
        """Of W_rho. The drift is its negative."""
        slope = self.inputs.inner(tanh_gradients(self._hidden_points(z), self.x)[..., 0], r)
        return self.correlation(r, z) + self.lam * a, a * slope[:, None] + self.lam_z * z

    def energy_laplacian(self, r: Array, a: Array, z: Array) -> Array:
        bend = self.inputs.inner(tanh_hessians(self._hidden_points(z), self.x)[..., 0, 0], r)
        return self.lam + a * bend[:, None] + self.lam_z
