"""The value of an elaborated term."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from harness.language import tree
from harness.language.elaboration import typed
from harness.language.expansion import within_limits
from harness.language.parser import Scope
from harness.language.tree import Compare, Condition, Expr, negate, number
from harness.language.types import Type
from harness.lean_source import terms
from harness.lean_source.classes import INSTANCES, lacking
from harness.lean_source.lowering import collections
from harness.lean_source.lowering.arithmetic import computed, into
from harness.lean_source.lowering.builtins import BUILTINS
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.recursion import Calling, recursive
from harness.lean_source.lowering.values import (
    NUMBERS,
    ONE,
    TRUE,
    Closure,
    Collection,
    Gathering,
    Kind,
    Value,
    conjunction,
    disjunction,
    implication,
    parameter_of,
    truth,
)
from harness.lean_source.source import Unreadable
from harness.lean_source.table import row, table
from harness.lean_source.terms import Constant, Definition, Term, Variable, head, known

Env = Mapping[Variable, Value]
_ROW = Variable(terms.TYPE, "within a row")  # in the environment of a row's body


class Evaluator:
    """`outer` gives the values of the variables that no environment has."""

    def __init__(self, context: Context, outer: Callable[[Variable], Value]) -> None:
        self.context, self._outer = context, outer
        self.texts: list[tuple[Condition, Constant]] = []  # each condition, and what was written
        self._rules: dict[tuple[Definition, tuple[Value, ...]], Calling] = {}
        self._entered: set[Definition] = set()

    def value(self, term: Term, env: Env) -> Value:
        self.context.spend()
        match term := known(term):
            case Variable():
                return env[term] if term in env else self._outer(term)
            case terms.Numeral():
                is_plain = head(term.type) in ("Real", "Nat", "Int")
                kind = Kind("Real") if is_plain else self.value(term.type, env)
                return into(self.context, kind, number(term.value))
            case Constant():
                if _ROW in env or not term.text:
                    return self._constant(term, env)
                with self.context.changed(place=term.text):
                    return self._noted(term, self._constant(term, env))
            case terms.Application():
                return self.value(term.function, env)(self.argument(term.argument, env))
            case terms.Function(variable=variable, body=body):
                return Closure(lambda x: self.value(body, {**env, variable: x}), variable.name)
            case terms.Forall() if terms.is_proposition(term):
                return self._quantified("ForAll", term, env)
            case terms.Forall() if term.variable not in terms.variables_in(term.body):
                return Kind("→", tuple(self.value(part, env) for part in terms.parts(term)))
            case terms.Formula():
                return self._formula(term, env)
            case terms.Unread():
                raise term.error
        raise Unreadable("a type cannot be inferred, or depends on a value")

    def argument(self, term: Term, env: Env) -> Value:
        return None if terms.is_proposition(term.type) else self.value(term, env)

    def _noted(self, term: Constant, value: Value) -> Value:
        if isinstance(value, Condition):
            self.texts.append((value, term))
        if term.name == "HPow.hPow":
            conventions, text = self.context.conventions, getattr(known(term.args[-1]), "text", "")
            if text in conventions:
                conventions[text] = replace(conventions[text], is_exponent=True)
        return value

    def _constant(self, term: Constant, env: Env) -> Value:
        context, name = self.context, term.name
        if term.definition:
            args = [self.argument(arg, env) for arg in term.args]
            try:
                if term.definition.is_recursive:
                    return self._recursive(term.definition, args)
                value = self._unfolded(term.definition, args, {})
                return within_limits(value) if isinstance(value, tree.Node) else value
            except Unreadable as error:
                raise error.inside(name) from None
        if name in _LAZY:
            return _LAZY[name](self, env, *term.args)
        args = [self.argument(arg, env) for arg in term.args]
        _require_instances(name, args)
        if name in BUILTINS:
            return BUILTINS[name](context, *(arg for arg in args if arg is not None))
        if term.type is terms.TYPE and row(name).body is None:
            return Kind(name, tuple(args))
        if name in INSTANCES:
            _require_instance(name, args[0])
            context.is_instance = True
            return TRUE
        return self._unfolded(row(name), args, {_ROW: None})

    def _unfolded(self, definition: Definition, args: Sequence[Value], env: Env) -> Value:
        if definition.body is None:
            raise Unreadable(f"`{definition.name}` is not read")
        return self.value(
            definition.body, {**env, **dict(zip(definition.parameters, args, strict=True))}
        )

    def _and(self, env: Env, left: Term, right: Term) -> Condition:
        if truth(first := self.value(left, env)) is False:
            return first  # type: ignore[no-any-return]
        return conjunction(first, self.context.where(first, lambda: self.value(right, env)))

    def _or(self, env: Env, left: Term, right: Term) -> Condition:
        first = self.value(left, env)
        return disjunction(first, self.context.where(negate(first), lambda: self.value(right, env)))

    def _ite(self, env: Env, _: Term, test: Term, then: Term, otherwise: Term) -> Value:
        branches = (lambda: self.value(then, env)), (lambda: self.value(otherwise, env))
        return self.context.branch(self.value(test, env), *branches)

    def _convention(
        self, env: Env, _: Term, test: Term, usual: Term, junk: Term, why: Any
    ) -> Value:
        branches = (lambda: self.value(usual, env)), (lambda: self.value(junk, env))
        return self.context.convention(self.value(test, env), *branches, known(why).text)  # type: ignore[attr-defined]

    def _exists(self, env: Env, kind: Term, test: Term) -> Value:
        if isinstance(test := known(test), terms.Function):
            return self._quantified("Exists", test, env)
        predicate = self.value(test, env)
        members = collections.everything(self.context, self.value(kind, env))
        return members.through("Exists", predicate, parameter_of(predicate))

    def _quantified(self, how: Gathering, term: terms.Binding, env: Env) -> Value:
        context, variable = self.context, term.variable
        if terms.is_proposition(variable.type):
            premise = self.value(variable.type, env)
            rest = context.where(premise, lambda: self.value(term.body, {**env, variable: None}))
            return (implication if how == "ForAll" else conjunction)(premise, rest)
        kind, (over, body, proofs) = self.value(variable.type, env), _membership(how, term)
        members = collections.everything(context, kind)
        members = collections.as_set(context, kind, self.value(over, env)) if over else members
        inside = {**env, **dict.fromkeys(proofs)}
        return members.through(
            how, lambda x: self.value(body, {**inside, variable: x}), variable.name
        )

    def _formula(self, term: terms.Formula, env: Env) -> Value:
        kind = self.value(term.type, env)
        names = tuple(variable.name for variable in term.args)
        template: Any = term.template or _template(term.text, names, kind.name in ("Prop", "Bool"))
        values = {x.name: self._written(x, env) for x in term.args if x.name in template.free}
        found = self._supplied(template, values) if term.template else _filled(template, values)
        is_collection = isinstance(found, Expr) and kind.name in ("List", "Finset")
        return collections.of_expr(self.context, found) if is_collection else found

    def _supplied(self, template: Any, values: Mapping[str, Expr]) -> Any:
        found = typed(tree.substitute(template, values), {})
        if self.context.is_real or not isinstance(found, Expr):
            return found
        # Near a complex number, `log` and its kin would take a value where the formula has none.
        usual = typed(template, {})
        may_branch = usual.type is not Type.COMPLEX and typed(template, {}, in_plane=True) != usual
        return tree.call("max", found, found) if may_branch else found

    def _written(self, variable: Variable, env: Env) -> Expr:
        value, kind = env[variable], self.value(variable.type, env)
        if isinstance(value, Collection):
            return collections.listed(value, is_set=kind.name != "List")
        if not isinstance(value, Expr):
            raise Unreadable(f"`{self.context.place}` is read only for numbers")
        return tree.as_complex(value) if kind.name == "Complex" else value

    def _recursive(self, definition: Definition, args: list[Value]) -> Value:
        """Lean has shown that it ends. Arguments that are not numbers must stay as they are."""
        env = dict(zip(definition.parameters, args, strict=True))
        kinds, kind = list[Kind](), self.value(definition.result, env)
        while kind.name == "→":
            kinds, kind = [*kinds, kind.args[0]], kind.args[1]
        is_predicate = kind.name in ("Prop", "Bool")
        moving = [x for x in definition.parameters if isinstance(env[x], Expr)]
        kinds = [*(self.value(x.type, env) for x in moving), *kinds]
        fixed = tuple(arg for arg in args if not isinstance(arg, Expr))
        if any(each.base.name not in NUMBERS for each in kinds + [kind] * (not is_predicate)):
            raise Unreadable(f"the recursive `{definition.name}` is not about numbers alone")

        def body(itself: Calling, *numbers: Expr) -> Value:
            self._rules[definition, fixed] = itself
            inside = {**env, **dict(zip(moving, numbers, strict=False))}
            value = self._unfolded(definition, [inside[x] for x in definition.parameters], {})
            for each in numbers[len(moving) :]:
                value = value(each)
            return tree.indicator(value) if is_predicate else value

        if (calling := self._rules.get((definition, fixed))) is None:
            if definition in self._entered:
                raise Unreadable(f"the recursive `{definition.name}` is not about numbers alone")
            hints = [x.name for x in moving] + ["n"] * len(kinds)
            parameters = [
                (hint, NUMBERS[x.base.name]) for hint, x in zip(hints, kinds, strict=False)
            ]
            result = Type.NATURAL if is_predicate else NUMBERS[kind.base.name]
            self._entered.add(definition)
            try:
                calling = recursive(
                    self.context, definition.name.split(".")[-1], parameters, result, body
                )
            finally:
                self._entered.remove(definition)
                self._rules.pop((definition, fixed), None)

        def given(*numbers: Expr) -> Value:
            if len(numbers) < len(kinds):
                return Closure(lambda x: given(*numbers, x), "n")
            return Compare("==", calling(*numbers), ONE) if is_predicate else calling(*numbers)

        return given(*(env[x] for x in moving))


_LAZY: dict[str, Callable[..., Value]] = {
    "And": Evaluator._and,
    "Or": Evaluator._or,
    "ite": Evaluator._ite,
    "convention": Evaluator._convention,
    "Exists": Evaluator._exists,
}


def _require_instance(name: str, kind: Kind) -> None:
    if kind.name not in INSTANCES[name]:
        raise Unreadable(lacking(name, kind.name))


def _require_instances(name: str, args: Sequence[Value]) -> None:
    """The elaborator took a variable type to have them all, and now it is one of ours."""
    for needed, place in _instances_of(name):
        _require_instance(needed, args[place])


@cache
def _instances_of(name: str) -> list[tuple[str, int]]:
    parameters = row(name).parameters if name in table().rows else ()
    classes = [each.type for each in parameters if head(each.type) in INSTANCES]
    return [(head(each), parameters.index(known(terms.parts(each)[0]))) for each in classes]


def _membership(how: Gathering, term: terms.Binding) -> tuple[Term | None, Term, list[Variable]]:
    """The set of `∀ x ∈ s` or `∃ x ∈ s`, the rest of the body, and the name of the membership."""
    match how, known(term.body):
        case "ForAll", terms.Forall(variable=proof, body=rest):
            premise, proofs = known(proof.type), [proof]
        case "Exists", Constant(name="And", args=(first, rest), definition=None):
            premise, proofs = known(first), []
        case _:
            return None, term.body, []
    if isinstance(premise, Constant) and premise.name == "Membership.mem":
        *_, over, member = premise.args
        if known(member) is term.variable and term.variable not in terms.variables_in(over):
            return over, rest, proofs
    return None, term.body, []


@cache
def _template(text: str, names: tuple[str, ...], is_condition: bool) -> tree.Node:
    scope = Scope.of(names, {})
    return scope.condition(text) if is_condition else scope.expression(text)


def _filled(template: Any, values: Mapping[str, Expr]) -> Any:
    match template:
        case tree.Call(function, args):
            return computed(function, *(_filled(arg, values) for arg in args))
    found = tree.substitute(template, values)
    has_binder = any(isinstance(node, tree.Binding) for node in tree.walk(template))
    return typed(found, {}) if has_binder else found
