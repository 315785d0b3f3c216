"""The functions that stand for a function variable: tables, and formulas with coefficients."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import islice, product

import numpy as np

from harness.floats.approx import exact
from harness.floats.evaluator import FloatEvaluator
from harness.language.analysis import is_algebraic
from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.parser import parse_expression
from harness.language.structures import Entry, Items, Lambda, Span
from harness.language.totality import least
from harness.language.tree import (
    INF,
    MINUS_INF,
    Choice,
    Compare,
    Condition,
    Expr,
    Name,
    all_of,
    as_complex,
    balanced,
    call,
    fresh_name,
    number,
    substitute,
    walk,
)
from harness.language.types import Type
from harness.rigorous.point.certify import certify
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undefined
from harness.rigorous.point.work import Work
from harness.search.common.optimiser import Floats
from harness.search.inline.margins import Mask
from harness.search.inline.solving import Solved
from harness.search.inline.space import rational

# In x, or for several arguments in their sum.
FAMILIES = (
    "a*x + b",
    "a*x**2 + b*x + c",
    "a/x + b*x + c",
    "a*abs(x) + b*x + c",
    "b*x + c + (a if x == 0 else 0)",
    "b*x + c + (a if x > 0 else 0)",
    "a*(x % 2) + b*x + c",
    "a*floor(x) + b*x + c",
    "a*x**3 + b*x + c",
    "(a/x if x != 0 else 0) + b*x + c",
    "a*2**x + b",
    "a*exp(x) + b",
    "a*log(x) + b",
    "a*cos(x) + b",
    "a*sin(x) + b",
)
_OF_SEVERAL = {FAMILIES[0]: "a*x + b*y + c", FAMILIES[1]: "a*x*y + b*(x + y) + c"}
_VALUES = [Fraction(x) for x in ("0", "1", "-1", "2", "-2", "1/2", "-1/2", "3", "-3", "4")]
# Floats screen this many choices of coefficients. Each that is left needs a proof.
_MOST_SCREENED, _MOST_PROVED = 1500, 10
# Nested quantifiers multiply the rows, so they are screened a few at a time.
_CHUNK = 150
_MOST_ENTRIES, _LARGEST_FITTED = 9, 4  # of a table
_PROOF_WORK, _SCREENING_WORK = 60_000, 1e8
_PARAMETERS = "xyzuvw"


def function_of(
    name: str, domain: Domain, size: int, family: str | None
) -> tuple[Expr, dict[str, Domain], int | str]:
    """A function, its coefficients, and its size or formula. Undefined if none fits the domain."""
    if len(domain.arguments) > len(_PARAMETERS):
        raise Undefined
    letters = "k" if [each.kind for each in domain.arguments] == ["int"] else _PARAMETERS
    parameters = [Name(x, each.type) for x, each in zip(letters, domain.arguments, strict=False)]
    label: int | str
    if family is None:
        body, coefficients = _table(name, domain, parameters, size)
        label = len(coefficients)
    else:
        label = _OF_SEVERAL.get(family, family) if len(parameters) > 1 else family
        body, coefficients = _formula(name, domain, parameters, label)
    if domain.free & {parameter.name for parameter in parameters}:
        renamed = [replace(x, name=fresh_name(x.name, domain.free)) for x in parameters]
        body = substitute(body, {x.name: y for x, y in zip(parameters, renamed, strict=True)})
        parameters = renamed
    body = call("mod", body, domain.high) if domain.is_residue and family else body
    body = as_complex(body) if domain.kind == "complex" else body
    return reduce(Lambda, [x.name for x in parameters[::-1]], body), coefficients, label


def _table(
    name: str, domain: Domain, parameters: Sequence[Name], size: int
) -> tuple[Expr, dict[str, Domain]]:
    """A value of its own at each of the first points, and one more for all the rest."""
    points = list(product(*(_first_points(each, size + 1) for each in domain.arguments)))
    if not 0 < len(points) <= _MOST_ENTRIES:
        raise Undefined
    entries = [Name(f"{name}[{place}]", domain.type) for place in range(len(points))]
    body: Expr = entries[-1]
    for point, entry in reversed(list(zip(points, entries, strict=True))[:-1]):
        tests = [Compare("==", x, number(at)) for x, at in zip(parameters, point, strict=True)]
        body = Choice(all_of(tests), entry, body)
    return body, {entry.name: domain.numbers for entry in entries}


def _first_points(domain: Domain, count: int) -> list[int]:
    if domain.free:
        raise Undefined
    low = None if domain.low == MINUS_INF else rational(domain.low)
    nearby = sorted(range(-count, count + 1), key=lambda n: (abs(n), n < 0))
    start, evaluator = max(int(low or 0), 0), BallEvaluator({})
    inside = (
        start + n for n in nearby if all(map(evaluator.truth, domain.bounds(number(start + n))))
    )
    return list(islice(inside, count))


def _formula(
    name: str, domain: Domain, parameters: Sequence[Name], text: str
) -> tuple[Expr, dict[str, Domain]]:
    numbers = Domain("real" if domain.kind == "complex" else domain.kind)
    body = parse_expression(text, "abcxy")
    values: dict[str, Expr] = {
        x: Name(f"{name}.{x}", numbers.type) for x in "abc" if x in body.free
    }
    coefficients = {f"{name}.{x}": numbers for x in values}
    if "y" in body.free:
        values |= {"x": parameters[0], "y": balanced("add", parameters[1:])}
    else:
        values["x"] = balanced("add", parameters)
    body = substitute(body, values)
    # Where its kink lies outside the domain, a family adds nothing to the lines.
    low = least(domain.arguments[0].low, {})
    has_zero = low is None or low < 0 or (low == 0 and domain.arguments[0].low_closed)
    is_linear = "floor" in text and values["x"].type <= Type.INTEGER
    is_linear |= "if x" in text and not has_zero
    is_linear |= ("abs" in text or "x > 0" in text) and low is not None and low >= 0
    is_finite = all(
        x.kind == "int" and INF not in x.parts and x.low != MINUS_INF for x in domain.arguments
    )
    if (
        body.type > max(domain.type, Type.INTEGER)
        or is_linear
        or (is_finite and text != FAMILIES[0])
    ):
        raise Undefined
    return body, coefficients


def with_fitting_functions(shaped: Solved, spent: Work) -> Solved | None:
    """Drawn coefficients would never meet a hypothesis about all numbers, nor could floats tell.

    So small ones are screened, the hypothesis is proved for each choice that is left, and one
    variable then picks among those.
    """
    claim = shaped.claim
    standing = [each for each in claim.assumptions if each.free <= shaped.added]
    if not any(map(_is_endless, standing)):
        return shaped
    mentioned = frozenset[str]().union(*(each.free for each in standing))
    names = [name for name in claim.variables if name in mentioned]
    if any(claim.variables[name].free for name in names):
        return shaped
    is_table = any(name.endswith("]") for name in names)
    if spent.exhausted or (is_table and len(names) > _LARGEST_FITTED):
        return None
    hypotheses = Claim({name: claim.variables[name] for name in names}, tuple(standing), ())
    if not (points := _fitting(hypotheses, spent)):
        return None
    choice = Name("[choice]", Type.NATURAL)
    values: dict[str, Expr] = {n: Entry(Items(tuple(p[n] for p in points)), choice) for n in names}
    variables = {choice.name: Domain("int", number(0), number(len(points)), True)}
    variables |= {name: domain for name, domain in claim.variables.items() if name not in values}
    rest = tuple(each for each in claim.assumptions if each not in standing)
    return replace(
        shaped,
        claim=Claim(variables, rest, claim.relations).map(lambda node: substitute(node, values)),
        values={name: substitute(value, values) for name, value in shaped.values.items()},
        added=shaped.added | {choice.name},
    )


def _is_endless(condition: Condition) -> bool:
    return any(isinstance(node, Span) and not node.is_finite for node in walk(condition))


def _fitting(hypotheses: Claim, spent: Work) -> list[Point]:
    names = list(hypotheses.variables)
    side = max(int(_MOST_SCREENED ** (1 / max(len(names), 1))), 2)
    small = [
        [x for x in _VALUES if x.denominator == 1 or d.kind != "int"][:side]
        for d in hypotheses.variables.values()
    ]
    grid = sorted(
        islice(product(*small), 2 * _MOST_SCREENED), key=lambda row: sum(map(_VALUES.index, row))
    )
    leading = [
        i for i, name in enumerate(names) if name.endswith(".a") and name[:-1] + "c" in names
    ]
    grid = [row for row in grid if not leading or any(row[i] for i in leading)]
    possible = np.arange(len(grid))
    columns = np.array(grid, float).reshape(len(grid), len(names))
    tests = [
        x for name, d in hypotheses.variables.items() for x in d.bounds(hypotheses.variable(name))
    ]
    for test in (*tests, *hypotheses.assumptions):
        chunks = np.array_split(possible, len(possible) // _CHUNK + 1)
        possible = np.concatenate([rows[~_fails(test, names, columns[rows])] for rows in chunks])
    points: list[Point] = [
        dict(zip(names, map(number, grid[row]), strict=True)) for row in possible[:_MOST_PROVED]
    ]
    is_simple = all(map(is_algebraic, hypotheses.assumptions))
    if not points and is_simple and {name[-2:] for name in names} <= {".a", ".b"}:
        from harness.rigorous.smt.solutions import Solutions

        points = list(islice(Solutions(hypotheses, _PROOF_WORK), 2))
        spent.spent += _PROOF_WORK
    fitting, work = [], 2 * _PROOF_WORK
    for point in points:
        found = certify(hypotheses, point, max_bits=64, work=min(work, _PROOF_WORK))
        fitting += [point] * found.admissible
        spent.spent += found.work
        if (work := work - found.work) <= 0:
            break
    return fitting


def _fails(test: Condition, names: Sequence[str], rows: Floats) -> Mask:
    env = {name: exact(column) for name, column in zip(names, rows.T, strict=True)}
    return np.broadcast_to(FloatEvaluator(env, _SCREENING_WORK).truth(test).false, len(rows))
