"""A formula that the user gives for a Lean definition, in place of its body."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from harness.errors import ClaimError
from harness.language import tree
from harness.language.elaboration import typed
from harness.language.expansion import expand
from harness.language.syntax import normal_name
from harness.language.types import Sort, Type
from harness.lean_source.declarations import Declaration
from harness.lean_source.lowering.values import NUMBERS
from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.terms import Definition, Formula, forall_each, head, show

_TRUTHS = ("Prop", "Bool")
# Their values have no bound that a formula could overstep, but for a sign.
_RESULTS = {name: max(NUMBERS[name], Type.INTEGER) for name in NUMBERS.keys() - {"Fin", "ZMod"}}
_BOUNDS: dict[str, tree.Comparison] = {"Nat": ">=", "NNReal": ">=", "PNat": ">"}
_FORM = "Write its name, parameters and type as in Lean: 'li (x : ℝ) : ℝ'."


@dataclass
class Meaning:
    declaration: Declaration  # with no body
    read: Callable[[tuple[str, ...]], tree.Definition]  # the formula, given the parameters' names
    is_foreign: bool  # it is not declared in the repository

    def definition(self) -> Definition:
        if isinstance(found := self._definition, ClaimError):
            raise Unreadable(f"the meaning of `{self.declaration.name}` is not valid")
        return found

    def require_valid(self, declared: Sequence[Declaration]) -> None:
        """Raises ClaimError, also if the repository declares it with another type."""
        if isinstance(found := self._definition, ClaimError):
            raise found
        if len(declared) > 1:
            places = " and at ".join(str(each.location) for each in declared[:2])
            raise ClaimError(f"`{found.name}` is declared at {places}", "Rename one of them.")
        for each in declared:
            if each.command.keyword in ("theorem", "lemma"):
                raise ClaimError(f"`{found.name}` is a theorem, at {each.location}")
            with suppress(Unreadable):
                own = each.as_written() if each.is_read else each.parsed()
                is_whole = each.is_read or not each.scope.variables
                if is_whole and _shown_type(own) != _shown_type(found):
                    raise ClaimError(f"`{found.name}` has another type at {each.location}", _FORM)

    @cached_property
    def _definition(self) -> Definition | ClaimError:
        try:
            return self._with_formula(self.declaration.parsed())
        except Unreadable as error:
            return ClaimError(error.cause, _FORM)
        except ClaimError as error:
            return error

    def _with_formula(self, signature: Definition) -> Definition:
        result = head(signature.result)
        numbers = (x for x in signature.parameters if head(x.type) in NUMBERS)
        kinds = {normal_name(x.name): NUMBERS[head(x.type)] for x in numbers}
        is_numeric = len(kinds) == len(signature.parameters)
        if signature.body or not (is_numeric and (result in _RESULTS or result in _TRUTHS)):
            raise ClaimError("a meaning takes named numbers to a number or a proposition", _FORM)
        formula = self.read(tuple(kinds))
        use = tree.Use(formula, tuple(map(tree.Name, kinds)))
        variables = {name: tree.Name(name, kind) for name, kind in kinds.items()}
        value = typed(expand(use), variables)
        if formula.is_predicate != (result in _TRUTHS) or value.sort is not Sort.NUMBER:
            raise ClaimError(
                f"the formula is not {'a condition' if result in _TRUTHS else 'a number'}"
            )
        if value.type > _RESULTS.get(result, Type.COMPLEX):
            remedy = "Say which value is meant, with floor(...) or re(...)."
            raise ClaimError(f"the formula may have values outside `{result}`", remedy)
        template: tree.Node = expand(
            tree.Compare("==", use, tree.number(1)) if formula.is_predicate else use
        )
        if result in _BOUNDS and not (result == "Nat" and value.type is Type.NATURAL):
            is_within = tree.Compare(_BOUNDS[result], use, tree.number(0))
            template = expand(
                tree.Choice(is_within, tree.call("abs", use), tree.call("outside", use))
            )
        parameters = tuple(
            replace(x, name=y) for x, y in zip(signature.parameters, kinds, strict=True)
        )
        body = Formula(signature.result, "", parameters, template)
        return replace(signature, parameters=parameters, body=body)


def declared_by(signature: str, meanings: Mapping[str, Meaning]) -> Declaration:
    """Raises ClaimError unless it is the header of one definition."""
    text = signature.strip().removeprefix("noncomputable ").removeprefix("def ")
    module = Project(lambda _: None, meanings).module(
        Source("", f"def {text}\n", auto_implicit=False)
    )
    if len(module.commands) != 1 or not module.declared[0].is_named:
        raise ClaimError(f"'{signature}' is not the header of a definition", _FORM)
    return module.declared[0]


def _shown_type(definition: Definition) -> str:
    return show(forall_each(definition.parameters, definition.result))
