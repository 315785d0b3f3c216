"""The outline of a disproof: a term that follows the logic, with `?_` for what tactics must do.

Nothing here is trusted. A wrong answer from the engines only makes a proof that Lean rejects.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from harness.language.verdicts import Verdict
from harness.lean.disproofs.values import Helpers, Value, Values, read_value
from harness.lean.disproofs.wording import atom, written
from harness.lean_source.lexer import NAME
from harness.lean_source.lowering.telescope import Telescope
from harness.lean_source.table import row
from harness.lean_source.terms import (
    PROP,
    Application,
    Binding,
    Constant,
    Forall,
    Function,
    Term,
    Variable,
    forall,
    forall_each,
    head,
    is_proposition,
    known,
    substitute,
    variables_in,
    walk,
)
from harness.search.lean.findings import Finding

Ask = Callable[[Term], Finding]
HOLE = "?_"
_MOST_STEPS = 500
_FALSE = Constant(PROP, "False")
# Their rows in the table are Lean's own definitions, binder for binder.
_TRANSPARENT = """Function.Injective Function.Surjective Function.Bijective Function.Involutive
Function.Periodic Monotone Antitone StrictMono StrictAnti IsLeast IsGreatest IsLUB IsGLB upperBounds
lowerBounds BddAbove BddBelow ExistsUnique""".split()


class Outline:
    def __init__(self, ask: Ask, helpers: Helpers) -> None:
        self._ask, self._helpers, self._steps = ask, helpers, 0
        self._local: list[Variable] = []  # the variables and hypotheses that the proof has bound

    def disproof(self, term: Term, witness: Mapping[str, str] | None = None) -> str:
        is_leaf = self._step(term)
        match term := _opened(term):
            case Forall():
                return self._counterexample(term, witness)
            case Constant(name="Eq", args=(kind, *sides)) if isinstance(
                kind := known(kind), Forall
            ):
                x = Variable(kind.variable.type, "point")
                applied = (Application(kind.body, side, x) for side in sides)
                everywhere = forall(x, Constant(PROP, "Eq", (kind.body, *applied)))
                return f"mt congrFun {atom(self.disproof(everywhere))}"
            case _ if is_leaf:
                return HOLE
            case Constant(name="Not", args=(inner,)):
                return f"not_not_intro {atom(self.proof(inner))}"
            case Constant(name="Or", args=sides):
                return f"not_or_intro {' '.join(atom(self.disproof(x)) for x in sides)}"
            case Constant(name="And"):
                sides = _conjuncts(term)
                if false := next((x for x in sides if self._truth(x) is False), None):
                    pattern = ", ".join("h" if x is false else "_" for x in sides)
                    return f"fun ⟨{pattern}⟩ => absurd @h {atom(self.disproof(false))}"
            case Constant(name="Iff", args=(left, right)):
                if (holds := self._truth(left)) is not None:
                    way, true, false = ("mp", left, right) if holds else ("mpr", right, left)
                    parts = atom(self.proof(true)), atom(self.disproof(false))
                    return "fun h => absurd (@Iff.{} _ _ h {}) {}".format(way, *parts)
            case Constant(name="Exists", args=(_, Function() as test)) if not _is_leaf(test.body):
                name, rest = self._under(test, self.disproof)
                if rest != HOLE:
                    return f"fun ⟨{name}, h⟩ => absurd @h {atom(rest)}"
        return HOLE

    def proof(self, term: Term) -> str:
        if self._step(term):
            return HOLE
        match term := _opened(term):
            case Forall(variable=premise) if is_proposition(premise.type) and (
                self._truth(premise.type) is False
            ):
                return f"fun h => absurd @h {atom(self.disproof(premise.type))}"
            case Forall() if not _is_leaf(term.body):
                name, rest = self._under(term, self.proof)
                return HOLE if rest == HOLE else f"@fun {name} => {rest}"
            case Constant(name="Not", args=(inner,)):
                return self.disproof(inner)
            case Constant(name="And"):
                return f"⟨{', '.join(map(self.proof, _conjuncts(term)))}⟩"
            case Constant(name="Or", args=sides):
                for way, side in zip(("Or.inl", "Or.inr"), sides, strict=True):
                    if self._truth(side):
                        return f"{way} {atom(self.proof(side))}"
            case Constant(name="Iff", args=sides) if (holds := self._truth(sides[0])) is not None:
                parts = (atom(self.proof(x) if holds else self.disproof(x)) for x in sides)
                return f"iff_of_{str(holds).lower()} {' '.join(parts)}"
            case Constant(name="Exists"):
                return self._example(term)
        return HOLE

    def _step(self, term: Term) -> bool:
        """Whether the rest is left to tactics."""
        self._steps += 1
        return self._steps > _MOST_STEPS or _is_leaf(term)

    def _counterexample(self, term: Term, witness: Mapping[str, str] | None) -> str:
        values, arguments = self._values(term, witness), list[str]()
        while isinstance(binding := _opened(term), Forall):
            variable = binding.variable
            if variable.mode == "[":
                is_fact = head(variable.type) in ("Fact", "NeZero")
                arguments.append(f"⟨{HOLE}⟩" if is_fact else "_")
            elif is_proposition(variable.type):
                arguments.append(atom(self.proof(variable.type)))
            elif value := self._chosen(binding, values, lambda body: self._truth(body) is False):
                # As a term, a function may leave the types of its numerals as further goals.
                is_function = value.text.startswith("fun ")
                arguments.append(atom(f"by exact {value.text}" if is_function else value.text))
                term = substitute(binding.body, {variable: value.term})
                continue
            elif arguments:
                break
            else:
                return HOLE
            term = binding.body
        return f"fun h => absurd (@h {' '.join(arguments)}) {atom(self.disproof(term))}"

    def _example(self, term: Term) -> str:
        values, parts = self._values(forall(Variable(term, "_"), _FALSE), None), list[str]()
        while isinstance(test := _predicate(term), Function):
            if not (value := self._chosen(test, values, self._truth)):
                return f"⟨{', '.join(parts)}, {HOLE}⟩" if parts else HOLE
            parts.append(value.text)
            term = substitute(test.body, {test.variable: value.term})
        return f"⟨{', '.join(parts)}, {self.proof(term)}⟩"

    def _values(self, term: Term, witness: Mapping[str, str] | None) -> Values | None:
        """At which it fails. No fixed values will do if it is about a variable of the proof."""
        telescope = Telescope.of(term)
        if witness is None and not self._is_open(term):
            witness = self._finding(term).witness if telescope.variables else {}
        return None if witness is None else Values(telescope, witness, self._helpers)

    def _chosen(
        self, binding: Binding, values: Values | None, fits: Callable[[Term], bool | None]
    ) -> Value | None:
        variable = binding.variable
        if values:
            return values.named(variable.name)
        tried = self._guesses(variable.type)
        return next((x for x in tried if fits(substitute(binding.body, {variable: x.term}))), None)

    def _guesses(self, kind: Term) -> Iterator[Value]:
        if head(kind) not in ("Nat", "Int", "Rat", "Real"):
            return
        scope = {x.name: x for x in reversed(self._local) if head(x.type) == head(kind)}
        forms = ("{}", "{} + 1", "{} - 1", "{} / 2", "-{}")
        for text in (*(form.format(name) for name in scope for form in forms), "0", "1"):
            if not (text[0] == "-" and head(kind) == "Nat"):
                yield read_value(text, kind, scope)

    def _under(self, binding: Binding, build: Callable[[Term], str]) -> tuple[str, str]:
        self._local.append(binding.variable)
        try:
            name = "_" if is_proposition(binding.variable.type) else binding.variable.name
            return name, build(binding.body)
        finally:
            self._local.pop()

    def _is_open(self, term: Term) -> bool:
        return not variables_in(term).isdisjoint(self._local)

    def _truth(self, term: Term) -> bool | None:
        """For every value of the proof's variables."""
        for answer, question in ((True, term), (False, Constant(PROP, "Not", (term,)))):
            verdict = self._finding(question).verdict
            if verdict.is_green or verdict is Verdict.VACUOUS:
                return answer
            if verdict is Verdict.REFUTED and not self._is_open(term):
                return not answer
        return None

    def _finding(self, term: Term) -> Finding:
        facts = [Variable(each, "_") for each in self._helpers.facts]
        local = self._local if self._is_open(term) else []
        term = forall_each([*facts, *local], term)
        bound = {each.variable for each in walk(term) if isinstance(each, Binding)}
        return self._ask(forall_each(sorted(variables_in(term) - bound, key=written), term))


