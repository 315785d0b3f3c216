"""The feature of the kernel chapter is that of the definitions, in one dimension."""

from checks.models.features import tanh_features
from harness import Case, Relation, array, defined


def scalar_feature(case: Case) -> Relation:
    w, b, x = case.real("w"), case.real("b"), case.real("x")
    return tanh_features(array([[w, b]]), array([[x]]))[0, 0] == defined("phi")(w, b, x)
