"""True statements about 4 by 4 matrices, for measuring throughput."""

from harness import Case, Relation, eye, inv, opnorm, trace


def resolvent_lipschitz(case: Case) -> Relation:
    a, b, lam = case.psd("A", 4), case.psd("B", 4), case.positive("lam")
    return opnorm(inv(a + lam * eye(4)) - inv(b + lam * eye(4))) <= opnorm(a - b) / lam**2


def trace_of_product(case: Case) -> Relation:
    a, b = case.psd("A", 4), case.psd("B", 4)
    return trace(a @ b) <= trace(a) * trace(b)


def submultiplicative(case: Case) -> Relation:
    a, b = case.matrix("A", 4, 4), case.matrix("B", 4, 4)
    return opnorm(a @ b) <= opnorm(a) * opnorm(b)
