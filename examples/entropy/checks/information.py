"""Inequalities between the entropies and divergences of finite laws."""

from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Variable,
    entropy,
    kl_divergence,
    mutual_information,
    squared_hellinger,
    total_variation,
)


def submodularity(case: Case) -> Relation:
    X, Y, Z = case.joint("X Y Z")
    return entropy(X, Y, Z) + entropy(Z) <= entropy(X, Z) + entropy(Y, Z)


def conditioning_lowers_information(case: Case) -> Relation:
    X, Y, Z = case.joint("X Y Z")
    return mutual_information(X, Y, given=Z) <= mutual_information(X, Y)


def distance(X: Variable, Y: Variable) -> Array:
    return entropy(X.copy() - Y.copy()) - entropy(X) / 2 - entropy(Y) / 2


def ruzsa_triangle(case: Case) -> Relation:
    X, Y, Z = case.independent("X Y Z", case.group())
    return distance(X, Z) <= distance(X, Y) + distance(Y, Z)


def distance_to_itself(case: Case) -> Relation:
    X = case.variable("X", case.group())
    return distance(X, X) == 0


def data_processing(case: Case) -> Relations:
    X, Y = case.joint("X Y")
    K = case.kernel("K")
    yield mutual_information(X, K(Y)) <= mutual_information(X, Y)
    yield kl_divergence(K(X), K(Y)) <= kl_divergence(X, Y)


def pinsker(case: Case) -> Relation:
    P, Q = case.independent("P Q")
    return 2 * total_variation(P, Q) ** 2 <= kl_divergence(P, Q)


def hellinger(case: Case) -> Relations:
    P, Q = case.independent("P Q")
    squared, variation = squared_hellinger(P, Q), total_variation(P, Q)
    yield squared <= variation
    yield variation**2 <= squared * (2 - squared)
