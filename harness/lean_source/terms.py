"""Elaborated terms, with every cast and implicit argument written out. Types are terms too."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from harness.language.tree import Node
from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Mode


@dataclass(eq=False, slots=True)
class Term:
    type: Term


@dataclass(eq=False, slots=True)
class Variable(Term):
    name: str
    mode: Mode = "("


@dataclass(eq=False, slots=True)
class Unknown(Term):
    """One of Lean's metavariables. None is left in a finished statement."""

    value: Term | None = None


@dataclass(eq=False, slots=True)
class Numeral(Term):
    value: Fraction


@dataclass(eq=False, slots=True)
class Constant(Term):
    """A global name, at a value for each of its parameters."""

    name: str
    args: tuple[Term, ...] = ()
    text: str = ""  # as it was written
    definition: Definition | None = None  # unless it is in the table of names


@dataclass(eq=False, slots=True)
class Application(Term):
    function: Term
    argument: Term


@dataclass(eq=False, slots=True)
class Binding(Term):
    variable: Variable
    body: Term


class Function(Binding):
    __slots__ = ()


class Forall(Binding):
    """Also an implication, and the type of a function."""

    __slots__ = ()


@dataclass(eq=False, slots=True)
class Formula(Term):
    """A text of the claim language, about these variables."""

    text: str
    args: tuple[Variable, ...]
    template: Node | None = None  # the text, parsed, if it is a meaning that the user supplied


@dataclass(eq=False, slots=True)
class Unread(Term):
    """A proposition that could not be elaborated."""

    cause: str
    place: str | None
    within: str | None

    @property
    def error(self) -> Unreadable:
        return Unreadable(self.cause, self.place, self.within)


def unread(kind: Term, error: Unreadable) -> Unread:
    return Unread(kind, error.cause, str(error.place) if error.place else None, error.within)


@dataclass(eq=False)
class Definition:
    name: str
    parameters: tuple[Variable, ...]
    result: Term
    body: Term | None = field(default=None, repr=False)  # None for a type, or if it is built in
    is_recursive: bool = False


class _Universe(Constant):
    """It is its own type, which is harmless where nothing is proved."""

    __slots__ = ()

    def __reduce__(self) -> str:
        return "TYPE"

    def __repr__(self) -> str:
        return "TYPE"


TYPE = _Universe(None, "Type")  # type: ignore[arg-type]
TYPE.type = TYPE


def named_type(name: str, *args: Term) -> Constant:
    return Constant(TYPE, name, args)


PROP, NAT, INT = named_type("Prop"), named_type("Nat"), named_type("Int")


def forall(variable: Variable, body: Term) -> Forall:
    return Forall(body.type, variable, body)


def forall_each(variables: Sequence[Variable], body: Term) -> Term:
    for variable in reversed(variables):
        body = forall(variable, body)
    return body


def function(variable: Variable, body: Term) -> Function:
    return Function(Forall(TYPE, variable, body.type), variable, body)


def known(term: Term) -> Term:
    while isinstance(term, Unknown) and term.value is not None:
        term = term.value
    return term


def head(term: Term) -> str:
    """The name of a constant, and nothing for any other term."""
    term = known(term)
    return term.name if isinstance(term, Constant) else ""


def is_proposition(term: Term) -> bool:
    return head(term.type) == "Prop"


def parts(term: Term) -> tuple[Term, ...]:
    match term:
        case Constant() | Formula():
            return term.args
        case Application():
            return term.function, term.argument
        case Binding():
            return term.variable.type, term.body
    return ()


def walk(term: Term) -> Iterator[Term]:
    """Every part, but not the types of the parts or the bodies of definitions."""
    pending = [term]
    while pending:
        yield (current := known(pending.pop()))
        pending.extend(parts(current))


def variables_in(term: Term) -> set[Variable]:
    return {part for part in walk(term) if isinstance(part, Variable)}


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    """Bound variables are copied, so that each stays bound in one place."""

    def visit(term: Term) -> Term:
        match term := known(term):
            case Variable():
                return values.get(term, term)
            case Binding():
                variable = replace(term.variable, type=visit(term.variable.type))
                body = substitute(term.body, {**values, term.variable: variable})
                make: Callable[[Variable, Term], Term]
                make = function if isinstance(term, Function) else forall
                return make(variable, body)
            case Constant(args=args) if args:
                return replace(term, type=visit(term.type), args=tuple(map(visit, args)))
            case Application():
                return Application(visit(term.type), visit(term.function), visit(term.argument))
            case Numeral():
                return Numeral(visit(term.type), term.value)
        return term

    return visit(term)


def show(term: Term, numbers: dict[Variable, int] | None = None) -> str:
    """Equal for terms that differ only in the names of their variables."""
    numbers = {} if numbers is None else numbers
    match term := known(term):
        case Variable():
            return f"x{numbers.setdefault(term, len(numbers))}"
        case Numeral():
            # Python refuses to print a very long integer in decimal.
            ratio = "/".join(map(hex, term.value.as_integer_ratio()))
            return f"({ratio} : {show(term.type, numbers)})"
        case Binding():
            word = "fun" if isinstance(term, Function) else "∀"
            bound, *shown = (show(x, numbers) for x in (term.variable, *parts(term)))
            return f"({word} {bound} : {shown[0]}, {shown[1]})"
        case Unread():
            return f"‹{term.error.by_name}›"
    words = [term.name] if isinstance(term, Constant) else ["?"] * isinstance(term, Unknown)
    words += (show(part, numbers) for part in parts(term))
    return words[0] if len(words) == 1 else f"({' '.join(words)})"


def show_type(term: Term) -> str:
    """For a message."""
    match term := known(term):
        case Forall():
            return f"{show_type(term.variable.type)} → {show_type(term.body)}"
        case Variable() | Constant():
            return term.name
    return "_"
