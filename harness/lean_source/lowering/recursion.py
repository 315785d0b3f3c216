"""Recursive functions of numbers, as rules of the claim language."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from harness.language.rules import filled
from harness.language.structures import Apply, Recursion, Rule
from harness.language.tree import (
    Choice,
    Compare,
    Condition,
    Expr,
    Name,
    call,
    free_name,
    map_children,
    walk,
)
from harness.language.types import Sort, Type
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.values import ONE, ZERO, as_number
from harness.lean_source.source import Unreadable

Calling = Callable[..., Expr]


def recursive(
    context: Context,
    name: str,
    parameters: Sequence[tuple[str, Type]],
    result: Type,
    body: Callable[..., Expr],
) -> Calling:
    """`body` takes the function itself and its parameters. The caller knows that it ends."""
    with ExitStack() as stack:
        itself = stack.enter_context(context.bound(name, result, Sort.FUNCTION))
        names = [stack.enter_context(context.bound(*each)) for each in parameters]
        value = as_number(body(lambda *args: Apply(itself, args), *names))
    # A rule is closed, so what it mentions from outside is passed along.
    outer = [free_name(value, x) for x in sorted(value.free - {x.name for x in (itself, *names)})]
    if any(each.sort is not Sort.NUMBER for each in outer):
        raise Unreadable("a recursion that mentions an unknown function or set is not read")

    def widened(node: Any) -> Any:
        node = map_children(node, widened)
        return Apply(itself, (*node.args, *outer)) if isinstance(node, Apply) else node

    rule = Rule(itself, (*names, *outer), widened(value) if outer else value)
    return lambda *args: Recursion(rule, (*args, *outer))


def denominator(context: Context, rational: Expr) -> Expr:
    """By Euclid's algorithm."""

    def body(itself: Calling, x: Name) -> Expr:
        rest = filled("x - floor(x)", x)
        return Choice(
            Compare("==", rest, ZERO), ONE, call("div", itself(call("div", ONE, rest)), rest)
        )

    found = recursive(context, "denominator", [("q", Type.RATIONAL)], Type.RATIONAL, body)
    return call("abs", call("floor", found(rational)))


def nth(context: Context, test: Callable[[Expr], Condition], count: Expr) -> Expr:
    """The natural at which the test has held so many times. If there is none, it never ends."""

    def body(itself: Calling, left: Name, n: Name) -> Expr:
        later = call("add", n, ONE)
        found = Choice(Compare("<=", left, ONE), n, itself(call("sub", left, ONE), later))
        return Choice(test(n), found, itself(left, later))

    parameters = [("left", Type.NATURAL), ("n", Type.NATURAL)]
    return recursive(context, "nth", parameters, Type.NATURAL, body)(count, ZERO)


def rules_in(nodes: Sequence[Any]) -> list[Rule]:
    found: dict[Rule, None] = {}
    pending = list(nodes)
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, Recursion) and node.rule not in found:
                found[node.rule] = None
                pending.append(node.rule.body)
    return list(found)[::-1]
