"""A bound whose constant is left open."""

from harness import Case, Relation, big_o, defined, log


def mertens(case: Case) -> Relation:
    x = case.real("x", 2)
    return big_o(defined("mertens_sum")(x) - log(x), 1)
