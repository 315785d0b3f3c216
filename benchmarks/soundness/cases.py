"""A generated claim, and what the oracle says of it at one point."""

import ast
import re
from dataclasses import dataclass, field
from enum import Enum, auto

from benchmarks.soundness.arithmetic import Residue, Undefined, Unknown, floor, need, order, plain
from benchmarks.soundness.oracle import Oracle, parsed

Point = dict[str, str]


class Truth(Enum):
    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    EXCLUDED = auto()
    UNKNOWN = auto()


class _Outside(Exception):
    """A value is not in its domain."""


@dataclass
class Case:
    claim: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    assume: list[str] = field(default_factory=list)
    let: dict[str, str] = field(default_factory=dict)
    define: dict[str, str] = field(default_factory=dict)
    points: list[Point] = field(default_factory=lambda: [{}])
    is_complete: bool = False  # no other point meets the hypotheses
    is_bounded: bool = False  # see Oracle
    # What the construction shows, beyond the reach of the oracle.
    is_true: bool | None = None
    is_satisfiable: bool = False

    @property
    def parts(self):
        return self.claim, self.variables, self.assume, self.let, self.define

    def oracle(self, point: Point) -> Oracle:
        oracle = Oracle({}, self.let, self.define, self.is_bounded)
        for name, domain in self.variables.items():
            oracle.values[name] = _member(point[name], domain, oracle)
        return oracle

    def truth(self, point: Point) -> Truth:
        premises, claim = [*self.assume], parsed(self.claim)
        while isinstance(claim, ast.Call) and claim.func.id == "implies":
            premises.append(ast.unparse(claim.args[0]))
            claim = claim.args[1]
        try:
            oracle = self.oracle(point)
            need(all(map(oracle, premises)), _Outside)
            return Truth.HOLDS if oracle(self.claim) else Truth.FAILS
        except _Outside:
            return Truth.EXCLUDED
        except Undefined:
            return Truth.UNDEFINED
        except Unknown:
            return Truth.UNKNOWN


def _member(text: str, domain: str, oracle: Oracle):
    if " -> " in (domain := domain.replace("sequence of", "int [0, inf) ->")):
        return _function(text, domain, oracle)
    value = oracle(text)
    if not (found := re.fullmatch(r"(set|vector)(?:\((.*?)\))? of (.*)", domain)):
        return _number(value, domain, oracle)
    kind, length, entries = found.groups()
    need(not length or len(value) == plain(oracle(length)), _Outside)
    return (frozenset if kind == "set" else list)(_number(x, entries, oracle) for x in value)


def _function(text: str, domain: str, oracle: Oracle):
    *parameters, body = text.split(" -> ")
    *sources, target = domain.split(" -> ")

    def call(*args):
        for arg, source in zip(args, sources, strict=True):
            _number(arg, source, oracle, Undefined)
        try:
            return _number(oracle(body, **dict(zip(parameters, args, strict=True))), target, oracle)
        except Undefined:
            raise _Outside from None

    return call


def _number(x, domain: str, oracle: Oracle, failure=_Outside):
    if domain.startswith("mod "):
        modulus = int(oracle(domain[4:]))
        need(floor(x) == x and 0 <= x < modulus, failure)
        return Residue(int(x), modulus)
    need(not domain.startswith("int") or floor(x) == x, failure)
    need(not (domain.startswith("rational") and isinstance(x, float)), Unknown)
    if found := re.search(r"([\[(])(.*), (.*)([\])])", domain):
        opening, low, high, closing = found.groups()
        need(low == "-inf" or order(x, oracle(low)) >= (opening == "("), failure)
        need(high == "inf" or order(oracle(high), x) >= (closing == ")"), failure)
    return x
