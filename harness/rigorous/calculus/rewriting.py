"""Identities that reduce functions to sums, products, powers, exp and log."""

from dataclasses import replace
from functools import cache

from flint import fmpq

from harness.language.rules import filled
from harness.language.tree import Binder, Call, Constant, Expr, call, number
from harness.rigorous.point.values import Undecided

# Wherever a right side is defined, so is the function, and they are equal.
_IDENTITIES = {
    "div": "x*y**-1",
    "pow": "exp(y*log(x))",
    "sqrt": "x**0.5",
    "complex": "x",
    "tan": "sin(x)/cos(x)",
    "factorial": "gamma(x + 1)",
    "harmonic": "digamma(x + 1) + EulerGamma",
}
_REAL_IDENTITIES = {
    "abs": "x if x >= 0 else -x",
    "sign": "1 if x > 0 else -1 if x < 0 else 0",
    "min": "x if x <= y else y",
    "max": "x if x >= y else y",
    "mod": "x - y*floor(x/y)",
}
# The same, where the last argument is an integer.
_INTEGER_IDENTITIES = {
    "binomial": (
        "gamma(x + 1)/gamma(y + 1)/gamma(x - y + 1)",
        "cos(pi*y)*gamma(y - x)/gamma(y + 1)/gamma(-x)",
    ),
    "bernoulli": ("-2*cos(pi*x/2)*factorial(x)*zeta(x)/(2*pi)**x",),
    "fibonacci": ("(((1 + sqrt(5))/2)**x - cos(pi*x)*((1 + sqrt(5))/2)**-x)/sqrt(5)",),
}
# The same, for the logarithm of a real function.
_LOGARITHMS = {
    "mul": "log(x) + log(y)",
    "div": "log(x) - log(y)",
    "pow": "y*log(x)",
    "sqrt": "log(x)/2",
    "exp": "x",
    "gamma": "loggamma(x)",
    "factorial": "loggamma(x + 1)",
}
# For large positive x the function is main + slack * (something in [0, 1]). The last entry is the
# function at -x, in terms of its value y at x.
_UNBOUNDED = {
    "sin": ("(exp(I*x) - exp(I*-x))*(-I/2)", "0", None),
    "cos": ("(exp(I*x) + exp(I*-x))/2", "0", None),
    "sinh": ("(exp(x) - exp(-x))/2", "0", None),
    "cosh": ("(exp(x) + exp(-x))/2", "0", None),
    "tanh": ("2/(1 + exp(-2*x)) - 1", "0", "-y"),
    "coth": ("2/(1 - exp(-2*x)) - 1", "0", "-y"),
}
_REAL_UNBOUNDED = {
    "atan": ("pi/2 - atan(1/x)", "0", "-y"),
    "erfc": ("exp(-x**2)/(x*sqrt(pi))", "-exp(-x**2)/(2*x**3*sqrt(pi))", "2 - y"),
    "erf": ("1 - erfc(x)", "0", "-y"),
    "zeta": ("1 + 2**-x", "3**-x*(1 + 3/sqrt(x - 1)**2)", None),  # the root keeps x above 1
    "floor": ("x", "-1", None),
    "ceiling": ("x", "1", None),
}


def rewritten(expr: Call, is_real: bool) -> Expr | None:
    text = _IDENTITIES.get(expr.function) or (is_real and _REAL_IDENTITIES.get(expr.function))
    return filled(text, *expr.args) if text else None


def integer_forms(expr: Call) -> list[Expr]:
    return [filled(text, *expr.args) for text in _INTEGER_IDENTITIES.get(expr.function, ())]


def split_logarithm(argument: Expr) -> Expr | None:
    if argument == Constant("E"):
        return number(1)
    if isinstance(argument, Binder) and argument.kind == "Product":
        return replace(argument, kind="Sum", body=call("log", argument.body))
    if isinstance(argument, Call) and argument.function in _LOGARITHMS:
        return filled(_LOGARITHMS[argument.function], *argument.args)
    return None


def without_factor(expr: Binder, name: str) -> Expr | None:
    """A sum whose terms hold the name only in factors without the index, with those outside."""

    def split(part: Expr) -> tuple[Expr, Expr] | None:
        if name not in part.free:
            return number(1), part
        if expr.variable not in part.free:
            return part, number(1)
        if not isinstance(part, Call) or not (first := split(part.args[0])):
            return None
        function, last = part.function, part.args[-1]
        if function in ("mul", "div") and (second := split(last)):
            return call(function, first[0], second[0]), call(function, first[1], second[1])
        is_fixed_power = function == "pow" and not last.free & {name, expr.variable}
        if (is_fixed_power or function == "sqrt") and not part.mentions_complex:
            return call(function, first[0], *part.args[1:]), call(
                function, first[1], *part.args[1:]
            )
        return None

    parts = split(expr.body)
    return parts and call("mul", parts[0], replace(expr, body=parts[1]))


@cache
def _stirling(function: str, count: int) -> tuple[str, str]:
    """The series before its term number `count`, and that term (DLMF 5.11.1 and 5.11.2)."""
    if function == "loggamma":
        main, unit = "(x - 1/2)*log(x) - x + log(2*pi)/2", "x"
        sizes = [fmpq.bernoulli(2 * j) / (2 * j * (2 * j - 1)) for j in range(1, count + 1)]
    else:
        main, unit = "log(x) - x**-1/2", "1"
        sizes = [-fmpq.bernoulli(2 * j) / (2 * j) for j in range(1, count + 1)]
    series = "0"
    for size in reversed(sizes[:-1]):
        series = f"({size} + {series})*x**-2"
    return f"{main} + {unit}*{series}", f"{unit}*({sizes[-1]})*x**-{2 * count}"


def stirling_form(expr: Call, count: int) -> tuple[Expr, Expr]:
    """The main part and the slack of `loggamma` or `digamma`, where the real part is positive.

    Off the real line the remainder is at most 2**(count + 1) times the slack (DLMF 5.11(ii)).
    """
    main, slack = _stirling(expr.function, count)
    return filled(main, *expr.args), filled(slack, *expr.args)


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
