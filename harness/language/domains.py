"""Reading a variable's domain."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, cast

from harness.errors import ClaimError
from harness.language.magnitude import rough_value
from harness.language.parser import Scope
from harness.language.syntax import read_syntax
from harness.language.tree import INF, MINUS_INF, Compare, Condition, Expr, number
from harness.language.types import Sort, Type

_ANY_CASE = re.IGNORECASE | re.DOTALL
_FORM = re.compile(r"(real|int|rational|complex)?\s*(?:([\[(])(.*)([\])]))?", _ANY_CASE)
_RESIDUE = re.compile(r"mod\b(.+)", _ANY_CASE)
_HOLDER = re.compile(r"(vector|set|sequence)\s*(?:\((.*?)\))?\s*\bof\b(.+)", _ANY_CASE)
_TYPES = {"rational": Type.RATIONAL, "real": Type.REAL, "complex": Type.COMPLEX}
Kind = Literal["real", "int", "rational", "complex"]


@dataclass(frozen=True)
class Domain:
    """An interval, whose ends may mention earlier variables, or the complex plane.

    For a vector, a set or a function, that is where its numbers lie.
    """

    kind: Kind
    low: Expr = MINUS_INF
    high: Expr = INF
    low_closed: bool = False
    high_closed: bool = False
    is_residue: bool = False  # modulo `high`
    sort: Sort = Sort.NUMBER
    length: Expr | None = None  # of a vector. None allows any.
    arguments: tuple["Domain", ...] = ()  # of a function

    @property
    def type(self) -> Type:
        if self.kind == "int":
            return Type.NATURAL if self.low.type is Type.NATURAL else Type.INTEGER
        return _TYPES[self.kind]

    @property
    def numbers(self) -> "Domain":
        return replace(self, sort=Sort.NUMBER, length=None, arguments=())

    @property
    def parts(self) -> tuple[Expr, ...]:
        inner = (part for argument in self.arguments for part in argument.parts)
        return (self.low, self.high, *([self.length] if self.length else []), *inner)

    @property
    def free(self) -> frozenset[str]:
        return frozenset[str]().union(*(part.free for part in self.parts))

    def map(self, change: Callable[[Expr], Expr]) -> "Domain":
        return replace(
            self,
            low=change(self.low),
            high=change(self.high),
            length=self.length and change(self.length),
            arguments=tuple(argument.map(change) for argument in self.arguments),
        )

    def bounds(self, value: Expr) -> list[Condition]:
        """That the value lies between the ends."""
        found: list[Condition] = []
        if self.low != MINUS_INF:
            found.append(Compare("<=" if self.low_closed else "<", self.low, value))
        if self.high != INF:
            found.append(Compare("<=" if self.high_closed else "<", value, self.high))
        return found


def is_function(text: str) -> bool:
    return "->" in text or text.strip().lower().startswith("sequence")


def parse_domain(text: str, scope: Scope) -> Domain:
    if "->" in text:
        *arguments, values = (_numbers(part, scope) for part in text.split("->"))
        if any(argument.kind == "complex" for argument in arguments):
            raise ClaimError("a function variable cannot take complex arguments")
        return replace(values, sort=Sort.FUNCTION, arguments=tuple(arguments))
    if not (form := _HOLDER.fullmatch(text.strip())):
        return _numbers(text, scope)
    holder, length, numbers = form[1].lower(), form[2], _numbers(form[3], scope)
    if holder == "vector":
        return replace(numbers, sort=Sort.LIST, length=_count(length, 0, scope) if length else None)
    if length is not None:
        raise _malformed(text)
    if holder == "set":
        return replace(numbers, sort=Sort.SET)
    return replace(numbers, sort=Sort.FUNCTION, arguments=(Domain("int", number(0), INF, True),))


def _numbers(text: str, scope: Scope) -> Domain:
    text = text.strip()
    if residue := _RESIDUE.fullmatch(text):
        domain = Domain("int", number(0), _count(residue[1], 1, scope), True, is_residue=True)
    else:
        domain = _interval(text, scope)
    if _is_plainly_empty(domain):
        raise ClaimError(f"the domain '{text}' is empty", "Put the smaller end first.")
    return domain


def _count(text: str, least: int, scope: Scope) -> Expr:
    count = scope.expression(text)
    if (value := rough_value(count)).is_finite() and (value < least or value != round(value)):
        raise ClaimError(f"'{text.strip()}' must be an integer from {least} on")
    return count


def _interval(text: str, scope: Scope) -> Domain:
    form = _FORM.fullmatch(text)
    if form is None or not form[0]:
        raise _malformed(text)
    kind = cast(Kind, (form[1] or "real").lower())
    if form[2] is None:
        return Domain(kind)
    ends = read_syntax(f"({form[3]})")
    if kind == "complex" or ends.kind != "tuple" or len(ends.parts) != 2:
        raise _malformed(text)
    low, high = map(scope.end, ends.parts)
    domain = Domain(kind, low, high, form[2] == "[", form[4] == "]")
    if (low == MINUS_INF and domain.low_closed) or (high == INF and domain.high_closed):
        raise ClaimError(f"'{text}' is closed at infinity", "Values are finite: write '[0, inf)'.")
    return domain


def _is_plainly_empty(domain: Domain) -> bool:
    if domain.low == INF or domain.high == MINUS_INF:
        return True
    if domain.low == domain.high:
        return not (domain.low_closed and domain.high_closed)
    low, high = rough_value(domain.low), rough_value(domain.high)
    # Ends that agree to many digits are left to the engines, which compare them exactly.
    return low.is_finite() and high.is_finite() and low - high > (abs(low) + abs(high)) / 10**9


def _malformed(text: str) -> ClaimError:
    return ClaimError(
        f"'{text}' is not a domain",
        "Write real, int, rational, complex, an interval in quotes such as '(0, 1]' or "
        "'int [1, inf)', mod m, vector(n) of real, set of int, sequence of real, or real -> real.",
    )
