"""What a competent user does today: Hypothesis, float64 and a tolerance.

A relation fails only if it fails in float64 and its sides are not close (1e-9 relative, 1e-12
absolute), so < is in effect <=. Assumptions get no tolerance. A case is rejected on overflow, a
domain error, a value that is not finite or not real, a warning from quad, or a sum of more than
10**5 terms. Parsing and lambdify are not charged to the budget. It needs POSIX timers.
"""

import ast
import math
import operator
import re
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import scipy.integrate
import scipy.special
import sympy as sp
from hypothesis import HealthCheck, Phase, Verbosity, assume, given, reject, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from hypothesis.extra.numpy import arrays
from sympy.printing.pycode import PythonCodePrinter

_SAME_NAMES = (
    "pi E sign floor ceiling sqrt exp log sin cos tan asin acos atan sinh cosh tanh coth erf erfc "
    "gamma loggamma zeta factorial binomial Integral Sum Product"
)
NAMES = {name: getattr(sp, name) for name in _SAME_NAMES.split()}
NAMES.update(inf=sp.oo, abs=sp.Abs, min=sp.Min, max=sp.Max)
OPERATORS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
Chain = tuple[Callable[..., list[Any]], list[Callable[[float, float], bool]]]


@dataclass
class Result:
    cases: int = 0  # points at which the claim was evaluated
    seconds: float = 0.0
    witness: tuple[Any, ...] | None = None


class OutOfTime(KeyboardInterrupt):
    """Hypothesis lets an interrupt through without taking it for a failure."""


def terms(first: float, last: float) -> Iterator[float]:
    if last - first > 1e5:
        raise OverflowError("too many terms")
    return map(float, range(int(first), int(last) + 1))


RUNTIME = {
    "terms": terms,
    "fsum": math.fsum,
    "prod": math.prod,
    "quad": scipy.integrate.quad,
    "fzeta": lambda s: float(scipy.special.zeta(s)),
    "fbinomial": lambda n, k: float(scipy.special.comb(n, k)),
    "ffactorial": lambda n: math.gamma(n + 1),
    "fcoth": lambda x: 1 / math.tanh(x),
}


class Printer(PythonCodePrinter):
    def _fold(self, node: Any, template: str) -> str:
        code = self._print(node.function)
        for limit in node.limits:
            code = template.format(code, *map(self._print, limit))
        return code

    def _print_Sum(self, node: Any) -> str:
        return self._fold(node, "fsum({0} for {1} in terms({2}, {3}))")

    def _print_Product(self, node: Any) -> str:
        return self._fold(node, "prod({0} for {1} in terms({2}, {3}))")

    def _print_Integral(self, node: Any) -> str:
        options = "epsabs=1e-13, epsrel=1e-10, limit=200"
        return self._fold(node, "quad(lambda {1}: {0}, {2}, {3}, " + options + ")[0]")

    def _from_runtime(self, node: Any) -> str:
        return f"f{type(node).__name__}({', '.join(map(self._print, node.args))})"

    _print_zeta = _print_coth = _print_factorial = _print_binomial = _from_runtime


def expression(text: str, lets: Mapping[str, Any]) -> Any:
    symbols = {name: sp.Symbol(name) for name in re.findall(r"[A-Za-z_]\w*", text)}
    return sp.sympify(text, locals={**symbols, **NAMES, **lets}, rational=True)


def chain(text: str, lets: Mapping[str, Any], symbols: Sequence[Any]) -> Chain:
    node = ast.parse(text, mode="eval").body
    parts = [node.left, *node.comparators]
    sides = [expression(ast.get_source_segment(text, part), lets) for part in parts]
    printer = Printer(
        {"fully_qualified_modules": False, "inline": True, "allow_unknown_functions": True}
    )
    function = sp.lambdify(symbols, sides, [RUNTIME, "math"], printer=printer)
    return function, [OPERATORS[type(op)] for op in node.ops]


def strategy(text: str) -> st.SearchStrategy[Any]:
    text = {"real": "(-inf, inf)", "int": "int (-inf, inf)"}.get(text, text)
    integer, left, ends, right = re.fullmatch(r"(int\s*)?([\[(])(.*)([\])])", text).groups()
    low, high = (None if end.is_infinite else end for end in expression(f"({ends})", {}))
    if integer:
        return st.integers(
            None if low is None else int(low) + (left == "("),
            None if high is None else int(high) - (right == ")"),
        )
    return st.floats(
        None if low is None else float(low),
        None if high is None else float(high),
        allow_nan=False,
        allow_infinity=False,
        exclude_min=low is not None and left == "(",
        exclude_max=high is not None and right == ")",
    )


