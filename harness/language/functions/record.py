"""All that the engines may assume about a function."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

from harness.language.types import Type

Interval = tuple[float, float]

PARAMETERS = ("x", "y", "z", "w")
ALWAYS = "0 == 0"
LINE, NEGATIVES, POSITIVES = (-inf, inf), (-inf, 0), (0, inf)
REAL_OR_COMPLEX = {Type.REAL: Type.REAL, Type.COMPLEX: Type.COMPLEX}


class Regularity(Enum):
    """On the real domain."""

    UNKNOWN = auto()
    CONTINUOUS = auto()
    ANALYTIC = auto()  # continuous, and analytic in the interior


@dataclass(frozen=True, kw_only=True)
class Function:
    """Every default means "unknown". Texts are in the claim language, over PARAMETERS.

    Library forms are named and not imported, so that `lint` loads no numerical library.
    """

    arity: int = 1
    folds: bool = False  # f(x, y, z) is f(f(x, y), z)
    last_default: int | None = None  # the last argument, if it is left out
    # The type of the value, by the widest type of an argument, narrowest first.
    types: Mapping[Type, Type] = field(default_factory=lambda: {Type.REAL: Type.REAL})

    # Its meaning: one of the first three, unless rigorous/point/operations.py has a form for it.
    formula: str | None = None  # stands in for the function, which then needs no other field
    ball: str | None = None  # a method of flint.arb, and of flint.acb if it takes complex values
    exact: str | None = None  # a method of flint.fmpz, for a function of integers
    least_argument: float = -inf  # of the exact form
    most_bits: float = 100  # of its arguments: beyond this, factoring one takes too long
    sympy: str | None = None  # an attribute of sympy, which the tests compare it with

    # Facts that verdicts rest on.
    defined: str | None = None  # exactly where, for real arguments
    defined_in_plane: str | None = None  # and for complex ones
    regularity: Regularity = Regularity.UNKNOWN
    cuts: tuple[Interval, ...] | None = None  # real; off them it is holomorphic but for poles
    imaginary_cuts: tuple[Interval, ...] = ()  # further ones, on the imaginary axis
    # For want of `cuts`, those of its last argument. It is meromorphic in the others.
    last_cuts: tuple[Interval, ...] = ()
    uncut_by: int | None = None  # the place of an argument that leaves no cut if it is an integer
    monotone: tuple[Interval, ...] = ()  # it is defined inside each, and monotone
    values: str | None = None  # an interval that holds its real values
    keeps_sign: bool = False  # it has the sign of its argument
    derivative: str | None = None  # throughout the interior of the real domain
    last_derivative: str | None = None  # in the last of several arguments

    # Hints. A wrong one costs only accuracy or time.
    floats: str | None = None  # for pkgutil.resolve_name; without it balls fill in, slowly
    cost: int = 18  # of one float value, in nanoseconds
    factors: bool = False  # it factors its first argument, at a cost that grows with that
    sieves: int = 0  # it sieves for primes up to about this multiple of its argument
    ball_cost: int = 0  # of one ball, in microseconds, if that is far more than most take
    breaks: str | None = None  # zero at its kinks, poles and branch points
    steps: str | None = None  # an integer at each of its jumps
    steps_at_primes: bool = False
    wanders: bool = False  # up the plane it never settles or repeats
    saturates: bool = False  # it does all its changing where the argument is moderate

    @property
    def is_analytic(self) -> bool:
        return self.regularity is Regularity.ANALYTIC

    @property
    def is_continuous(self) -> bool:
        return self.regularity is not Regularity.UNKNOWN

    @property
    def takes_complex(self) -> bool:
        return Type.COMPLEX in self.types

    @property
    def is_holomorphic(self) -> bool:
        """In each argument that may vary, but for poles and cuts."""
        has_known_cuts = self.cuts is not None or bool(self.last_cuts)
        return has_known_cuts and self.types.get(Type.COMPLEX) is Type.COMPLEX

    @property
    def cut_place(self) -> int:
        """Of the argument that the cuts are about."""
        return self.arity - 1 if self.last_cuts else 0

    @property
    def real_cuts(self) -> tuple[Interval, ...]:
        return self.cuts or self.last_cuts

    def omitted(self, given: int) -> tuple[int, ...]:
        """The arguments that complete a call with so many."""
        is_short = given == self.arity - 1
        return (self.last_default,) if is_short and self.last_default is not None else ()

    def type_for(self, widest: Type) -> Type:
        """A function of real numbers takes a complex argument only where its value is real."""
        fitting = (result for given, result in self.types.items() if widest <= given)
        return next(fitting, self.types[Type.REAL])
