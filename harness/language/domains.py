"""Reading a variable's domain."""

import re
from dataclasses import dataclass
from typing import Literal

from harness.errors import ClaimError
from harness.language.magnitude import rough_value
from harness.language.parser import Scope
from harness.language.syntax import read_syntax
from harness.language.tree import INF, MINUS_INF, Expr
from harness.language.types import Type

_FORM = re.compile(r"(real|int|complex)?\s*(?:([\[(])(.*)([\])]))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Domain:
    """An interval, whose ends may mention earlier variables, or the complex plane."""

    kind: Literal["real", "int", "complex"]
    low: Expr = MINUS_INF
    high: Expr = INF
    low_closed: bool = False
    high_closed: bool = False

    @property
    def type(self) -> Type:
        if self.kind == "int":
            return Type.NATURAL if self.low.type is Type.NATURAL else Type.INTEGER
        return Type.COMPLEX if self.kind == "complex" else Type.REAL


def parse_domain(text: str, scope: Scope) -> Domain:
    form = _FORM.fullmatch(text.strip())
    if form is None or not form[0]:
        raise _malformed(text)
    kind = (form[1] or "real").lower()
    if form[2] is None:
        return Domain("int" if kind == "int" else "complex" if kind == "complex" else "real")
    ends = read_syntax(f"({form[3]})")
    if kind == "complex" or ends.kind != "tuple" or len(ends.parts) != 2:
        raise _malformed(text)
    low, high = map(scope.end, ends.parts)
    domain = Domain("int" if kind == "int" else "real", low, high, form[2] == "[", form[4] == "]")
    if (low == MINUS_INF and domain.low_closed) or (high == INF and domain.high_closed):
        raise ClaimError(f"'{text}' is closed at infinity", "Values are finite: write '[0, inf)'.")
    if _is_plainly_empty(domain):
        raise ClaimError(f"the domain '{text}' is empty", "Put the smaller end first.")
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
        "Write real, int, complex, or an interval in quotes such as '(0, 1]' or 'int [1, inf)'.",
    )
