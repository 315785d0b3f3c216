"""Identities that reduce functions to sums, products, powers, exp and log."""

from harness.language.rules import filled
from harness.language.tree import Call, Expr, call
from harness.rigorous.point.values import Undecided

# Wherever a right side is defined, so is the function, and they are equal.
_IDENTITIES = {
    "div": "x*y**-1",
    "pow": "exp(y*log(x))",
    "sqrt": "x**0.5",
    "complex": "x",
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


def rewritten(expr: Call, is_real: bool) -> Expr | None:
    text = _IDENTITIES.get(expr.function) or (is_real and _REAL_IDENTITIES.get(expr.function))
    return filled(text, *expr.args) if text else None


def through_loggamma(expr: Call) -> Expr | None:
    """A power of a factorial, such as 1/k!, which falls faster than any scale."""
    base = expr.args[0]
    if expr.function != "pow" or not isinstance(base, Call):
        return None
    shift = {"gamma": "x", "factorial": "x + 1"}.get(base.function)
    return filled(f"exp(y*loggamma({shift}))", base.args[0], expr.args[1]) if shift else None


def unbounded_form(expr: Call, side: int, is_real: bool) -> tuple[Expr, Expr]:
    """The main part and the slack, for an argument whose sign is `side` (0 if unknown)."""
    row = (_UNBOUNDED | _REAL_UNBOUNDED if is_real else _UNBOUNDED).get(expr.function)
    if row is None or (row[2] and not side):
        raise Undecided("no bound was found near an end of the range")
    main, slack, mirrored = row
    x = expr.args[0]
    if mirrored and side < 0:
        return filled(mirrored, x, call(expr.function, call("neg", x))), filled("0", x)
    return filled(main, x), filled(slack, x)
