"""Sums whose terms are the same in every case, from a table of running totals."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from harness.floats.approx import Approx, exact, joined, undefined_at
from harness.floats.body import CHUNK, Body
from harness.floats.primes import SIEVE_COST, prime_chunk
from harness.floats.running import Chunk, Table
from harness.floats.work import Meter, cost
from harness.language.tree import Expr, PythonCall, walk
from harness.rigorous.sieves.atoms import Atom, split
from harness.rigorous.sieves.functions import BY_FACTORS

# Chunks double from here, so that a short or costly sum pays for few terms in vain.
_FIRST_CHUNK = 64
# Of one integer, for a function of its factors: with values of one sign, and with any others.
_SIGN_COST, _FACTOR_COST = 14, 30


def has_table(body: Body) -> bool:
    """A table outlives the batch, and a project's Python may change meanwhile."""
    expr = body.binder.body
    calls_python = any(isinstance(node, PythonCall) for node in walk(expr))
    return expr.free <= {body.binder.variable} and not calls_python


def total_up_to(body: Body, origin: int, x: Approx) -> Approx:
    """The sum from the origin to x."""
    binder = body.binder
    terms = _Terms(binder.body, binder.variable, binder.over_primes, origin, body.chunk, body.spawn)
    return _table(terms).at(x, body.meter)


@dataclass(frozen=True)
class _Terms:
    body: Expr
    variable: str
    over_primes: bool
    origin: int
    longest: int
    spawn: Callable[[Mapping[str, Approx], Meter], Any] = field(compare=False)

    @property
    def sieve_cost(self) -> float:
        atoms = split(self.body, self.variable)[1].values()
        return SIEVE_COST * self.over_primes + sum(map(_atom_cost, atoms))

    def __call__(self, index: int) -> Chunk:
        if self.over_primes:
            low, high, places = prime_chunk(index)
            low, places = max(low, self.origin), places[places >= self.origin]
            high = max(high, low)
        else:
            low, high = (self.origin + _terms_before(each) for each in (index, index + 1))
            places = np.arange(low, high, dtype=float)
        body, atoms = split(self.body, self.variable)
        env = {name: _column(atom, low, high) for name, atom in atoms.items()}
        if self.over_primes:
            env = {name: column[places - low] for name, column in env.items()}
        env[self.variable] = exact(places)
        # The caller's meter must read the same whether or not the table was there already.
        meter, parts = Meter(), []
        for start in range(0, max(len(places), 1), self.longest):
            run = slice(start, start + self.longest)
            found = self.spawn({name: x[run] for name, x in env.items()}, meter).value(body)
            parts.append(replace(found, value=np.broadcast_to(found.value, places[run].shape)))
        terms = parts[0] if len(parts) == 1 else joined(parts)
        return Chunk(places, terms, high - 1, meter.spent + self.sieve_cost * (high - low))


@lru_cache(maxsize=6)
def _table(terms: _Terms) -> Table:
    each = cost(split(terms.body, terms.variable)[0]) / (24 if terms.over_primes else 1)
    return Table(terms, terms.origin - 1, terms.sieve_cost + each + 1)


def _terms_before(index: int) -> int:
    doublings = (CHUNK // _FIRST_CHUNK).bit_length()
    if index > doublings:
        return (index - doublings + 1) * CHUNK
    return _FIRST_CHUNK << index - 1 if index else 0


def _column(atom: Atom, low: int, high: int) -> Approx:
    first = int(min(max(low, atom.first), high))
    if first == low < high:
        return exact(atom.column(low, high))
    values = np.zeros(high - low)
    values[first - low :] = atom.column(first, high) if first < high else 0
    has_zeros = atom.function == "isprime"
    return undefined_at(exact(values), (np.arange(low, high) < first) & (not has_zeros))


def _atom_cost(atom: Atom) -> float:
    if atom.function in ("mobius", "liouville"):
        return _SIGN_COST * atom.slope
    return (_FACTOR_COST if atom.function in BY_FACTORS else 2 * SIEVE_COST) * atom.slope
