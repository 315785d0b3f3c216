"""Images of finite sets."""

from harness import Case, Map, Relation, equal


def meets(case: Case, f: Map) -> Relation:
    A, B = case.subset("A", f), case.subset("B", f)
    return equal(f.image(A & B), f.image(A) & f.image(B))


def injective_images(case: Case) -> Relation:
    return meets(case, case.map("f", 4, 5, injective=True))


def any_images(case: Case) -> Relation:
    return meets(case, case.map("f", 3, 3))