def with_distinct_names(term: Term) -> tuple[Term, bool]:
    """A copy in which no name is bound twice, and whether a witness still names its variables."""
    term, seen = substitute(term, {}), Counter[str](["h"])
    own = Telescope.of(term).variables
    names = [each.name for each in own]
    bound = [each.variable for each in walk(term) if isinstance(each, Binding)]
    for variable in dict.fromkeys([*(each for each in own if each in bound), *bound]):
        stem = variable.name if re.fullmatch(NAME, variable.name) else "x"
        if not is_proposition(variable.type):
            variable.name = stem + f"_{seen[stem]}" * (seen[stem] > 0 or stem == "_")
            seen[stem] += 1
    return term, len(set(names)) == len(names) and names == [each.name for each in own]


def _opened(term: Term) -> Term:
    """With its logic in view, as far as Lean sees the same by unfolding."""
    match term := known(term):
        case Constant(name="Membership.mem", args=(*_, collection, member), definition=None):
            if isinstance(builder := _opened(collection), Constant) and builder.name == "setOf":
                return _opened(Application(PROP, builder.args[-1], member))
        case Constant(name=name, definition=used) if used or name in _TRANSPARENT:
            used = used or row(name)
            if used.body and not used.is_recursive:
                values = dict(zip(used.parameters, term.args, strict=True))
                return _opened(substitute(used.body, values))
        case Application() if isinstance(inner := _opened(term.function), Function):
            return _opened(substitute(inner.body, {inner.variable: term.argument}))
    return term


def _predicate(term: Term) -> Term | None:
    match _opened(term):
        case Constant(name="Exists", args=(_, test)):
            return known(test)
    return None


def _conjuncts(term: Term) -> list[Term]:
    """As an anonymous constructor takes them."""
    match known(term):
        case Constant(name="And", args=(left, right)):
            return [left, *_conjuncts(right)]
        case Constant(name="True", text=text) if text != "True":  # it ends a structure's fields
            return []
    return [term]


def _is_leaf(term: Term) -> bool:
    """It has no quantifier, and no logic that a definition hides."""
    match opened := _opened(term):
        case Forall(variable=premise) if is_proposition(premise.type):
            parts: Sequence[Term] = (premise.type, opened.body)
        case Constant(name="And" | "Or" | "Not" | "Iff", args=parts):
            pass
        case Constant(name="Eq", args=(kind, *_)):
            return not isinstance(known(kind), Forall)
        case _:
            return not isinstance(opened, Forall) and head(opened) != "Exists"
    return opened is known(term) and all(map(_is_leaf, parts))
