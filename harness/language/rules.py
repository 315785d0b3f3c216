"""The texts in the functions' records, as trees."""

from functools import cache, lru_cache

from harness.language.domains import Domain, parse_domain
from harness.language.functions import record_of
from harness.language.functions.record import PARAMETERS
from harness.language.parser import Scope, parse_condition, parse_expression
from harness.language.tree import Call, Condition, Expr, substitute
from harness.language.types import Type

_condition = cache(parse_condition)
_expression = cache(parse_expression)


def filled(text: str, *args: Expr) -> Expr:
    """A formula in `x`, `y` and so on, at these arguments."""
    return substitute(_expression(text, PARAMETERS), dict(zip(PARAMETERS, args, strict=False)))


@lru_cache(maxsize=4096)
def domain_of(call: Call) -> Condition | None:
    """Exactly where the call is defined, if its arguments are. None means unknown."""
    record = record_of(call.function)
    in_plane = record.takes_complex and any(arg.type is Type.COMPLEX for arg in call.args)
    text = record.defined_in_plane if in_plane else record.defined
    arguments = dict(zip(PARAMETERS, call.args, strict=False))
    return None if text is None else substitute(_condition(text, PARAMETERS), arguments)


def derivative_of(call: Call) -> Expr | None:
    text = record_of(call.function).derivative
    return None if text is None else filled(text, *call.args)


@cache
def values_of(function: str) -> Domain:
    """An interval that holds every real value of the function."""
    record = record_of(function)
    widest = "[0, inf)" if record.types[Type.REAL] is Type.NATURAL else "real"
    return parse_domain(record.values or widest, Scope())
