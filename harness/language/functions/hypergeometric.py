"""Functions of parameters and then one argument.

None states `regularity` or `cuts`, which the engines read as facts about the first argument.
"""

from collections.abc import Callable
from functools import partial
from math import inf

from harness.language.functions.record import NEGATIVES, REAL_OR_COMPLEX, Function


def _is_pole(name: str) -> str:
    """Of the gamma function."""
    return f"({name} <= 0 and {name} == floor({name}))"


def _is_pole_in_plane(name: str) -> str:
    return f"(im({name}) == 0 and {_is_pole(f're({name})')})"


def _gauss_domain(is_pole: Callable[[str], str], converges: str) -> str:
    """The series ends before it divides by zero, or it never does so and has a value."""
    a_ends, b_ends, c_is_pole = map(is_pole, "xyz")
    return (
        f"(not {c_is_pole} and (({converges}) or {a_ends} or {b_ends}))"
        f" or ({a_ends} and re(z) <= re(x)) or ({b_ends} and re(z) <= re(y))"
    )


_family = partial(
    Function, arity=2, types=REAL_OR_COMPLEX, last_cuts=(NEGATIVES,), cost=1000, ball_cost=50
)
_first_kind = partial(
    _family,
    defined="y > 0 or x == floor(x) or (y == 0 and x > 0)",
    defined_in_plane=f"y != 0 or re(x) > 0 or {_is_pole_in_plane('x')}",
    uncut_by=0,
)
_second_kind = partial(_family, defined="y > 0", defined_in_plane="y != 0", breaks="y")

HYPERGEOMETRIC = {
    "besselj": _first_kind(
        sympy="besselj", last_derivative="(besselj(x - 1, y) - besselj(x + 1, y))/2"
    ),
    "besseli": _first_kind(
        sympy="besseli", last_derivative="(besseli(x - 1, y) + besseli(x + 1, y))/2"
    ),
    "bessely": _second_kind(
        sympy="bessely", last_derivative="(bessely(x - 1, y) - bessely(x + 1, y))/2"
    ),
    "besselk": _second_kind(
        sympy="besselk",
        values="(0, inf)",
        last_derivative="-(besselk(x - 1, y) + besselk(x + 1, y))/2",
    ),
    "lowergamma": _family(
        sympy="lowergamma",
        last_derivative="y**(x - 1)*exp(-y)",
        uncut_by=0,
        defined="(x > 0 and (y >= 0 or x == floor(x))) or (y > 0 and x != floor(x))",
        defined_in_plane=f"re(x) > 0 or (y != 0 and not {_is_pole_in_plane('x')})",
    ),
    "uppergamma": _family(
        sympy="uppergamma",
        last_derivative="-y**(x - 1)*exp(-y)",
        defined="y > 0 or (x > 0 and (y == 0 or x == floor(x)))",
        defined_in_plane="y != 0 or re(x) > 0",
    ),
    "hyp2f1": _family(
        arity=4,
        defined=_gauss_domain(_is_pole, "w < 1 or (w == 1 and z > x + y)"),
        defined_in_plane=_gauss_domain(_is_pole_in_plane, "w != 1 or re(z) > re(x + y)"),
        last_cuts=((1, inf),),
        last_derivative="x*y/z*hyp2f1(x + 1, y + 1, z + 1, w)",
        cost=10_000,
        ball_cost=200,
    ),
}
