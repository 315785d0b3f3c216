"""From tokens to syntax. Notations become applications of the names that they stand for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from harness.lean_source import binders
from harness.lean_source.cursor import Cursor
from harness.lean_source.source import Place
from harness.lean_source.syntax import (
    ARGUMENT,
    BIG_OPERATORS,
    BRACKETS,
    CONGRUENCES,
    CONSTANTS,
    INFIX,
    LEAD,
    MAX,
    POSTFIX,
    PREFIX,
    Syntax,
    applied,
    hole,
    infix,
)

# Each level costs a dozen frames of Python's stack in the elaborator.
MAX_NESTING = 150
_ARROW, _PIPE, _NEGATION, _CONGRUENCE = 25, 10, 75, 50
_STARTS_ARGUMENT = frozenset(
    ["(", "[", "{", "⟨", "⌊", "⌈", "![", "↑", "√", "#", "¬", "·", "_", "fun", *CONSTANTS]
)


class Parser(Cursor):
    """Precedence climbing. Where Lean would end a term and read on, such as at the second `=`
    of `a = b = c`, it refuses."""

    has_formulas = False
    _nesting = 0
    _least_column = 0  # an argument must stand to the right of it
    _dots: list[Syntax] | None = None  # the `·` met since the last round bracket

    def term(self, weakest: int = 0) -> Syntax:
        outer = self._nesting
        try:
            self.deepen()
            start = self.token.start
            left = self._leading(start)
            while (longer := self._trailing(left, weakest, start)) is not None:
                left = longer
                self.deepen()
            return left
        finally:
            self._nesting = outer

    def deepen(self) -> None:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise self.refusal(f"it nests deeper than the limit of {MAX_NESTING}")

    @contextmanager
    def right_of(self, column: int) -> Iterator[None]:
        outer, self._least_column = self._least_column, column
        try:
            yield
        finally:
            self._least_column = outer

    def listed(self, closing: str) -> list[Syntax]:
        items = []
        with self.right_of(0):
            while not self.at(closing):
                items.append(self.term())
                if not self.accept(","):
                    break
        self.expect(closing)
        return items

    def _trailing(self, left: Syntax, weakest: int, start: int) -> Syntax | None:
        kind, text = self.token.kind, self.token.text
        if kind == "field":
            self.take()
            return Syntax("field", text[1:], (left,), self.since(start))
        if kind == "symbol" and (longer := self._operation(left, weakest, start)):
            return longer
        if weakest > LEAD or not self._is_at_argument():
            return None
        args = self._arguments()
        return Syntax("apply", "", (left, *args), self.since(start))

    def _operation(self, left: Syntax, weakest: int, start: int) -> Syntax | None:
        symbol = self.token.text
        if symbol in INFIX and INFIX[symbol][0] >= weakest:
            level, side, *_ = INFIX[self.take().text]
            right = self.term(level + (side != "right"))
            after = INFIX.get(self.token.text)
            if side == "none" and after and after[:2] == (level, side):
                raise self.unexpected()
            return infix(symbol, left, right, self.since(start))
        if symbol in POSTFIX:
            self.take()
            return applied(POSTFIX[symbol], self.since(start), left)
        if symbol == "→" and weakest <= _ARROW:
            self.take()
            premise = Syntax("binder", "_", (left,), left.place)
            return Syntax("forall", "", (premise, self.term(_ARROW)), self.since(start))
        if symbol == "≡" and weakest <= _CONGRUENCE:
            self.take()
            right, name = self.term(), CONGRUENCES[self.expect(*CONGRUENCES)]
            modulus = self._enclosed("]")
            return applied(name, self.since(start), modulus, left, right)
        if self.accept("^["):
            times = self._enclosed("]")
            return applied("Nat.iterate", self.since(start), left, times)
        if symbol == "[" and not self.is_spaced:
            self.take()
            index, closing = self.term(), self.expect("]", "]!")
            name = "GetElem.getElem" if closing == "]" else "GetElem?.getElem!"
            return applied(name, self.since(start), left, index)
        return self._pipe(left, start) if weakest <= _PIPE else None

    def _pipe(self, left: Syntax, start: int) -> Syntax | None:
        if self.accept("<|"):
            return _extended(left, [self.term(_PIPE)], self.since(start))
        if self.accept("|>"):
            return _extended(self.term(_PIPE + 1), [left], self.since(start))
        if not self.accept("|>."):
            return None
        if self.token.kind not in ("name", "number"):
            raise self.unexpected()
        for word in self.take().text.split("."):
            left = Syntax("field", word, (left,), self.since(start))
        return _extended(left, self._arguments(), self.since(start))

    def _arguments(self) -> list[Syntax]:
        args = []
        while self._is_at_argument():
            args.append(self.term(ARGUMENT))
        return args

    def _is_at_argument(self) -> bool:
        token = self.token
        if not self.is_spaced or token.kind in ("end", "field"):
            return False
        if token.kind == "symbol" and token.text not in _STARTS_ARGUMENT:
            opens = token.text in ("|", "‖") and self.following.start == token.end
            if not (opens and self.following.text not in (*INFIX.keys() - {"-"}, ")", ",")):
                return False
        return not self._least_column or self.column > self._least_column

    def _leading(self, start: int) -> Syntax:
        kind, text = self.token.kind, self.token.text
        if kind in ("name", "number", "decimal"):
            self.take()
            if text in ("Type", "Sort") and self._is_at_argument():
                self._universe()
            return Syntax(kind, text, (), self.since(start))
        if kind == "string" and self.has_formulas:
            end = self.take().end
            return Syntax("formula", self.source.text[start + 1 : end - 1], (), self.since(start))
        if kind == "field" and not text[1:].isdigit():
            self.take()
            return Syntax("dotted", text[1:], (), self.since(start))
        if kind != "symbol":
            raise self.unexpected()
        if text in CONSTANTS:
            self.take()
            return applied(CONSTANTS[text], self.since(start))
        if text in PREFIX:
            level, name = PREFIX[self.take().text]
            operand = self.term(level)
            return applied(name, self.since(start), operand)
        if text in BRACKETS:
            self.take()
            with self.right_of(0):
                inner = self.term()
            name = BRACKETS[text][self.expect(*BRACKETS[text])]
            return applied(name, self.since(start), inner)
        if text not in _FORMS:
            raise self.unexpected()
        self.take()
        found = _FORMS[text](self, start)
        is_bracketed = text == "(" and found.kind in ("operator", "relation")
        return found if is_bracketed else replace(found, place=self.since(start))

    def _universe(self) -> None:
        """A type of any universe may be one of ours, but not a type of a given higher one."""
        if self.token.kind != "name" and self.token.text not in ("_", "0"):
            raise self.unexpected()
        self.take()

    def _enclosed(self, closing: str) -> Syntax:
        inner = self.term()
        self.expect(closing)
        return inner

    def _round(self, start: int) -> Syntax:
        outer, dots = self._dots, list[Syntax]()
        self._dots = dots
        try:
            with self.right_of(0):
                inner, annotation = self.term(), None
                if self.accept(","):
                    inner = self.tuple_of([inner, *self.listed(")")], start)
                else:
                    annotation = self.term() if self.accept(":") else None
                    self.expect(")")
        finally:
            self._dots = outer
        inner = binders.nested("fun", dots, inner)
        if annotation is None:
            return inner
        return Syntax("ascription", "", (inner, annotation), self.since(start))

    def tuple_of(self, items: Sequence[Syntax], start: int) -> Syntax:
        return self.chained("Prod.mk", items[:-1], items[-1], start)

    def chained(self, name: str, items: Sequence[Syntax], last: Syntax, start: int) -> Syntax:
        for item in reversed(items):
            self.deepen()
            last = applied(name, self.since(start), item, last)
        return last

    def _dot(self, start: int) -> Syntax:
        place = self.since(start)
        if self._dots is None:
            raise self.refusal("`·` is not read here")
        self._dots.append(Syntax("binder", f"·{start}", (hole(place),), place))
        return Syntax("name", f"·{start}", (), place)

    def _list(self, start: int) -> Syntax:
        items = self.listed("]")
        return self.chained("List.cons", items, applied("List.nil", self.since(start)), start)

    def _vector(self, start: int) -> Syntax:
        items = self.listed("]")
        place = self.since(start)
        listed = self.chained("List.cons", items, applied("List.nil", place), start)
        return applied(
            "Matrix.vecOfList", place, Syntax("number", str(len(items)), (), place), listed
        )

    def _braces(self, start: int) -> Syntax:
        with self.right_of(0):
            if built := binders.set_builder(self, start):
                return built
        items, place = self.listed("}"), self.since(start)
        if not items:
            return applied(CONSTANTS["∅"], place)
        last = applied("Singleton.singleton", place, items[-1])
        return self.chained("Insert.insert", items[:-1], last, start)

    def _if(self, start: int) -> Syntax:
        name = ""
        if self.following.text == ":":
            name, _ = self.take().text, self.take()
        parts = self._enclosed("then"), self._enclosed("else"), self.term()
        return Syntax("if", name, parts, self.since(start))

    def _match(self, start: int) -> Syntax:
        subjects = self.listed("with")
        return Syntax("match", "", (*subjects, *self.cases()), self.since(start))

    def cases(self) -> list[Syntax]:
        cases, column = [], self.column
        while self.at("|") and self.column >= min(column, self._least_column or column):
            start, choices = self.token.start, []
            while self.accept("|"):
                choices.append([self.term()])
                while self.accept(","):
                    choices[-1].append(self.term())
            self.expect("=>")
            value = self.term()
            cases += [Syntax("case", "", (*each, value), self.since(start)) for each in choices]
        if not cases:
            raise self.unexpected()
        return cases

    def _dotted(self, start: int) -> Syntax:
        if self.is_spaced or self.token.kind != "name":
            raise self.unexpected()
        return Syntax("dotted", self.take().text, (), self.since(start))

    def _classical(self, start: int) -> Syntax:
        """It only lets every proposition be decided."""
        if self.token.text == "scoped":
            self.take()
        if self.take().text != "Classical":
            raise self.refusal("an `open` within a term is not read")
        self.expect("in")
        return self.term()

    def _proof(self, start: int) -> Syntax:
        self.skip_proof()
        return Syntax("proof", "", (), self.since(start))


def _extended(function: Syntax, args: Sequence[Syntax], place: Place) -> Syntax:
    parts = function.parts if function.kind == "apply" else (function,)
    return Syntax("apply", "", (*parts, *args), place) if args else function


def _big_operator(name: str) -> Callable[[Parser, int], Syntax]:
    return lambda parser, start: binders.big_operator(parser, start, name)


_FORMS: dict[str, Callable[[Parser, int], Syntax]] = {
    "(": Parser._round,
    "[": Parser._list,
    "![": Parser._vector,
    "{": Parser._braces,
    "·": Parser._dot,
    "if": Parser._if,
    "match": Parser._match,
    "by": Parser._proof,
    "_": lambda p, start: hole(p.since(start)),
    "-": lambda p, start: Syntax("operator", "Neg.neg", (p.term(_NEGATION),), p.since(start)),
    "↑": lambda p, start: Syntax("cast", "", (p.term(MAX),), p.since(start)),
    "⟨": lambda p, start: Syntax("anonymous", "", tuple(p.listed("⟩")), p.since(start)),
    "fun": binders.function,
    "∀": binders.universal,
    "∃": lambda p, start: binders.existential(p, "Exists"),
    "∃!": lambda p, start: binders.existential(p, "ExistsUnique"),
    "⋃": lambda p, start: binders.of_sets(p, "Set.iUnion"),
    "⋂": lambda p, start: binders.of_sets(p, "Set.iInter"),
    "∀ᶠ": lambda p, start: binders.eventually(p, "Filter.Eventually"),
    "∃ᶠ": lambda p, start: binders.eventually(p, "Filter.Frequently"),
    ".": Parser._dotted,
    "open": Parser._classical,
    "∑'": binders.series,
    "∫": binders.integral,
    "let": binders.let,
    "have": binders.let,
    **{symbol: _big_operator(name) for symbol, name in BIG_OPERATORS.items()},
}
