"""What the shape of a tree says: where it breaks or vanishes, and whether it is linear."""

from collections.abc import Callable, Iterator

from harness.language.functions import record_of
from harness.language.functions.operators import OPERATORS
from harness.language.functions.piecewise import PIECEWISE
from harness.language.rules import filled, values_of
from harness.language.tree import (
    Binder,
    Call,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    call,
    number,
    walk,
)
from harness.language.types import Type

_ZERO, _ONE = number(0), number(1)


def gap(left: Expr, right: Expr) -> Expr:
    return left if right == _ZERO else call("sub", left, right)


def break_point(node: Node) -> Expr | None:
    """A value that is zero where this node, as opposed to its parts, has a kink, pole or jump."""
    match node:
        case Compare(_, left, right):
            return gap(left, right)
        case Call("pow", (_, Number() as exponent)) if exponent.type is Type.NATURAL:
            return None
        case Call(function, args) if text := record_of(function).breaks:
            found = filled(text, *args)
            return (
                gap(*found.args) if isinstance(found, Call) and found.function == "sub" else found
            )
    return None


def step_arguments(node: Node) -> Iterator[tuple[Expr, bool]]:
    """What must be an integer for this node to jump, and whether it must be a prime."""
    if isinstance(node, Call) and (record := record_of(node.function)).steps:
        yield filled(record.steps, *node.args), record.steps_at_primes
    elif isinstance(node, Binder) and node.kind in ("Sum", "Product"):
        yield from ((end, node.over_primes) for end in node.ends if end.free)


def switches(node: Node) -> list[Expr]:
    """Values whose zeros include the kinks, poles and jumps of this node."""
    zero = break_point(node)
    return [zero] if zero else [filled("sin(pi*x)", whole) for whole, _ in step_arguments(node)]


def factors(expr: Expr) -> Iterator[Expr]:
    """Simpler expressions whose zeros include every zero and change of sign of this one."""
    match expr:
        case Call("mul" | "div", args):
            for arg in args:
                yield from factors(arg)
        case Call(f, (x, *_)) if f in ("neg", "abs", "pow", "complex") or record_of(f).keeps_sign:
            yield from factors(x)
        case Call("sub", (Call("exp", (x,)), Number(1)) | (Number(1), Call("exp", (x,)))):
            yield from factors(x)
        case Call("log", (x,)):
            yield call("sub", x, _ONE)
        case _:
            yield expr


def is_never_negative(expr: Expr) -> bool:
    match expr:
        case _ if expr.type in (Type.NATURAL, Type.COMPLEX):
            return expr.type is Type.NATURAL
        case Number(value):
            return value >= 0
        case Call("add" | "mul" | "div", args):
            return all(map(is_never_negative, args))
        case Call("pow", (_, Number(exponent))):
            return exponent % 2 == 0
        case Call(function):
            return values_of(function).low.type is Type.NATURAL
    return expr in (Constant("pi"), Constant("E"), Constant("EulerGamma"))


def is_continuous(expr: Expr, names: frozenset[str], is_tame: Callable[[Expr], bool]) -> bool:
    """Whether it is certainly continuous in these variables, wherever it is defined.

    `is_tame` is asked about binders, and about powers whose exponent moves: 0**y jumps at 0.
    """
    if isinstance(expr, Name) or expr.free.isdisjoint(names):
        return True
    if not isinstance(expr, Call):
        return isinstance(expr, Binder) and is_tame(expr)
    if expr.function != "pow":
        is_known = record_of(expr.function).is_continuous
    else:
        is_known = expr.args[1].free.isdisjoint(names) or is_tame(expr)
    # A complex argument may cross a branch cut.
    return is_known and all(
        arg.type is not Type.COMPLEX and is_continuous(arg, names, is_tame) for arg in expr.args
    )


