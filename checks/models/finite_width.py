"""Networks of M particles, their objective and their gradient flows.

Entry (l, i) of a feature table belongs to particle l and input i.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from checks.models.features import tanh_features, tanh_gradients
from checks.models.operators import Network, resolvent
from harness import Array, Space, concatenate, ones


def uniform_law(n: int) -> Space:
    """Its inner product is the empirical one, on the sample or on the coefficients."""
    return Space(ones(n) / n)


def finite_network(a: Array, features: Array) -> Array:
    """F_theta at the inputs. Leading axes hold several networks."""
    return (a[..., None] * features).mean(-2)


def fixed_features(features: Array) -> Network:
    """S_N, its adjoint and K_N, for the empirical laws of the inputs and the hidden points."""
    particles, inputs = features.shape
    return Network(features, uniform_law(inputs), uniform_law(particles))


def fixed_velocity(network: Network, lam: Array, y: Array, gamma: Array) -> Array:
    return -(network.analysis @ (network.synthesis @ gamma - y)) - lam * gamma


def ridge_coefficient(network: Network, lam: Array, y: Array) -> Array:
    return resolvent(network.hidden_operator, lam) @ (network.analysis @ y)


@dataclass(frozen=True, eq=False)
class Training:
    """Fitting y at the inputs x with tanh particles. V and its gradient act on each row."""

    x: Array
    inputs: Space
    y: Array
    lam: Array
    V: Callable[[Array], Array]
    V_gradient: Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class Particles:
    training: Training
    theta: Array  # row l is (a_l, z_l)

    @property
    def a(self) -> Array:
        return self.theta[:, 0]

    @property
    def z(self) -> Array:
        return self.theta[:, 1:]

    @cached_property
    def features(self) -> Array:
        return tanh_features(self.z, self.training.x)

    @cached_property
    def residual(self) -> Array:
        return finite_network(self.a, self.features) - self.training.y

    @cached_property
    def objective(self) -> Array:
        """J, which is J_N if the inputs have the uniform law."""
        training, r = self.training, self.residual
        U = training.lam * self.a**2 / 2 + training.V(self.z)
        return training.inputs.inner(r, r) / 2 + U.mean()

    @cached_property
    def field(self) -> Array:
        """The velocity of the gradient flow, and the drift of its noisy form."""
        training, r = self.training, self.residual
        s = training.inputs.inner(self.features, r)
        slope = training.inputs.inner(tanh_gradients(self.z, training.x).T, r)
        along_a = s + training.lam * self.a
        along_z = self.a[:, None] * slope + training.V_gradient(self.z)
        return -concatenate([along_a[:, None], along_z], 1)
