"""The parts of a summand that a sieve or a remainder gives for a whole range at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

import numpy as np

from harness.language.rules import filled
from harness.language.tree import Binding, Call, Expr, Name, Number, map_children
from harness.language.types import Type
from harness.rigorous.sieves.functions import BY_FACTORS, EXPONENT, Column, values_in

# A steeper argument wastes most of a sieve, and larger constants could overflow.
_STEEPEST, _LARGEST = 8, 2**30


@dataclass(frozen=True)
class Atom:
    """A function of slope*k + offset, or with a modulus the remainder of that."""

    function: str
    slope: int
    offset: int
    modulus: int = 0

    @property
    def first(self) -> float:
        """From this k on it has a column."""
        return -np.inf if self.modulus else -((self.offset - 1) // self.slope)

    def column(self, low: int, high: int) -> Column:
        start, stop = (self.slope * end + self.offset for end in (low, high))
        if self.modulus:
            return np.arange(start, stop, self.slope, dtype=np.int64) % self.modulus
        return values_in(self.function, start, stop - self.slope + 1)[:: self.slope]


@lru_cache(maxsize=64)
def split(body: Expr, variable: str) -> tuple[Expr, Mapping[str, Atom]]:
    """The body with a name in the place of each atom, and the atoms by name."""
    names: dict[Atom, str] = {}

    def named(atom: Atom, kind: Type = Type.NATURAL) -> Name:
        return Name(names.setdefault(atom, f"#{len(names)}"), kind)

    def visit(node: Any) -> Any:
        match node:
            case Call("mangoldt", (x,)) if line := _line(x, variable):
                return filled("log(x)/y if y > 0 else 0", visit(x), named(Atom(EXPONENT, *line)))
            case Call(function, (x,) | (x, Number(1))) if (
                function == "isprime" or function in BY_FACTORS
            ) and (line := _line(x, variable)):
                return named(Atom(function, *line), node.type)
            case Call("mod", (x, Number(size))) if (
                size.denominator == 1 and 0 < size < _LARGEST and (line := _line(x, variable))
            ):
                return named(Atom("mod", *line, int(size)))
            case Call("pow", (Number(-1) | Call("neg", (Number(1),)), x)) if line := _line(
                x, variable
            ):
                return filled("1 - 2*x", named(Atom("mod", *line, 2)))
            case Call("abs", (x,)) if x.type is Type.NATURAL:
                return visit(x)
        return node if isinstance(node, Binding) else map_children(node, visit)

    return cast(Expr, visit(body)), {name: atom for atom, name in names.items()}


def _line(expr: Expr, variable: str) -> tuple[int, int] | None:
    line = _coefficients(expr, variable)
    return line if line and 0 < line[0] <= _STEEPEST and abs(line[1]) < _LARGEST else None


def _coefficients(expr: Expr, variable: str) -> tuple[int, int] | None:
    match expr:
        case Name(name) if name == variable:
            return 1, 0
        case Number(value) if value.denominator == 1:
            return 0, int(value)
        case Call("abs", (x,)) if x.type is Type.NATURAL:
            return _coefficients(x, variable)
        case Call("add" | "sub" | "mul" as op, (x, y)):
            if (left := _coefficients(x, variable)) and (right := _coefficients(y, variable)):
                (a, b), (c, d) = left, right
                if op == "mul":
                    return None if a and c else (a * d + b * c, b * d)
                return (a + c, b + d) if op == "add" else (a - c, b - d)
    return None
