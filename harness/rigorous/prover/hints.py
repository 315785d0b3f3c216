"""What the prover asks of untrusted code. A bad answer can only lose a proof."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, Protocol

from harness.language.claim import Point
from harness.language.tree import BinderKind, Expr
from harness.rigorous.prover.algebra.polynomials import Poly

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


class Samples(Protocol):
    """Some points of a region. They show which goals are not worth trying."""

    @property
    def any_inside(self) -> bool: ...
    def points(self) -> Iterator[Point]: ...
    def signs(self, p: Poly) -> int: ...


class Indefinite(NamedTuple):
    """Asks for an F whose F'(k), F(k) - F(k - 1) or F(k)/F(k - 1) is the body, by its kind."""

    kind: BinderKind
    body: Expr
    variable: str
    positive: frozenset[str]  # of the variables in the body
    integers: frozenset[str]


Primitive = Callable[[Indefinite], Expr | None]


class Hints(NamedTuple):
    samples: Callable[[Region], Samples]
    # In a variable: a guess, and a constant whose sign would help to make one.
    antiderivative: Callable[[Region, str, Poly], tuple[Poly | None, Poly | None]]
    # A costly source for one claim, which is asked only once a proof without it has failed.
    primitives: Callable[[], Primitive]


class _NoSamples:
    any_inside = False

    def __init__(self, region: Region) -> None:
        pass

    def points(self) -> Iterator[Point]:
        return iter(())

    def signs(self, p: Poly) -> int:
        return 0


NO_HINTS = Hints(_NoSamples, lambda *_: (None, None), lambda: lambda _: None)
