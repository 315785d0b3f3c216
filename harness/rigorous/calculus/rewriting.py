"""Identities that reduce functions to sums, products, powers, exp and log."""

from functools import cache

from harness.language.parser import parse_expression
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Expr,
    Number,
    PythonCall,
    call,
    substitute,
    walk,
)
from harness.rigorous.calculus.smooth_pieces import PIECEWISE, is_complex
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided

# Wherever a right side is defined, so is the function, and they are equal.
_IDENTITIES = {
    "div": "x*y**-1",
    "pow": "exp(y*log(x))",
    "sqrt": "x**0.5",
    "tan": "sin(x)/cos(x)",
    "factorial": "gamma(x + 1)",
}
_REAL_IDENTITIES = {
    "abs": "x if x >= 0 else -x",
    "sign": "1 if x > 0 else -1 if x < 0 else 0",
    "min": "x if x <= y else y",
    "max": "x if x >= y else y",
    "mod": "x - y*floor(x/y)",
}
# For large positive x the function is main + slack * (something in [0, 1]). The last entry is the
# function at -x, in terms of its value y at x.
_UNBOUNDED = {
    "sin": ("(exp(I*x) - exp(-I*x))*(-I/2)", "0", None),
    "cos": ("(exp(I*x) + exp(-I*x))/2", "0", None),
    "sinh": ("(exp(x) - exp(-x))/2", "0", None),
    "cosh": ("(exp(x) + exp(-x))/2", "0", None),
    "tanh": ("2/(1 + exp(-2*x)) - 1", "0", "-y"),
    "coth": ("2/(1 - exp(-2*x)) - 1", "0", "-y"),
}
_REAL_UNBOUNDED = {
    "atan": ("pi/2 - atan(1/x)", "0", "-y"),
    "erfc": ("exp(-x**2)/(x*sqrt(pi))", "-exp(-x**2)/(2*x**3*sqrt(pi))", "2 - y"),
    "erf": ("1 - erfc(x)", "0", "-y"),
    "loggamma": ("(x - 1/2)*log(x) - x + log(2*pi)/2", "1/(12*x)", None),
    "floor": ("x", "-1", None),
    "ceiling": ("x", "1", None),
}
_parsed = cache(parse_expression)


def _filled(text: str, x: Expr, y: Expr | None = None) -> Expr:
    return substitute(_parsed(text, ("x", "y")), {"x": x, "y": y or x})


def rewritten(expr: Call, is_real: bool) -> Expr | None:
    text = _IDENTITIES.get(expr.function) or (is_real and _REAL_IDENTITIES.get(expr.function))
    return _filled(text, *expr.args) if text else None


def through_loggamma(expr: Call) -> Expr | None:
    """A power of a factorial, such as 1/k!, which falls faster than any scale."""
    base = expr.args[0]
    if expr.function != "pow" or not isinstance(base, Call):
        return None
    shift = {"gamma": "x", "factorial": "x + 1"}.get(base.function)
    return _filled(f"exp(y*loggamma({shift}))", base.args[0], expr.args[1]) if shift else None


def unbounded_form(expr: Call, side: int, is_real: bool) -> tuple[Expr, Expr]:
    """The main part and the slack, for an argument whose sign is `side` (0 if unknown)."""
    row = (_UNBOUNDED | _REAL_UNBOUNDED if is_real else _UNBOUNDED).get(expr.function)
    if row is None or (row[2] and not side):
        raise Undecided("no bound was found near an end of the range")
    main, slack, mirrored = row
    x = expr.args[0]
    if mirrored and side < 0:
        return _filled(mirrored, x, call(expr.function, call("neg", x))), _filled("0", x)
    return _filled(main, x), _filled(slack, x)


def is_continuous(expr: Expr, evaluator: BallEvaluator) -> bool:
    """Whether the expression is certainly continuous wherever it is defined."""
    for node in walk(expr):
        if node.free <= evaluator.env.keys():
            continue
        if isinstance(node, Binder | Choice | PythonCall):
            return False
        if isinstance(node, Call) and node.function in PIECEWISE - {"abs", "min", "max"}:
            return False
        # 0**y jumps at y = 0.
        if isinstance(node, Call) and node.function == "pow":
            base, exponent = node.args
            is_positive = isinstance(base, Number) and base.value > 0
            if not is_positive and not exponent.free <= evaluator.env.keys():
                return False
    return not is_complex(expr, evaluator.env)
