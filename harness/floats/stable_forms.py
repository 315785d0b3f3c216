"""Other ways to compute expressions that cancel or overflow as they are written.

Each has the same value and the same domain as the original, for real arguments.
"""

from functools import lru_cache

from harness.language.tree import Call, Choice, Expr, Number, call, number

_ONE, _TWO = number(1), number(2)


@lru_cache(maxsize=4096)
def replacement(expr: Call) -> Expr | None:
    """A form that is never much worse."""
    match expr:
        case Call("sub", (left, Number(1))):
            return _minus_one(left)
        case Call("add", (Call("neg", (Number(1),)), right)):
            return _minus_one(right)
        case Call("sub", (Number(1), right)) if less := _minus_one(right):
            return call("neg", less)
        case Call("log", (argument,)) if excess := _excess_over_one(argument):
            return call("log1p", excess)
    return None


@lru_cache(maxsize=4096)
def alternative(expr: Call) -> Expr | None:
    """A form to try where the written one has lost its accuracy."""
    match expr:
        case Call("div", (top, bottom)) if inverse := _reciprocal(bottom):
            return call("mul", top, inverse)
        case Call("pow", (base, exponent)) if not isinstance(exponent, Number):
            return call("exp", _log_of_power(expr)) if _excess_over_one(base) else None
        case Call("sub", (left, right)):
            logs = _log_of_power(left), _log_of_power(right)
            if left == _ONE and logs[1] != right:
                return call("neg", call("expm1", logs[1]))
            if right == _ONE and logs[0] != left:
                return call("expm1", logs[0])
            if logs[0] != left and logs[1] != right:
                return call("mul", right, call("expm1", call("sub", *logs)))
        case Call("log", (Call("cosh", (x,)),)):
            halved = call("sub", call("abs", x), call("log", _TWO))
            near = call("log1p", _twice_squared("sinh", x))
            return call("better", near, call("add", halved, _softplus_excess(call("mul", _TWO, x))))
        case Call("log1p", (Call("exp", (x,)),)):
            return call("add", call("max", x, number(0)), _softplus_excess(x))
    return None


def _softplus_excess(x: Expr) -> Expr:
    """log(1 + exp(-|x|))."""
    return call("neg", call("log1p", call("neg", call("logistic", call("neg", call("abs", x))))))


def _log_of_power(expr: Expr) -> Expr:
    """The logarithm of a power, and anything else unchanged."""
    match expr:
        case Call("exp", (x,)):
            return x
        case Call("pow", (base, exponent)) if not isinstance(exponent, Number):
            return call("mul", exponent, call("log", base))
    return expr


def _excess_over_one(expr: Expr) -> Expr | None:
    match expr:
        case Call("add", (Number(1), x) | (x, Number(1))):
            return x
        case Call("sub", (Number(1), x)) if _minus_one(x) is None:
            return call("neg", x)
    return None


def _twice_squared(function: str, x: Expr) -> Expr:
    return call("mul", _TWO, call("pow", call(function, call("div", x, _TWO)), _TWO))


def _minus_one(expr: Expr) -> Expr | None:
    match expr:
        case Call("exp", (x,)):
            return call("expm1", x)
        case Call("cos", (x,)):
            return call("neg", _twice_squared("sin", x))
        case Call("cosh", (x,)):
            return _twice_squared("sinh", x)
        case Call("erf", (x,)):
            return call("neg", call("erfc", x))
        case Call("tanh", (x,)):
            return call("mul", number(-2), call("logistic", call("mul", number(-2), x)))
        case Call("coth", (x,)):
            return call("mul", _TWO, call("over_expm1", call("mul", _TWO, x)))
        case Call("pow", (Call("tanh", (x,)), Number(2))):
            return call("neg", call("pow", call("sech", x), _TWO))
        case Call("mul", (Call("tanh", (x,)), Call("tanh", (y,)))):
            return call("neg", call("one_minus_tanh_tanh", x, y))
        case Call("mul", (x, Call("coth", (y,))) | (Call("coth", (y,)), x)) | Call(
            "div", (x, Call("tanh", (y,)))
        ) if x == y:
            return call("x_coth_x_minus_one", x)
        case Choice(condition, then, otherwise) if _minus_one(then) or _minus_one(otherwise):
            return Choice(condition, call("sub", then, _ONE), call("sub", otherwise, _ONE))
    return None


def _reciprocal(expr: Expr) -> Expr | None:
    """1/expr in a form that underflows where `expr` would overflow."""
    match expr:
        case Call("exp", (x,)):
            return call("exp", call("neg", x))
        case Call("cosh", (x,)):
            return call("sech", x)
        case Call("sinh", (x,)):
            return call("csch", x)
        case Call("sub", (Call("exp", (x,)), Number(1))):
            return call("over_expm1", x)
        case Call("add") if isinstance(e := _excess_over_one(expr), Call) and e.function == "exp":
            return call("logistic", call("neg", e.args[0]))
        case Call("pow", (base, Number(n) as exponent)) if n > 0:
            return call("pow", _reciprocal(base) or call("div", _ONE, base), exponent)
        case Call("mul", (x, y)) if _reciprocal(x) or _reciprocal(y):
            return call("mul", *(_reciprocal(z) or call("div", _ONE, z) for z in (x, y)))
    return None
