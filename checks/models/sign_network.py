"""The sign network and the limit kernel, exactly, on piecewise polynomials.

P_X and varpi are uniform, so an integral against either is a mean over its interval.
"""

from dataclasses import dataclass

from flint import fmpq

from checks.numerics.piecewise import Piecewise, Rational, X


@dataclass(frozen=True)
class SignNetwork:
    alpha: fmpq

    @property
    def ell(self) -> fmpq:
        return (1 + self.alpha) / self.alpha

    def synthesis_at(self, u: Piecewise, x: fmpq) -> fmpq:
        return (Piecewise.of([-self.ell, x, self.ell], [1, -1]) * u).mean()

    def synthesis(self, u: Piecewise) -> Piecewise:
        return Piecewise.through(lambda x: self.synthesis_at(u, x), u.on(-1, 1).cuts, u.degree + 1)

    def analysis(self, r: Piecewise) -> Piecewise:
        cuts = [-self.ell, *r.cuts, self.ell]
        return Piecewise.through(lambda t: sign_analysis(r, t), cuts, r.degree + 1)

    def kernel(self, x: fmpq) -> Piecewise:
        """K(x, .)"""
        distance = distance_from(x)
        return Piecewise(distance.cuts, [1 - piece / self.ell for piece in distance.pieces])

    def kernel_operator(self, g: Piecewise) -> Piecewise:
        return Piecewise.through(lambda x: (self.kernel(x) * g).mean(), g.cuts, g.degree + 2)

    def representer(self, f: Piecewise) -> Piecewise:
        outside = (1 + self.alpha) * end_mean(f)
        inside = f.derivative() * self.ell
        return Piecewise.of([-self.ell, *f.cuts, self.ell], [outside, *inside.pieces, -outside])

    def norm_squared(self, f: Piecewise) -> fmpq:
        """Of H_inf."""
        return self.representer(f).mean_square()


def sign_analysis(r: Piecewise, t: Rational) -> fmpq:
    return (Piecewise.of([-1, min(max(t, -1), 1), 1], [-1, 1]) * r).mean()


def distance_from(x: fmpq) -> Piecewise:
    return Piecewise.of([-1, x, 1], [x - X, X - x])


def end_mean(f: Piecewise) -> fmpq:
    """c_0."""
    return (f(1) + f(-1)) / 2
