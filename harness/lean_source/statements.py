"""An elaborated theorem, which holds all that is needed to check it."""

from dataclasses import dataclass
from hashlib import sha256

from harness.lean_source.terms import Constant, Definition, Term, Variable, show, walk


@dataclass(frozen=True)
class Statement:
    term: Term
    auto_bound: tuple[str, ...] = ()  # the variables that nobody declared
    has_guesses: bool = False  # hypotheses of its section that it may not really have

    def show(self) -> str:
        return show(self.term)

    @property
    def key(self) -> str:
        """Names and spellings are part of it, since findings quote them."""
        words: list[object] = [self.auto_bound, self.has_guesses]
        pending, seen = [self.term], set[Definition]()
        numbers: dict[Variable, int] = {}
        while pending:
            words.append(show(term := pending.pop(), numbers))
            for part in walk(term):
                words.append(getattr(part, "text", ""))
                if isinstance(part, Constant) and (used := part.definition) and used not in seen:
                    seen.add(used)
                    pending += [*used.parameters, *(x.type for x in used.parameters), used.result]
                    pending += [used.body] if used.body else []
        words += [variable.name for variable in numbers]
        return sha256(ascii(words).encode()).hexdigest()
