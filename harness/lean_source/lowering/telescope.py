"""A statement as its variables, its hypotheses and its conclusion."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.lean_source.lowering.values import NUMBERS
from harness.lean_source.solver import Solver
from harness.lean_source.terms import (
    PROP,
    Application,
    Constant,
    Definition,
    Forall,
    Formula,
    Function,
    Term,
    Variable,
    head,
    is_proposition,
    known,
    parts,
    substitute,
)

# Definitions that each use the last one twice are left folded.
_MOST_UNFOLDED = 200
_TRUE = Constant(PROP, "True")


@dataclass
class Telescope:
    variables: list[Variable] = field(default_factory=list)
    hypotheses: list[Term] = field(default_factory=list)
    conclusions: list[Term] = field(default_factory=list)
    _unfolded: int = 0

    @classmethod
    def of(cls, term: Term) -> "Telescope":
        found = cls()
        while isinstance(term := found._opened(term), Forall):
            if found._is_given(term) or _goes_through_list(term):
                break
            found._add(term.variable)
            term = term.body
        found.conclusions = [_TRUE if found._is_given(x) else x for x in found._conjuncts(term)]
        return found

    def _is_given(self, term: Term) -> bool:
        """Comparisons are recognised later, in any spelling."""
        alike = [each for each in self.hypotheses if isinstance(each, Forall)]
        return isinstance(term, Forall) and any(Solver().are_equal(term, each) for each in alike)

    def _add(self, variable: Variable) -> None:
        if not is_proposition(variable.type):
            self.variables.append(variable)
            return
        self._assume(variable.type)

    def _assume(self, hypothesis: Term) -> None:
        """What is said to exist becomes a variable."""
        for part in self._conjuncts(hypothesis):
            match part:
                case Constant(name="Exists", args=(_, test), definition=None) if isinstance(
                    test := substitute(test, {}), Function
                ):
                    self._add(test.variable)
                    self._assume(test.body)
                case _:
                    self.hypotheses.append(part)

    def _conjuncts(self, term: Term) -> Iterator[Term]:
        match term := self._opened(term):
            case Constant(name="And" | "Fact", definition=None):
                for part in term.args:
                    yield from self._conjuncts(part)
            case _:
                yield term

    def _opened(self, term: Term) -> Term:
        """With the project's definition or the `let` at its head written out."""
        while self._unfolded < _MOST_UNFOLDED:
            match term := known(term):
                case Constant(definition=used) if used and used.body and _may_unfold(used):
                    term = substitute(used.body, dict(zip(used.parameters, term.args, strict=True)))
                case Application() if isinstance(inner := self._opened(term.function), Function):
                    term = substitute(inner.body, {inner.variable: term.argument})
                case _:
                    break
            self._unfolded += 1
        return known(term)


def _may_unfold(definition: Definition) -> bool:
    return not (definition.is_recursive or isinstance(definition.body, Formula))


def _goes_through_list(term: Forall) -> bool:
    """In `∀ p ∈ s` over a finite `s`, a drawn pair or set would hardly ever be a member."""
    rest = known(term.body)
    premise = known(rest.variable.type) if isinstance(rest, Forall) else rest
    if head(premise) != "Membership.mem" or head(term.variable.type) in NUMBERS:
        return False
    _, collection, *_, member = parts(premise)
    return head(collection) in ("Finset", "List") and known(member) is term.variable
