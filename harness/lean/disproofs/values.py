"""A value for each variable of a statement: the witness's, or the one that a hypothesis defines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from harness.lean.disproofs.header import with_plain_types
from harness.lean.disproofs.wording import written
from harness.lean_source.elaborator import Elaborator
from harness.lean_source.lexer import code_of
from harness.lean_source.lowering.clauses import Clause
from harness.lean_source.lowering.definitions import Definitions
from harness.lean_source.lowering.telescope import Telescope
from harness.lean_source.parser import Parser
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.table import TableNames
from harness.lean_source.terms import (
    NAT,
    PROP,
    Application,
    Constant,
    Forall,
    Numeral,
    Term,
    Variable,
    function,
    head,
    known,
    parts,
    substitute,
    variables_in,
    walk,
)

_DEFAULTS = dict.fromkeys(("Nat", "Int", "Rat", "Real", "Complex", "NNReal"), "0") | {"PNat": "1"}
_INVERSES = {"HAdd.hAdd": "HSub.hSub", "HMul.hMul": "HDiv.hDiv"}
_INVERSES |= {inverse: name for name, inverse in _INVERSES.items()}


@dataclass(frozen=True)
class Value:
    text: str
    term: Term


@dataclass
class Helpers:
    """The sequences that are defined before the disproof."""

    unused_name: Callable[[str], str]
    definitions: dict[str, str] = field(default_factory=dict)
    facts: list[Term] = field(default_factory=list)  # that determine them
    most_cases: int = 0


def read_value(text: str, kind: Term, scope: Mapping[str, Term] | None = None) -> Value:
    """One that cannot be read stays unknown to the engines, and is left to Lean."""
    source, elaborator = Source("<witness>", text), Elaborator(TableNames())
    plain = with_plain_types(text).replace(", _⟩", ", by decide +kernel⟩")
    if "![" in text:  # only Mathlib has that notation
        plain = plain.replace("]", "] i.val default)").replace("![", "(fun i => List.getD [")
    try:
        syntax = Parser(source, code_of(source), 0, len(text)).term()
        term = elaborator.checked(syntax, dict(scope or {}), kind)
        elaborator.solver.finish()
    except Unreadable:
        return Value(plain, Variable(kind, f"({plain} : {written(kind)})"))
    has_notation = ("|" in text or "⌊" in text) and "{" not in text
    return Value(written(term) if has_notation else plain, term)


class Values:
    def __init__(self, telescope: Telescope, witness: Mapping[str, str], helpers: Helpers) -> None:
        self._variables, self._witness, self._helpers = telescope.variables, witness, helpers
        self._clauses = Definitions(telescope, set()).clauses
        self._made: dict[Variable, Value] = {}

    def named(self, name: str) -> Value | None:
        return next((self._of(each) for each in self._variables if each.name == name), None)

    def _of(self, variable: Variable) -> Value:
        if variable not in self._made:
            self._made[variable] = self._make(variable)
        return self._made[variable]

    def _closed(self, term: Term) -> Term:
        used = variables_in(term).intersection(self._variables)
        return substitute(term, {each: self._of(each).term for each in used})

    def _make(self, variable: Variable) -> Value:
        kind, clause = self._closed(variable.type), self._clauses.get(variable)
        free = read_value(self._free_text(variable.name, kind), kind)
        if clause is None or (variable.name in self._witness and not clause.guards):
            return free
        if clause.is_explicit:
            term = self._closed(_by_formula(clause, free.term))
            if head(kind) == "Set" and clause.args:
                term = Constant(kind, "setOf", (clause.args[0].type, term))
            return Value(written(term), term)
        step = _solved(clause) if clause.is_implicit else clause.value
        if step is None or variable.name in self._witness:
            return free
        return self._sequence(replace(clause, value=step), kind)

    def _free_text(self, name: str, kind: Term) -> str:
        """The witness may give a function only at some points, as `f 2`."""
        if name in self._witness:
            return self._witness[name]
        arguments = list[str]()
        while isinstance(kind := known(kind), Forall):
            arguments, kind = [*arguments, f"x{len(arguments) or ''}"], kind.body
        text = _DEFAULTS.get(head(kind), "default")
        for label, value in self._witness.items():
            owner, *point = label.split()
            if owner == name and len(point) == len(arguments):
                test = " ∧ ".join(map("{} = {}".format, arguments, point))
                text = f"if {test} then {value} else {text}"
        shown = arguments if text.startswith("if") else "_" * len(arguments)
        return f"fun {' '.join(shown)} => {text}" if arguments else text

    def _sequence(self, clause: Clause, kind: Term) -> Value:
        helpers, n = self._helpers, clause.bound[0]
        name = helpers.unused_name(f"{clause.subject.name}_witness")
        itself, start = Variable(kind, name), max(map(_least, clause.guards), default=0)
        first = start + (clause.offset or 0)
        given = {getattr(each.args[0], "value", None): each.value for each in clause.first_terms}
        cases = []
        for index in (Numeral(NAT, Fraction(each)) for each in range(first)):
            result = clause.value.type
            chosen = self._witness.get(f"{clause.subject.name} {index.value}", "0")
            value = self._closed(given.get(index.value) or read_value(chosen, result).term)
            equation = (result, Application(result, itself, index), value)
            helpers.facts.append(Constant(PROP, "Eq", equation))
            cases.append(f"{index.value} => {written(value, True)}")
        shifted = Constant(NAT, "HAdd.hAdd", (NAT, NAT, n, Numeral(NAT, Fraction(start))))
        step = substitute(clause.value, {clause.subject: itself, n: shifted if start else n})
        cases.append(f"{n.name} + {first} => {written(self._closed(step), True)}")
        rule = substitute(clause.hypothesis, {clause.subject: itself})
        helpers.facts.append(self._closed(rule))
        opening = f"noncomputable def {name} : {written(kind)}"
        helpers.definitions[name] = "\n  | ".join([opening, *cases])
        helpers.most_cases = max(helpers.most_cases, first)
        return Value(name, itself)


def _by_formula(clause: Clause, free: Term) -> Term:
    body, arguments = clause.value, [each for each in clause.args if isinstance(each, Variable)]
    for argument in arguments if clause.guards else ():
        free = Application(getattr(known(free.type), "body", body.type), free, argument)
    for guard in clause.guards:
        body = Constant(body.type, "ite", (body.type, guard, body, free))
    for argument in reversed(arguments):
        body = function(argument, body)
    return body


def _solved(clause: Clause) -> Term | None:
    """The latest term of a recurrence, by undoing the operations around it."""

    def holds_latest(term: Term) -> bool:
        calls = (each for each in walk(term) if isinstance(each, Application))
        return any(known(each.argument) is clause.args[0] for each in calls)

    other, side = sorted(map(known, parts(clause.value)[-2:]), key=holds_latest)
    while inverse := _INVERSES.get(name := head(side)):
        *types, left, right = map(known, parts(side))
        if holds_latest(left):
            side, operands = left, (other, right)
        elif name in ("HAdd.hAdd", "HMul.hMul"):
            side, operands = right, (other, left)
        else:
            side, operands, inverse = right, (left, other), name
        other = Constant(side.type, inverse, (*types, *operands))
    return other if isinstance(side, Application) else None


def _least(guard: Term) -> int:
    """The first index that a guard such as `2 ≤ n`, `n > 1` or `n ≠ 0` lets through."""
    bounds = (known(each) for each in getattr(known(guard), "args", ()))
    bound = next((int(each.value) for each in bounds if isinstance(each, Numeral)), 0)
    return bound + (head(guard) in ("LT.lt", "GT.gt", "Ne"))
