"""The domains and derivatives of the function table, as trees."""

from functools import cache

from harness.language.functions import FUNCTIONS
from harness.language.parser import parse_condition, parse_expression
from harness.language.tree import Call, Condition, Expr, substitute

_PARAMETERS = ("x", "y")
_condition = cache(parse_condition)
_expression = cache(parse_expression)


def domain_of(call: Call) -> Condition | None:
    """Where the call is defined, given real arguments. None means everywhere."""
    text = FUNCTIONS[call.function].defined
    return None if text is None else substitute(_condition(text, _PARAMETERS), _arguments(call))


def derivative_of(call: Call) -> Expr | None:
    """The function's derivative at the call's argument, if the table has one."""
    text = FUNCTIONS[call.function].derivative
    return None if text is None else substitute(_expression(text, _PARAMETERS), _arguments(call))


def _arguments(call: Call) -> dict[str, Expr]:
    return dict(zip(_PARAMETERS, call.args, strict=False))
