"""A Python check draws its inputs and hands back relations."""

from collections.abc import Iterator

from harness import Case, Relation, opnorm, trace


def mean_eigenvalue(case: Case) -> Iterator[Relation]:
    n = case.size("n")
    A = case.psd("A", n)
    yield trace(A) / n <= opnorm(A)
    yield opnorm(A) <= trace(A)
