"""What to tell someone who has mistyped a claim.

A hint is followed without much thought, so none may lead to a valid claim that means something
else. Names that merely look alike, such as `log2` and `log`, are never offered.
"""

import re
from collections.abc import Collection

from harness.language.functions import NAMED

_POWER = "Write ** for a power, as in x**2 or sin(x)**2."
_PRODUCT = "Write * for every product."
_REMAINDER = "Write (a) % m for a remainder, and (a - b) % m == 0 for a congruence."
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]")

_FOR_TOKENS = {
    "^": "Write ** for a power.",
    "=": "Write == for equality.",
    "=>": "Write >= for 'at least', or implies(p, q).",
    **dict.fromkeys(("==>", "→", "⇒", "⟹", "implies"), "Write implies(p, q)."),
    **dict.fromkeys(("<=>", "<->", "↔", "⇔", "⟺", "iff"), "Write iff(p, q)."),
    **dict.fromkeys(("//", "div"), "Write floor(a/b)."),
    **dict.fromkeys(("mod", "≡"), _REMAINDER),
    "choose": "Write binomial(n, k).",
    "|": "Write abs(x) for an absolute value, and 'or' between conditions.",
    "&": "Write 'and' between conditions.",
    "!": "Write factorial(n), != for inequality, or 'not' before a condition.",
    "'": "A name cannot hold a prime: write x2 for x', or Derivative(f, x).",
    "\\": "Claims are not LaTeX: write sqrt(x), alpha, a/b.",
    "√": "Write sqrt(x).",
    **{
        given: f"Write {typed}."
        for typed, spellings in {
            "<=": "≤ =<",
            ">=": "≥",
            "!=": "≠ <> /=",
            "-": "− –",
            "*": "× ·",
            "inf": "∞",
            "'and'": "∧",
            "'or'": "∨",
            "'not'": "¬",
            "'in'": "∈",
        }.items()
        for given in spellings.split()
    },
}
_SYNONYMS = {
    "ln": "log",
    "ceil": "ceiling",
    "sgn": "sign",
    "Re": "re",
    "Im": "im",
    "oo": "inf",
    "π": "pi",
    "Pi": "pi",
    "PI": "pi",
    "e": "E",
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "all": "ForAll",
    "any": "Exists",
}
_FOR_CALLS = {
    "log2": "Write (log(x)/log(2)).",
    "log10": "Write (log(x)/log(10)).",
    "cot": "Write (cos(x)/sin(x)).",
    "psi": "Write digamma(x), or chebyshev_psi(x) for the sum over prime powers.",
    "range": "Write integers(a, b - 1): integers includes both ends.",
    "mod": _REMAINDER,
    "pow": _POWER,
}
# Shorter names, such as `Li` and `li`, differ on purpose.
_LEAST_MISTYPED = 3


def for_token(before: str, token: str, after: str) -> str:
    """For a token that cannot stand between these two."""
    if _SUPERSCRIPT.match(token):
        return _POWER
    if (token, after) == ("(", "mod"):
        return _REMAINDER
    if token in _FOR_TOKENS or not (token == "(" or token[0].isalnum()):
        return _FOR_TOKENS.get(token, "")
    if before in NAMED:
        return f"A function takes brackets: write {before}(...)."
    if before.isidentifier():
        return f"Write * for every product, or {before}(...) if that is a function."
    return _PRODUCT


def for_value(name: str, known: Collection[str]) -> str:
    """For an unknown name that is not called."""
    if hint := _for_name(name, known):
        return hint
    if all(letter in known for letter in name):
        return f"For a product, write ({'*'.join(name)})."
    for value in known:
        head = name.removesuffix(value)
        if head != name and head in NAMED:
            return f"A function takes brackets: write {head}({value})."
    return ""


def for_call(name: str, known: Collection[str]) -> str:
    return _FOR_CALLS.get(name) or _for_name(name, known)


def _for_name(name: str, known: Collection[str]) -> str:
    if _SUPERSCRIPT.search(name):
        return _POWER
    meant = {x for x in known if x == _SYNONYMS.get(name) or _is_slip(name, x)}
    return f"Did you mean '{meant.pop()}'?" if len(meant) == 1 else ""


def _is_slip(typed: str, name: str) -> bool:
    """Other capitals or underscores; or within a word, letters swapped, or one doubled or lost."""
    if min(len(typed), len(name)) < _LEAST_MISTYPED or abs(len(typed) - len(name)) > 2:
        return False
    if typed.replace("_", "").casefold() == name.replace("_", "").casefold():
        return True
    # Digits, and a short part after an underscore, are indices.
    inside = (i for word in re.finditer(r"[^\W\d_]{3,}", name) for i in range(*word.span())[1:])
    return any(
        typed in (name[: i - 1] + name[i] + name[i - 1] + name[i + 1 :], name[: i + 1] + name[i:])
        or (typed == name[:i] + name[i + 1 :] and name[i + 1 : i + 2].isalpha())
        for i in inside
    )