def linear_part(expr: Expr, name: str, unknown: Expr | None = None) -> tuple[Expr, Expr] | None:
    """The slope and offset of what is linear in a variable, or in a form of it such as x**2."""
    if name not in expr.free:
        return _ZERO, expr
    if expr == unknown or (unknown is None and isinstance(expr, Name)):
        return _ONE, _ZERO
    match expr:
        case Call("complex", (inner,)):
            return linear_part(inner, name, unknown)
        case Call("neg", (inner,)):
            return linear_part(call("sub", _ZERO, inner), name, unknown)
        case Call("add" | "sub" as op, (left, right)):
            first, second = (linear_part(side, name, unknown) for side in (left, right))
            if first and second:
                return combine(op, first[0], second[0]), combine(op, first[1], second[1])
        case Call("mul", (factor, inner)) if name not in factor.free:
            return linear_part(call("mul", inner, factor), name, unknown)
        case Call("mul" | "div" as op, (inner, factor)) if name not in factor.free:
            if line := linear_part(inner, name, unknown):
                return combine(op, line[0], factor), combine(op, line[1], factor)
    return None


def zero_of(line: tuple[Expr, Expr]) -> Expr:
    slope, offset = line
    negated = combine("sub", _ZERO, offset)
    return negated if slope == _ONE else call("div", negated, slope)


def combine(op: str, left: Expr, right: Expr) -> Expr:
    """Dropping a factor here hides no undefined point: the slope keeps each of them."""
    if right == _ZERO and op in ("add", "sub"):
        return left
    if left == _ZERO and op != "sub":
        return right if op == "add" else left
    if left == _ZERO:
        if isinstance(right, Call) and right.function in ("neg", "sub"):
            return right.args[0] if right.function == "neg" else call("sub", *right.args[::-1])
        return call("neg", right)
    return right if left == _ONE and op == "mul" else call(op, left, right)


def isolate(expr: Expr, target: Expr, name: str, sign: Expr = _ONE) -> Expr | None:
    """A value of the variable that makes `expr` equal `target`, if it occurs just once.

    Where there may be two, `sign` picks one.
    """
    if isinstance(expr, Name):
        return target if expr.name == name else None
    if not isinstance(expr, Call) or sum(name in arg.free for arg in expr.args) != 1:
        return None
    first = name in expr.args[0].free
    inner, other = expr.args[0 if first else 1], expr.args[-1 if first else 0]
    inverses = {
        "add": call("sub", target, other),
        "sub": call("add", target, other) if first else call("sub", other, target),
        "mul": call("div", target, other),
        "div": call("mul", target, other) if first else call("div", other, target),
        "abs": call("mul", sign, target),
        "pow": call("mul", sign, call("pow", target, call("div", _ONE, other)))
        if first
        else call("div", call("log", target), call("log", other)),
        "neg": call("neg", target),
        "sqrt": call("pow", target, number(2)),
        "exp": call("log", target),
        "log": call("exp", target),
    }
    inverse = inverses.get(expr.function)
    return isolate(inner, inverse, name, sign) if inverse else None


def steps_in(node: Node) -> Iterator[tuple[Expr, bool]]:
    return (step for part in walk(node) for step in step_arguments(part))


def comparisons(condition: Condition) -> list[Compare]:
    """Those that no quantifier holds."""
    if isinstance(condition, Logic):
        return [test for part in condition.parts for test in comparisons(part)]
    return [condition] if isinstance(condition, Compare) else []


def is_equation(condition: Condition) -> bool:
    return isinstance(condition, Compare) and condition.op == "=="


def is_algebraic(node: Node) -> bool:
    """Made of arithmetic, roots, branches and steps."""
    match node:
        case Call("pow", (base, exponent)):
            return not exponent.free and is_algebraic(base)
        case Call(function) if function not in (*OPERATORS, *PIECEWISE, "sqrt"):
            return False
    return not isinstance(node, Binder) and all(map(is_algebraic, node.children))
