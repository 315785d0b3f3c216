"""Quotients of factorials through their logarithms, which do not overflow."""

from dataclasses import replace
from functools import lru_cache

from harness.language.rules import filled
from harness.language.tree import Binder, Call, Expr, Node, call, number, walk
from harness.language.types import Type

_ONE, _ZERO = number(1), number(0)
_THROUGH_GAMMA = {
    "factorial": "gamma(x + 1)",
    # The power has a value only at an integer y, as the binomial has.
    "binomial": "gamma(x + 1)/gamma(y + 1)/gamma(x - y + 1)*abs((-1)**y)",
}
# By reflection, gamma(x) is the first times the exponential of the second.
_REAL_GAMMA = "1 if x > 0 else pi/sin(pi*x)", "loggamma(x) if x > 0 else -loggamma(1 - x)"


@lru_cache(maxsize=256)
def without_overflow(expr: Expr, variable: str) -> Expr | None:
    """A form that is the same where it has a value, if factorials of the variable call for one."""
    is_steep = any(_is_factorial(node) for node in walk(expr) if variable in node.free)
    return _joined(expr, variable) if is_steep else None


def _is_factorial(node: Node) -> bool:
    if isinstance(node, Call):
        return node.function == "gamma" or node.function in _THROUGH_GAMMA
    return isinstance(node, Binder) and node.kind == "Product"


def _joined(expr: Expr, variable: str) -> Expr:
    plain, exponent = _split(expr, variable)
    return plain if exponent == _ZERO else call("mul", plain, call("exp", exponent))


def _split(expr: Expr, variable: str) -> tuple[Expr, Expr]:
    """A factor, and the logarithm of the other one."""
    if variable not in expr.free:
        return expr, _ZERO
    match expr:
        case Call(function, args) if function in _THROUGH_GAMMA:
            return _split(filled(_THROUGH_GAMMA[function], *args), variable)
        case Call("gamma", (x,)) if x.type is Type.COMPLEX:
            return _ONE, call("loggamma", x)
        case Call("gamma", (x,)):
            return filled(_REAL_GAMMA[0], x), filled(_REAL_GAMMA[1], x)
        case Binder("Product"):
            return _ONE, replace(expr, kind="Sum", body=call("log", expr.body))
        case Call("exp", (exponent,)):
            return _ONE, exponent
        case Call("log", (argument,)) if not argument.mentions_complex:
            return filled("log(x) + y", *_split(argument, variable)), _ZERO
        case Call("mul" | "div" as function, args):
            (a, log_a), (b, log_b) = (_split(arg, variable) for arg in args)
            if log_b == _ZERO:
                return call(function, a, b), log_a
            return call(function, a, b), call("add" if function == "mul" else "sub", log_a, log_b)
        case Call("pow", (base, power)):
            plain, exponent = _split(base, variable)
            is_steep = variable in power.free or exponent != _ZERO
            if is_steep and (power.type <= Type.INTEGER or not exponent.mentions_complex):
                size = filled("z*(log(abs(x)) + y)", plain, exponent, power)
                return filled("sign(x)**y", plain, power), size
        case Call(function, args):
            return call(function, *(_joined(arg, variable) for arg in args)), _ZERO
    return expr, _ZERO
