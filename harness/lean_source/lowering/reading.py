"""From a Lean statement to the claim that is checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.expansion import within_limits
from harness.language.tree import Binder, Call, Compare, Condition, Expr, Logic, conjuncts, number
from harness.lean_source.classes import INSTANCES
from harness.lean_source.lowering.context import Context, Convention
from harness.lean_source.lowering.definitions import Definitions, defined_value
from harness.lean_source.lowering.evaluation import Evaluator
from harness.lean_source.lowering.telescope import Telescope
from harness.lean_source.lowering.values import NUMBERS, TRUE, Kind, Value, truth
from harness.lean_source.lowering.variables import Variables
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.lean_source.terms import (
    TYPE,
    Constant,
    Term,
    Variable,
    head,
    known,
    variables_in,
)

# A variable type is tried at the first of these that has its instances.
_OUR_TYPES = ("Real", "Int", "Nat", "Rat", "Complex")
_BARE_SIZE = 3  # of one with none


@dataclass(frozen=True)
class Reading:
    claim: Claim
    labels: dict[str, tuple[str, Kind]]  # what each variable of the claim is in Lean, and its type
    composites: dict[str, tuple[Kind, list[str]]]  # a pair or a short set, by its parts' labels
    defined: dict[str, Expr]  # the numbers that a hypothesis gives in terms of the variables
    types: dict[str, str]  # the type that stands for each variable one
    texts: list[tuple[Condition, Constant]]  # each condition, and what was written
    conventions: dict[str, Convention]
    limits: list[Binder]  # that may not exist
    is_instance: bool  # one case of the statement: it may fail, but proves nothing
    concludes_false: bool
    unread_hypothesis: Unreadable | None  # then nothing is refutable
    unread_conclusion: Unreadable | None  # then nothing is provable


def lowered(
    statement: Statement,
    ordinary: frozenset[str] = frozenset(),
    absent: frozenset[Binder] = frozenset(),
) -> Reading:
    """Raises Unreadable. At the texts in `ordinary`, Lean's conventions are left aside.

    If a hypothesis cannot serve as a definition after all, it is read again as a hypothesis.
    """
    telescope, refused = Telescope.of(statement.term), set[Variable]()
    try:
        while True:
            context = Context(ordinary, absent, statement.is_real)
            reader = _Reader(telescope, Definitions(telescope, refused), context)
            try:
                reading = reader.read()
                is_whole = not (reading.unread_hypothesis or reading.unread_conclusion)
                if is_whole or not reader.doubtful:
                    return with_examples(reading, statement.examples)
            except Unreadable:
                if not reader.doubtful:
                    raise
            refused |= reader.doubtful
    except ClaimError as error:
        raise Unreadable(error.cause) from None
    except RecursionError:
        raise Unreadable("its definitions nest too deeply") from None


def with_examples(reading: Reading, examples: Sequence[Mapping[str, Expr]]) -> Reading:
    """Raises ClaimError if one leaves out a variable of the claim."""
    if not examples:
        return reading
    labels = {name: reading.labels[name][0] for name in reading.claim.variables}
    for example in examples:
        if not example.keys() >= set(labels.values()):
            raise ClaimError(f"an example needs a value for each of {', '.join(labels.values())}")
    points = ({name: each[label] for name, label in labels.items()} for each in examples)
    return replace(reading, claim=replace(reading.claim, examples=tuple(points)).expanded())


class _Reader:
    def __init__(self, telescope: Telescope, definitions: Definitions, context: Context) -> None:
        self.telescope, self.definitions, self._context = telescope, definitions, context
        self.doubtful: set[Variable] = set()  # their definitions may be at fault
        self._evaluator = Evaluator(self._context, self._value)
        self._variables = Variables(self._context)
        self._context.fresh = cache(self._variables.fresh)
        self._values: dict[Variable, Value] = {}

    def _value(self, variable: Variable) -> Value:
        if variable not in self._values:
            context = self._context
            local = context.facts is not context.outermost and context.facts
            context.facts = context.outermost
            try:
                with context.changed(place=""):
                    self._values[variable] = self._made(variable)
            finally:
                context.facts = local or context.outermost
        return self._values[variable]

    def _made(self, variable: Variable) -> Value:
        if variable not in self.telescope.variables:
            return None  # a proof
        if known(variable.type) is TYPE:
            return self._type_for(variable)
        if not (clause := self.definitions.clauses.get(variable)):
            return self._variables.fresh(variable.name, self._evaluator.value(variable.type, {}))
        if not clause.is_explicit:
            self.doubtful.add(variable)
        try:
            return defined_value(clause, self._evaluator, self._variables)
        except Unreadable:
            self.doubtful.add(variable)
            raise

    def _type_for(self, variable: Variable) -> Kind:
        self._context.is_instance = True
        needed = [
            INSTANCES[each.name]
            for each in self.telescope.hypotheses
            if isinstance(each, Constant)
            and each.name in INSTANCES
            and variable in variables_in(each)
        ]
        if not needed:
            return Kind("Fin", (number(_BARE_SIZE),))
        return Kind(next((x for x in _OUR_TYPES if all(x in types for types in needed)), "Real"))

    def _conditions(self, terms: list[Term], unread: list[Unreadable]) -> Iterator[Condition]:
        for term in terms:
            try:
                yield within_limits(self._evaluator.value(term, {}))
            except Unreadable as error:
                unread.append(error)

    def read(self) -> Reading:
        telescope, variables, context = self.telescope, self._variables, self._context
        for variable in telescope.variables:
            is_number = head(variable.type) in NUMBERS.keys() - {"Fin", "ZMod"}
            if is_number and variable not in self.definitions.clauses:
                self._value(variable)
        hypotheses = [each for each in telescope.hypotheses if each not in self.definitions.used]
        # Those about one variable go first, since they may show that a denominator is not 0.
        hypotheses.sort(key=lambda each: min(len(variables_in(each)), 2) + (not _is_bound(each)))
        unread_hypotheses: list[Unreadable] = []
        for hypothesis in self._conditions(hypotheses, unread_hypotheses):
            variables.assume(hypothesis)
        unread_conclusions: list[Unreadable] = []
        relations = list(self._conditions(telescope.conclusions, unread_conclusions))
        if context.doubt and all(map(_can_only_hold, relations)):
            raise context.doubt
        if not relations:
            raise unread_conclusions[0]
        for variable in telescope.variables:
            try:
                self._value(variable)
            except Unreadable as error:
                unread_hypotheses.append(error)
        leaves = (leaf for each in relations for leaf in conjuncts(each))
        left = [TRUE if context.facts.is_given(leaf) else leaf for leaf in leaves]
        left = [leaf for leaf in left if not truth(leaf)] or left[:1]
        placed = variables.at_literals(left)
        values = {each.name: value for each, value in self._values.items()}
        defined = (each.name for each in self.definitions.clauses)
        claim = Claim(variables.domains, tuple(variables.assumptions), tuple(left))
        return Reading(
            claim.map(placed).expanded(),
            variables.labels,
            variables.composites,
            {name: placed(values[name]) for name in defined if isinstance(values.get(name), Expr)},
            {name: value.name for name, value in values.items() if isinstance(value, Kind)},
            [(placed(condition), text) for condition, text in self._evaluator.texts],
            context.conventions,
            context.limits,
            context.is_instance,
            list(map(head, telescope.conclusions)) == ["False"],
            next(iter(unread_hypotheses), None),
            next(iter(unread_conclusions), context.doubt),
        )


def _can_only_hold(condition: Condition) -> bool:
    """Like `∃ f, p f`, which one `f` can show to be true and none to be false."""
    match condition:
        case Logic("or", (*_, Compare(_, Call("unknown")))):
            return True
    return False


def _is_bound(term: Term) -> bool:
    """It has a variable or a numeral for each of its arguments that is no type."""
    args = [known(arg) for arg in getattr(term, "args", ()) if arg.type is not TYPE]
    return bool(args) and not any(isinstance(arg, Constant) and arg.args for arg in args)
