"""SymPy's solutions of equations. Any may be wrong, and others may be missing."""

from collections.abc import Sequence

from harness.language.elaboration import typed
from harness.language.tree import Binder, Choice, Compare, Expr, Name, PythonCall, call, walk
from harness.language.types import Type
from harness.search.hints.allowance import Allowance


def solutions(equations: Sequence[Compare], unknowns: Sequence[Name]) -> list[dict[str, Expr]]:
    """Each gives every unknown a value that mentions none. A periodic family gives one period."""
    nodes = [node for equation in equations for node in walk(equation)]
    if len(equations) < max(len(unknowns), 1) or any(
        isinstance(node, Binder | Choice | PythonCall) for node in nodes
    ):
        return []
    types = {node.name: node.type for node in (*nodes, *unknowns) if isinstance(node, Name)}
    variables = {name: Name(name, kind) for name, kind in types.items()}
    names = [unknown.name for unknown in unknowns]
    gaps = [call("sub", equation.left, equation.right) for equation in equations]
    from harness.search.hints.sympy_solutions import solved  # slow to load

    found = []
    for point in Allowance().run(lambda: solved(gaps, names, types)) or ():
        values = {n: typed(point[n], variables, in_plane=types[n] is Type.COMPLEX) for n in names}
        if all(
            value.free.isdisjoint(names) and (value.type <= Type.REAL or types[n] is Type.COMPLEX)
            for n, value in values.items()
        ):
            found.append(values)
    return found
