"""One row for each function of the claim language.

The rows name their library forms rather than import them, so that `lint` loads no numerical
library and a claim without special functions never loads SciPy.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    """A form is None where that number system has an implementation of its own.

    `defined` and `derivative` are in the claim language, over the arguments `x` and `y`.
    `defined` is the exact domain for real arguments. `derivative` holds throughout its interior,
    and is given for the functions of one argument that are analytic there.
    """

    floats: str | None = None  # for pkgutil.resolve_name
    ball: str | None = None  # a method of flint.arb
    sympy: str | None = None  # an attribute of sympy
    defined: str | None = None
    derivative: str | None = None
    arity: int = 1


_POLES_OF_GAMMA = "x > 0 or x != floor(x)"
_INTEGERS = "x == floor(x) and y == floor(y)"
_UNIT = "-1 <= x <= 1"

OPERATORS: dict[str, Function] = {
    "add": Function(arity=2),
    "sub": Function(arity=2),
    "mul": Function(arity=2),
    "div": Function(arity=2, defined="y != 0"),
    "mod": Function(arity=2, defined="y != 0"),
    "pow": Function(arity=2, defined="x > 0 or (x == 0 and y >= 0) or (x < 0 and y == floor(y))"),
    "neg": Function(derivative="-1"),
}

NAMED: dict[str, Function] = {
    "abs": Function("numpy:abs", None, "Abs"),
    "sign": Function("numpy:sign", None, "sign"),
    "min": Function("numpy:minimum", "min", "Min", arity=2),
    "max": Function("numpy:maximum", "max", "Max", arity=2),
    "floor": Function("numpy:floor", "floor", "floor"),
    "ceiling": Function("numpy:ceil", "ceil", "ceiling"),
    "sqrt": Function("numpy:sqrt", "sqrt", "sqrt", "x >= 0", "1/(2*sqrt(x))"),
    "exp": Function("numpy:exp", "exp", "exp", None, "exp(x)"),
    "log": Function("numpy:log", "log", "log", "x > 0", "1/x"),
    "sin": Function("numpy:sin", "sin", "sin", None, "cos(x)"),
    "cos": Function("numpy:cos", "cos", "cos", None, "-sin(x)"),
    "tan": Function("numpy:tan", "tan", "tan", "cos(x) != 0", "1/cos(x)**2"),
    "asin": Function("numpy:arcsin", "asin", "asin", _UNIT, "1/sqrt(1 - x**2)"),
    "acos": Function("numpy:arccos", "acos", "acos", _UNIT, "-1/sqrt(1 - x**2)"),
    "atan": Function("numpy:arctan", "atan", "atan", None, "1/(1 + x**2)"),
    "sinh": Function("numpy:sinh", "sinh", "sinh", None, "cosh(x)"),
    "cosh": Function("numpy:cosh", "cosh", "cosh", None, "sinh(x)"),
    "tanh": Function("numpy:tanh", "tanh", "tanh", None, "1/cosh(x)**2"),
    "coth": Function(None, "coth", "coth", "x != 0", "-1/sinh(x)**2"),
    "erf": Function("scipy.special:erf", "erf", "erf", None, "2*exp(-x**2)/sqrt(pi)"),
    "erfc": Function("scipy.special:erfc", "erfc", "erfc", None, "-2*exp(-x**2)/sqrt(pi)"),
    "gamma": Function("scipy.special:gamma", "gamma", "gamma", _POLES_OF_GAMMA),
    "loggamma": Function("scipy.special:loggamma", "lgamma", "loggamma", "x > 0"),
    "zeta": Function("scipy.special:zeta", "zeta", "zeta", "x != 1"),
    "li": Function(None, "li", "li", "x >= 0 and x != 1", "1/log(x)"),
    # gamma(x + 1)
    "factorial": Function(None, None, "factorial", "x >= 0 or x != floor(x)"),
    # x(x - 1)...(x - y + 1)/y!, and 0 when y < 0
    "binomial": Function(None, None, "binomial", "y == floor(y)", arity=2),
    "re": Function("numpy:real", None, "re"),
    "im": Function("numpy:imag", None, "im"),
    "conj": Function("numpy:conj", None, "conjugate"),
    "primepi": Function(None, None, "primepi"),
    "isprime": Function(defined="x == floor(x)"),
    "mobius": Function(None, None, "mobius", "x >= 1 and x == floor(x)"),
    "gcd": Function(defined=_INTEGERS, arity=2),
}

FUNCTIONS = OPERATORS | NAMED
CONSTANTS = ("pi", "E", "I", "inf")
