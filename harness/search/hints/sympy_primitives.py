"""SymPy's antiderivatives, and its closed forms of sums and products."""

from typing import Any

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.integrals.manualintegrate import manualintegrate

from harness.api.from_sympy import Untranslatable
from harness.language.tree import Expr
from harness.rigorous.prover.hints import Indefinite
from harness.search.hints.translation import Translation


def primitive(question: Indefinite) -> Expr:
    """It raises if SymPy finds none that the language can say."""
    symbols = {
        name: sympy.Symbol(
            name,
            real=True,
            positive=name in question.positive or None,
            integer=name in question.integers or None,
        )
        for name in sorted(question.body.free | {question.variable})
    }
    translation = Translation(symbols)
    find = {"Integral": _of_integrand, "Sum": _of_term, "Product": _of_factor}[question.kind]
    body = translation.to_sympy(question.body)
    return translation.to_tree(find(body, symbols[question.variable]))


def _of_integrand(f: Any, t: Any) -> Any:
    # The prover has split sqrt(1 - t**2) into two roots, in which SymPy would not recognize it.
    f = sympy.powsimp(f, combine="base", force=True)
    f = f.replace(_is_root, lambda x: x.base.expand() ** x.exp)
    found = sympy.integrate(f, t, meijerg=False, conds="none")
    found = _generic(manualintegrate(f, t) if found.has(sympy.RootSum) else found)
    # SymPy is content with the logarithm of a negative number.
    return found.replace(sympy.log, lambda x: sympy.log(sympy.Abs(x, evaluate=False)))


def _is_root(value: Any) -> bool:
    return bool(value.is_Pow and value.exp.is_Rational and not value.exp.is_Integer)


def _of_term(term: Any, k: Any) -> Any:
    # Gosper's algorithm needs rational ratios, so each exp(a*k) is shown to it as r**k.
    growing = (e for e in sympy.ordered(term.atoms(sympy.exp)) if not (e.exp / k).has(k))
    rates = {e: sympy.exp(e.exp / k) for e in growing}
    bases = {rate: rate if rate.is_Rational else sympy.Dummy() for rate in rates.values()}
    shown = term.xreplace({e: bases[rate] ** k for e, rate in rates.items()})
    if (whole := sympy.factor(shown)).is_hypergeometric(k):
        if (ratio := gosper_term(whole, k)) is None:
            raise Untranslatable
        found = sympy.factor(ratio * whole).subs(k, k + 1)
    else:
        total = sympy.expand_mul(_up_to(sympy.summation, shown, k))
        _, found = total.as_independent(k, as_Add=True)
    return found.xreplace({base: rate for rate, base in bases.items()})


def _of_factor(factor: Any, k: Any) -> Any:
    found = _up_to(sympy.product, sympy.factor(factor), k)
    found = found.replace(sympy.RisingFactorial, lambda x, n: sympy.gamma(x + n) / sympy.gamma(x))
    found = found.expand(mul=False, multinomial=False, force=True)
    return sympy.gammasimp(found.as_independent(k, as_Add=False)[1])


def _up_to(operation: Any, body: Any, k: Any) -> Any:
    """The sum or product from an unknown start, which the caller drops with the constants."""
    start, end = (sympy.Dummy(integer=True, positive=True) for _ in range(2))
    return _generic(operation(body, (k, start, end))).subs(end, k)


def _generic(value: Any) -> Any:
    """Without the branches for single values of a parameter."""

    def usual(*branches: Any) -> Any:
        return next(branch for branch, condition in branches if not condition.has(sympy.Eq))

    return value.replace(sympy.Piecewise, usual)
