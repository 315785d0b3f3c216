"""Trees as SymPy expressions, and SymPy's answers as trees. Neither way keeps undefined points."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any

import sympy

from harness.api.from_sympy import Untranslatable, from_sympy
from harness.language.functions import record_of
from harness.language.tree import Call, Constant, Expr, Name, Number, number, substitute

# Calls can be counted, but one call may compute 2**(10**15) or factor a polynomial of that degree.
# So larger numbers become symbols, and higher degrees are refused.
_LARGEST, _HIGHEST_DEGREE, _HIGHEST_TOWER = 32, 16, 64
# As a power it leaves no room for another: log(log(x)) == c is solved by a tower of exponents.
_LOG_DEGREE = 9
_OPERATORS = {
    "add": sympy.Add,
    "sub": lambda x, y: x - y,
    "mul": sympy.Mul,
    "div": lambda x, y: x / y,
    "neg": lambda x: -x,
    "pow": sympy.Pow,
    "complex": lambda x: x,
}
# Functions that SymPy answers with and the language lacks, by what they are made of.
_MADE_OF = {
    sympy.log: (sympy.asinh, sympy.acosh, sympy.atanh, sympy.acoth),
    sympy.cos: (sympy.sec,),
    sympy.sin: (sympy.csc,),
    sympy.tan: (sympy.cot,),
}


class Translation:
    def __init__(self, symbols: Mapping[str, Any]) -> None:
        self._symbols = symbols
        self._large: dict[Fraction, Any] = {}

    def to_sympy(self, expr: Expr) -> Any:
        value = self._converted(expr)
        if _degree(value) > _HIGHEST_DEGREE or _tower(value) > _HIGHEST_TOWER:
            raise Untranslatable
        return value

    def to_tree(self, value: Any) -> Expr:
        for target, functions in _MADE_OF.items():
            value = value.rewrite(functions, target)
        numbers = {symbol.name: number(size) for size, symbol in self._large.items()}
        return substitute(from_sympy(value), numbers)

    def _converted(self, expr: Expr) -> Any:
        match expr:
            case Name(name):
                return self._symbols[name]
            case Constant("pi" | "E" | "I" as name):
                return getattr(sympy, name)
            case Number(fraction):
                value = sympy.Rational(fraction.numerator, fraction.denominator)
            case Call(function, args) if function in _OPERATORS:
                value = _OPERATORS[function](*map(self._converted, args))
            case Call(function, args) if known_as := record_of(function).sympy:
                value = getattr(sympy, known_as)(*map(self._converted, args))
            case _:
                raise Untranslatable
        large = (x for x in sorted(value.atoms(sympy.Rational)) if max(abs(x.p), x.q) > _LARGEST)
        return value.xreplace({x: self._symbol_for(Fraction(x.p, x.q)) for x in large})

    def _symbol_for(self, value: Fraction) -> Any:
        fresh = sympy.Symbol(f"#large{len(self._large)}", positive=True)
        return self._large.setdefault(abs(value), fresh) * (1 if value > 0 else -1)


def _degree(value: Any) -> int:
    """Roughly, as a polynomial: exp(x/5) + exp(3*x) has degree 15 in exp(x/5)."""
    parts = [part for part in value.atoms(sympy.Pow, sympy.Function) if part.free_symbols]
    # The last argument is an exponent, an angle or the like.
    terms = (
        t for part in parts if part.func != sympy.log for t in sympy.Add.make_args(part.args[-1])
    )
    rates = [term.as_coeff_Mul()[0] for term in terms if term.is_Rational or term.free_symbols]
    return int(max(map(abs, rates), default=1) * lcm(*(rate.q for rate in rates)))


def _tower(value: Any) -> int:
    """The largest product of the degrees of powers that lie inside one another."""
    if value.is_number or not value.args:
        return 1
    inner = max(map(_tower, value.args))
    if value.is_Pow and value.exp.is_Rational:
        return inner * int(max(abs(value.exp.p), value.exp.q))
    return inner * _LOG_DEGREE if value.func == sympy.log else inner
