"""Parsing the notations that bind a variable."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from harness.lean_source.lexer import NAME
from harness.lean_source.syntax import (
    ARGUMENT,
    BINDER_RELATIONS,
    BOUNDED,
    Mode,
    Syntax,
    applied,
    hole,
    infix,
)

if TYPE_CHECKING:
    from harness.lean_source.parser import Parser

_SUMMAND, _INTEGRAND = 67, 60
_MODES: dict[str, tuple[Mode, str]] = {
    "(": ("(", ")"),
    "{": ("{", "}"),
    "⦃": ("{", "⦄"),
    "[": ("[", "]"),
}


def nested(kind: Literal["fun", "forall"], binders: Sequence[Syntax], body: Syntax) -> Syntax:
    for binder in reversed(binders):
        body = Syntax(kind, "", (binder, body), body.place)
    return body


def telescope(parser: Parser) -> list[Syntax]:
    """Names, bare or in brackets with their types."""
    found: list[Syntax] = []
    while True:
        if _is_at_name(parser):
            found.append(_untyped(parser))
        elif parser.at(*_MODES):
            found += bracketed(parser)
        else:
            return found


def _is_at_name(parser: Parser) -> bool:
    return (parser.token.kind == "name" and "." not in parser.token.text) or parser.at("_")


def _untyped(parser: Parser) -> Syntax:
    if not _is_at_name(parser):
        raise parser.unexpected()
    token = parser.take()
    place = parser.since(token.start)
    return Syntax("binder", token.text, (hole(place),), place)


def bracketed(parser: Parser) -> list[Syntax]:
    start = parser.token.start
    mode, closing = _MODES[parser.expect(*_MODES)]
    with parser.right_of(0):
        if mode == "[" and parser.following.text != ":":
            names = [Syntax("binder", "_", (parser.term(),), parser.since(start))]
        else:
            names = [_untyped(parser)]
            while _is_at_name(parser):
                names.append(_untyped(parser))
            names = _annotated(parser, names)
        default = (parser.term(),) if parser.accept(":=") else ()
    parser.expect(closing)
    return [replace(name, parts=(*name.parts, *default), mode=mode) for name in names]


def unread(parser: Parser) -> list[Syntax]:
    """Binders whose type cannot be parsed. It keeps its names, to tell what it is about."""
    start = parser.token.start
    mode, closing = _MODES[parser.expect(*_MODES)]
    names = []
    while mode != "[" and _is_at_name(parser):
        names.append(parser.take().text)
    first = parser.token.start
    while not parser.accept(closing):
        parser.skip_proof()
        if not parser.at(closing):
            parser.take()
    place = parser.since(start)
    words = re.findall(NAME, parser.code[first : parser.done])
    annotation = Syntax("unread", "", tuple(Syntax("name", x, (), place) for x in words), place)
    return [Syntax("binder", name, (annotation,), place, mode) for name in names or ["_"]]


def _annotated(parser: Parser, binders: list[Syntax]) -> list[Syntax]:
    if not parser.accept(":"):
        return binders
    annotation = parser.term()
    return [replace(b, parts=(annotation,)) if b.parts[0].kind == "hole" else b for b in binders]


def _name(binder: Syntax) -> Syntax:
    return Syntax("name", binder.text, (), binder.place)


def _named(binder: Syntax) -> Syntax:
    return replace(binder, text=f"·{binder.place.start}") if binder.text == "_" else binder


def _quantified(parser: Parser) -> tuple[list[Syntax], list[Syntax | None], Syntax]:
    """The binders, what `x > 0` or the like says of each, and the body."""
    binders = _annotated(parser, telescope(parser))
    if not binders:
        raise parser.unexpected()
    conditions: list[Syntax | None] = [None] * len(binders)
    if parser.at(*BINDER_RELATIONS):
        symbol, bound = parser.take().text, parser.term()
        binders = list(map(_named, binders))
        conditions = [infix(symbol, _name(b), bound, parser.since(b.place.start)) for b in binders]
    parser.expect(",")
    for _ in binders:
        parser.deepen()
    return binders, conditions, parser.term()


def universal(parser: Parser, start: int) -> Syntax:
    binders, conditions, body = _quantified(parser)
    for binder, condition in zip(binders[::-1], conditions[::-1], strict=True):
        premises = [Syntax("binder", "_", (condition,), condition.place)] if condition else []
        body = nested("forall", [binder, *premises], body)
    return body


def existential(parser: Parser, name: str) -> Syntax:
    binders, conditions, body = _quantified(parser)
    for binder, condition in zip(binders[::-1], conditions[::-1], strict=True):
        body = applied("And", body.place, condition, body) if condition else body
        body = applied(name, body.place, nested("fun", [binder], body))
    return body


def _binder_or_pattern(parser: Parser) -> list[Syntax]:
    if _is_at_name(parser):
        return [_untyped(parser)]
    if parser.at(*_MODES) and (found := parser.attempt(lambda: bracketed(parser))):
        return found
    if not parser.at("(", "⟨"):
        raise parser.unexpected()
    return [parser.term(ARGUMENT)]


def _function(binder: Syntax, body: Syntax, annotation: Syntax | None = None) -> Syntax:
    """Of a binder, or of a pattern such as `(a, b)`."""
    if binder.kind == "binder":
        return nested("fun", [replace(binder, parts=(annotation,)) if annotation else binder], body)
    place = binder.place
    whole = Syntax("binder", f"·{place.start}", (annotation or hole(place),), place)
    case = Syntax("case", "", (binder, body), place)
    return nested("fun", [whole], Syntax("match", "", (_name(whole), case), place))


def by_cases(cases: Sequence[Syntax]) -> Syntax:
    place = cases[0].place
    names = [f"·{place.start}·{i}" for i in range(len(cases[0].parts) - 1)]
    binders = [Syntax("binder", name, (hole(place),), place) for name in names]
    return nested("fun", binders, Syntax("match", "", (*map(_name, binders), *cases), place))


def function(parser: Parser, start: int) -> Syntax:
    if parser.at("|"):
        return by_cases(parser.cases())
    binders = _binder_or_pattern(parser)
    while not parser.at("=>", ":"):
        binders += _binder_or_pattern(parser)
    annotation = parser.term() if parser.accept(":") else None
    parser.expect("=>")
    for _ in binders:
        parser.deepen()
    body = parser.term()
    for binder in reversed(binders):
        body = _function(binder, body, annotation)
    return body


def let(parser: Parser, start: int) -> Syntax:
    with parser.right_of(parser.source.place(start)[1]):
        target = _untyped(parser) if _is_at_name(parser) else parser.term(ARGUMENT)
        parameters = telescope(parser)
        annotation = parser.term() if parser.accept(":") else hole(target.place)
        parser.expect(":=")
        value = parser.term()
    parser.accept(";")
    body, place = parser.term(), parser.since(start)
    if target.kind != "binder":
        value = Syntax("ascription", "", (value, annotation), value.place)
        return Syntax("match", "", (value, Syntax("case", "", (target, body), place)), place)
    if parameters:
        value = nested("fun", parameters, Syntax("ascription", "", (value, annotation), place))
        annotation = hole(place)
    return Syntax("let", "", (replace(target, parts=(annotation,)), value, body), place)


def _index(parser: Parser) -> tuple[Syntax, Syntax | None, Syntax]:
    """The binder or pattern of a big operator, its type, and the finite set."""
    binder, *others = _binder_or_pattern(parser)
    annotation = parser.term() if parser.accept(":") else None
    if others:
        raise parser.unexpected()
    if parser.accept("∈", "in"):
        return binder, annotation, parser.term()
    if parser.at(*BOUNDED):
        name = BOUNDED[parser.take().text]
        return binder, annotation, applied(name, binder.place, parser.term())
    return binder, annotation, applied("Finset.univ", binder.place)


def big_operator(parser: Parser, start: int, name: str) -> Syntax:
    binder, annotation, over = _index(parser)
    if parser.accept("with"):
        test = _function(binder, parser.term(), annotation)
        over = applied("Finset.filter", over.place, test, over)
    parser.expect(",")
    body = _function(binder, parser.term(_SUMMAND), annotation)
    return applied(name, parser.since(start), over, body)


def _variable(parser: Parser) -> Syntax:
    binder, *others = _annotated(parser, telescope(parser)) or [_untyped(parser)]
    if others:
        raise parser.unexpected()
    return binder


def series(parser: Parser, start: int) -> Syntax:
    binder = _variable(parser)
    parser.expect(",")
    body = _function(binder, parser.term(_SUMMAND))
    return applied("tsum", parser.since(start), body)


def integral(parser: Parser, start: int) -> Syntax:
    binder = _variable(parser)
    over = [parser.term()] if parser.accept("in") else [applied("Set.univ", binder.place)]
    over += [parser.term()] if parser.accept("..") else []
    parser.expect(",")
    body = _function(binder, parser.term(_INTEGRAND))
    if len(over) == 2:
        return applied("intervalIntegral.volume", parser.since(start), body, *over)
    return applied("MeasureTheory.integral.volume", parser.since(start), *over, body)


def set_builder(parser: Parser, start: int) -> Syntax | None:
    """After the brace, if a bar follows the first item."""
    if not (head := parser.attempt(lambda: _builder_head(parser))):
        return None
    binder, annotation, relation, name = head
    # Whatever can be read as binders is, so `{(a, b) | a < b}` binds `a` alone.
    may_be_image = binder.kind != "binder" and annotation is None
    if may_be_image and (image := parser.attempt(lambda: _image(parser, binder, start))):
        return image
    body = parser.term()
    parser.expect("}")
    if relation and relation[0] != "∈":
        body = applied(
            "And", body.place, infix(relation[0], _name(binder), relation[1], body.place), body
        )
    over = [relation[1]] if relation and relation[0] == "∈" else []
    test = _function(binder, body, annotation)
    if name == "//":
        return applied("Subtype", parser.since(start), test)
    return Syntax("builder", "", (test, *over), parser.since(start))


def _builder_head(parser: Parser) -> tuple[Syntax, Syntax | None, tuple[str, Syntax] | None, str]:
    is_name = _is_at_name(parser) and parser.following.text in ("|", "//", ":", *BINDER_RELATIONS)
    binder = _untyped(parser) if is_name else parser.term()
    annotation = parser.term() if parser.accept(":") else None
    has_relation = is_name and parser.at(*BINDER_RELATIONS)
    relation = (parser.take().text, parser.term()) if has_relation else None
    return binder, annotation, relation, parser.expect("|", *["//"] * (is_name and not relation))


def _extended(parser: Parser) -> list[tuple[Syntax, Syntax | None]]:
    """`x ∈ s`, or several such in brackets: each binder, and what is said of it."""
    found: list[tuple[Syntax, Syntax | None]] = []
    is_bracketed = parser.at("(")
    while not found or (is_bracketed and parser.at("(")):
        parser.accept("(")
        (binder,), condition = _annotated(parser, [_named(_untyped(parser))]), None
        if parser.at(*BINDER_RELATIONS):
            condition = infix(parser.take().text, _name(binder), parser.term(), binder.place)
        found.append((binder, condition))
        if is_bracketed:
            parser.expect(")")
    return found


def _such_that(binders: Sequence[tuple[Syntax, Syntax | None]], body: Syntax) -> Syntax:
    for binder, condition in reversed(binders):
        body = applied("And", body.place, condition, body) if condition else body
        body = applied("Exists", body.place, nested("fun", [binder], body))
    return body


def _image(parser: Parser, item: Syntax, start: int) -> Syntax:
    """`{f x | x ∈ s}` is `{y | ∃ x ∈ s, f x = y}`."""
    binders = _extended(parser)
    parser.expect("}")
    member = Syntax("binder", f"·{start}", (hole(item.place),), item.place)
    test = _such_that(binders, infix("=", item, _name(member), item.place))
    return Syntax("builder", "", (nested("fun", [member], test),), parser.since(start))


def of_sets(parser: Parser, name: str) -> Syntax:
    """`⋃ i ∈ s, t i` is a union over `i` of one over the proofs of `i ∈ s`."""
    binders = _extended(parser)
    parser.expect(",")
    body = parser.term(_INTEGRAND)
    for binder, condition in reversed(binders):
        body = applied(f"{name}.given", body.place, condition, body) if condition else body
        body = applied(name, body.place, nested("fun", [binder], body))
    return body


def eventually(parser: Parser, name: str) -> Syntax:
    binder = _variable(parser)
    parser.expect("in")
    along = parser.term()
    parser.expect(",")
    return applied(name, along.place, nested("fun", [binder], parser.term()), along)
