from math import comb

import numpy as np

from checks.draws.networks import tanh_points
from checks.draws.problems import atomic_measure
from checks.draws.samples import joint_law
from checks.models.features import augmented, tanh_features
from checks.models.measures import realization
from checks.models.rademacher import (
    complexity,
    empirical_complexity,
    one_sided_complexity,
    product_class,
)
from harness import Array, Case, Relation, Relations, array, concatenate, det, log, samples, signs


def function_class(case: Case) -> Array:
    return case.matrix("class", case.size("functions", 1, 3), case.size("N"), -1, 1)


def mean_over_samples(table: Array, law: Array, n: int) -> Array:
    rows, chances = samples(law, n)
    return empirical_complexity(table[:, rows].transpose(1, 0, 2)) @ chances


def complexity_has_its_closed_forms(case: Case) -> Relations:
    """A constant gives the mean distance of a random walk, and a box its mean half-width."""
    n, c = case.size("N", 1, 5), case.real("c")
    walk = array(comb(n - 1, (n - 1) // 2)) / 2 ** (n - 1)
    yield empirical_complexity(c.broadcast_to(1, n)) == abs(c) * walk
    widths = case.vector("half-widths", n)
    yield empirical_complexity(widths * signs(n)) == abs(widths).mean()


def symmetry_makes_the_absolute_value_idle(case: Case) -> Relations:
    table = function_class(case)
    symmetric = concatenate([table, -table])
    yield empirical_complexity(symmetric) == one_sided_complexity(symmetric)
    yield empirical_complexity(table) == one_sided_complexity(symmetric)


def one_sided_complexity_ignores_shifts(case: Case) -> Relations:
    table = function_class(case)
    shift = case.vector("shift", table.shape[1], -1, 1)
    yield one_sided_complexity(table + shift) == one_sided_complexity(table)
    yield one_sided_complexity(table) <= empirical_complexity(table)
    pair = concatenate([table[:1], shift[None]])
    yield 2 * one_sided_complexity(pair) == empirical_complexity(table[:1] - shift)


def complexity_is_the_mean_over_samples(case: Case) -> Relation:
    points, n = case.size("points", 2, 3), case.size("N", 1, 3)
    table = case.matrix("class", case.size("functions", 1, 3), points)
    law = case.weights("law", points)
    return complexity(table, law, n) == mean_over_samples(table, law, n)


def symmetrization_holds_both_ways(case: Case) -> Relations:
    Q, n = joint_law(case, inputs=2), case.size("N", 1, 4)
    table = case.matrix("class", len(Q.features), len(Q.y))
    laws, chances = Q.empirical_laws(n)
    mean = abs(Q.empirical_process(laws, table)).max(-1) @ chances
    yield mean <= 2 * complexity(table, Q.masses, n)
    yield complexity(table - (table @ Q.masses)[:, None], Q.masses, n) <= 2 * mean


def tanh_class_is_bounded_and_symmetric(case: Case) -> Relations:
    z, x = tanh_points(case)
    yield abs(tanh_features(z, x)) <= 1
    yield tanh_features(-z, x) == -tanh_features(z, x)


def tanh_complexity_is_one_sided(case: Case) -> Relation:
    z, x = tanh_points(case)
    features = tanh_features(concatenate([z, -z]), x)
    return empirical_complexity(features) == one_sided_complexity(features)


def networks_add_no_complexity(case: Case) -> Relation:
    features = function_class(case)
    rho = atomic_measure(case, len(features))
    B = rho.first_moment
    networks = concatenate([B * features, realization(features, rho)[None]])
    return empirical_complexity(networks) == B * empirical_complexity(features)


def feature_complexity_sees_only_the_inputs(case: Case) -> Relations:
    Q, n = joint_law(case, inputs=2), case.size("N", 1, 3)
    expected = complexity(Q.features, Q.input_law, n)
    yield expected == mean_over_samples(Q.atom_features, Q.masses, n)
    yield complexity(Q.features, Q.input_law, n + 1) <= expected


def products_are_all_there_and_bounded(case: Case) -> Relations:
    features = function_class(case)
    products = product_class(features)
    yield abs(products) <= 1
    for power in (1, 2, 3):
        yield (products**power).sum(0) == (features**power).sum(0) ** 2


def product_complexity_is_a_signed_gram_entry(case: Case) -> Relation:
    features = function_class(case)
    n = features.shape[1]
    grams = (features * signs(n)[:, None]) @ features.T / n
    return empirical_complexity(product_class(features)) == abs(grams).max((1, 2)).mean()


def product_complexity_sees_only_the_inputs(case: Case) -> Relation:
    Q, n = joint_law(case, 2, 2), case.size("N", 1, 3)
    over_samples = mean_over_samples(product_class(Q.atom_features), Q.masses, n)
    return complexity(product_class(Q.features), Q.input_law, n) == over_samples


def tanh_class_shatters_no_more_than_its_parameters(case: Case) -> Relation:
    """At m + 2 inputs, atanh of every feature obeys one linear relation, by cofactors.

    So no feature is above given thresholds exactly where the cofactors are positive, if another
    is so exactly where they are negative.
    """
    m = case.size("m", 1, 3)
    x, z = case.matrix("x", m + 2, m, -1, 1), case.matrix("z", 2, m + 1, -1, 1)
    rows = [np.delete(np.arange(m + 2), i) for i in range(m + 2)]
    minors = array([det(augmented(x)[kept]) for kept in rows])
    features = tanh_features(z, x)
    terms = log((1 + features) / (1 - features)) * minors
    return terms[:, ::2].sum(1) == terms[:, 1::2].sum(1)
