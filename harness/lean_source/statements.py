"""An elaborated theorem, which holds all that is needed to check it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from harness.language.tree import Expr, Node
from harness.lean_source.terms import (
    Constant,
    Definition,
    Formula,
    Term,
    Unread,
    Variable,
    head,
    show,
    walk,
)


@dataclass(frozen=True)
class Statement:
    term: Term
    auto_bound: tuple[str, ...] = ()  # the variables that nobody declared
    has_guesses: bool = False  # hypotheses of its section that it may not really have
    examples: tuple[Mapping[str, Expr], ...] = ()  # values of its variables, to be tried first

    def show(self) -> str:
        return show(self.term)

    @property
    def key(self) -> str:
        """Of the content, and of the positions that a finding may quote."""
        places = [part.place for part in self.parts() if isinstance(part, Unread)]
        return sha256(ascii([self.content, places]).encode()).hexdigest()

    @cached_property
    def content(self) -> str:
        """A digest. Names and spellings are part of it, since findings quote them."""
        numbers: dict[Variable, int] = {}
        words = [show(term, numbers) for term in self._terms[0]]
        words += [getattr(part, "text", "") for part in self.parts()]
        words += [variable.name for variable in numbers]
        return sha256(ascii([self.auto_bound, self.has_guesses, words]).encode()).hexdigest()

    @property
    def meanings(self) -> dict[str, Node]:
        """Those that the user supplied, by the name of the definition."""
        return {
            each.name: each.body.template
            for each in self._terms[1]
            if isinstance(each.body, Formula) and each.body.template
        }

    @cached_property
    def is_real(self) -> bool:
        return all("Complex" not in (head(part), head(part.type)) for part in self.parts())

    def parts(self) -> Iterator[Term]:
        """Also those of the definitions that it reaches."""
        return (part for term in self._terms[0] for part in walk(term))

    @cached_property
    def _terms(self) -> tuple[list[Term], dict[Definition, None]]:
        """Its own and those of the definitions that it reaches, and these definitions."""
        terms, reached = [self.term], dict[Definition, None]()
        for term in terms:
            for part in walk(term):
                if isinstance(part, Constant) and (used := part.definition) and used not in reached:
                    reached[used] = None
                    terms += [*used.parameters, *(x.type for x in used.parameters), used.result]
                    terms += [used.body] if used.body else []
        return terms, reached