def is_close(left: float, right: float) -> bool:
    return math.isclose(left, right, rel_tol=1e-9, abs_tol=1e-12)


def holds(relation: Chain, point: Sequence[float], tolerant: bool) -> bool:
    function, operators = relation
    try:
        values = [float(side) for side in function(*point)]
    except (ArithmeticError, ValueError, TypeError, scipy.integrate.IntegrationWarning):
        reject()
    assume(all(map(math.isfinite, values)))
    links = zip(values, operators, values[1:], strict=False)
    return all(op(left, right) or (tolerant and is_close(left, right)) for left, op, right in links)


def run_inline(check: Mapping[str, Any], budget: float, first_seed: int = 0) -> Result:
    """Test a check as it stands in the YAML file."""
    symbols = [sp.Symbol(name) for name in check["for"]]
    lets: dict[str, Any] = {}
    for name, text in check.get("let", {}).items():
        lets[name] = expression(text, lets)
    assumptions = [chain(text, lets, symbols) for text in check.get("assume", [])]
    texts = [check["claim"]] if isinstance(check["claim"], str) else check["claim"]
    claims = [chain(text, lets, symbols) for text in texts]

    def is_true(*values: float) -> bool:
        point = [float(value) for value in values]
        for assumption in assumptions:
            assume(holds(assumption, point, tolerant=False))
        return all(holds(claim, point, tolerant=True) for claim in claims)

    return run(is_true, [strategy(text) for text in check["for"].values()], budget, first_seed)


def run_matrices(name: str, budget: float) -> Result:
    """The checks of speed/checks/matrices.py, as one would write them for Hypothesis."""
    square = arrays(np.float64, (4, 4), elements=st.floats(-10, 10))

    def at_most(left: float, right: float) -> bool:
        return left <= right or is_close(left, right)

    def resolvent_lipschitz(g: Any, h: Any, lam: float) -> bool:
        a, b = g @ g.T, h @ h.T
        gap = np.linalg.inv(a + lam * np.eye(4)) - np.linalg.inv(b + lam * np.eye(4))
        return at_most(np.linalg.norm(gap, 2), np.linalg.norm(a - b, 2) / lam**2)

    def trace_of_product(g: Any, h: Any) -> bool:
        a, b = g @ g.T, h @ h.T
        return at_most(np.trace(a @ b), np.trace(a) * np.trace(b))

    def submultiplicative(a: Any, b: Any) -> bool:
        return at_most(np.linalg.norm(a @ b, 2), np.linalg.norm(a, 2) * np.linalg.norm(b, 2))

    tests = {
        "resolvent_lipschitz": (resolvent_lipschitz, [square, square, st.floats(1e-2, 1e2)]),
        "trace_of_product": (trace_of_product, [square, square]),
        "submultiplicative": (submultiplicative, [square, square]),
    }
    return run(*tests[name], budget, 0)


def run(
    is_true: Callable[..., bool],
    strategies: Sequence[st.SearchStrategy[Any]],
    budget: float,
    first_seed: int,
) -> Result:
    result = Result()

    @settings(
        max_examples=10**9,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(st.tuples(*strategies))
    def test(values: tuple[Any, ...]) -> None:
        if time.thread_time() - start > budget:
            raise OutOfTime
        passed = is_true(*values)
        result.cases += 1
        if not passed:
            result.witness = values
            raise OutOfTime

    def stop(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, stop)
    start = time.thread_time()  # process_time turns coarse while the timer is armed
    signal.setitimer(signal.ITIMER_PROF, budget + 0.5, 0.5)  # the backstop for one slow case
    try:
        with suppress(OutOfTime), warnings.catch_warnings():
            warnings.simplefilter("error", scipy.integrate.IntegrationWarning)
            # When Hypothesis gives up on the assumptions it still gets the rest of its budget.
            for attempt in count(first_seed * 10**6):
                with suppress(Unsatisfiable):
                    seed(attempt)(test)()
                    break
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    result.seconds = time.thread_time() - start
    return result
