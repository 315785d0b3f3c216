"""Problems on the plane of (a, z), mild enough for a few quadrature nodes, and normal laws."""

from fractions import Fraction

from checks.models.langevin import Plane
from checks.numerics.laws import Normal
from harness import Array, Case, Space


def moderate(case: Case, name: str) -> Array:
    return case.real(name, Fraction(1, 2), 2)


def normal(case: Case, name: str) -> Normal:
    mean = case.real(f"{name} mean", -1, 1)
    return Normal(mean, case.real(f"{name} variance", Fraction(1, 10), Fraction(1, 2)))


def plane(case: Case) -> Plane:
    n = case.size("inputs", 1, 2)
    return Plane(
        x=case.matrix("x", n, 1, -1, 1),
        bias=case.real("bias", -1, 1),
        inputs=Space(case.weights("P_X", n)),
        f=case.vector("f", n, -1, 1),
        lam=moderate(case, "lam"),
        lam_z=moderate(case, "lam_z"),
        beta=case.real("beta", Fraction(1, 4), 1),
    )
