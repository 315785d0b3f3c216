"""Hashes of all that a result depends on. Nothing here runs the project's code."""

from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING

from harness.catalogue.model import Catalogue, InlineCheck, PythonCheck, Statement
from harness.catalogue.sources import Sources, digest
from harness.catalogue.traits import NO_TRAITS, Trait, traits_of
from harness.language.domains import Domain
from harness.language.tree import Definition, Node, PythonCall
from harness.runner.project_code import PACKAGE
from harness.runner.results import Results, overall_verdict

if TYPE_CHECKING:
    from harness.catalogue.derived import DerivedCheck
    from harness.runner.readings import Readings


@cache
def tool_digest() -> str:
    """Of the part of the harness's own source that can change a verdict."""
    layers = ["language", "rigorous", "floats", "api", "catalogue", "search", "runner", "mutation"]
    layers += ["lean_source", "lean"]
    paths = [*PACKAGE.glob("*.py"), *(p for name in layers for p in (PACKAGE / name).rglob("*.py"))]
    paths.append(PACKAGE / "lean_source/mathlib.txt")
    files = sorted((path.relative_to(PACKAGE).as_posix(), path) for path in paths)
    return digest([(name, path.read_text(encoding="utf-8")) for name, path in files])


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    references: frozenset[str] = frozenset()  # to the project's Python that it may run
    obstacle: str | None = None  # why a Lean theorem cannot be read


class Hasher:
    """Hashes checks by content, so moving one within the catalogue changes nothing."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._seen: dict[Definition | Node, Fingerprint] = {}

    @cached_property
    def sources(self) -> Sources:
        return Sources(self._catalogue.root)

    @cached_property
    def readings(self) -> "Readings":
        from harness.runner.readings import Readings

        return Readings(self._catalogue, self.of)

    def save(self) -> None:
        if "readings" in vars(self):
            self.readings.save()

    def check(self, check: "InlineCheck | PythonCheck | DerivedCheck") -> Fingerprint:
        """Of a check, the definitions that it can see and the Python behind them."""
        if isinstance(check, InlineCheck):
            claim = check.claim
            domains = list(claim.variables.items())
            examples = [list(point.items()) for point in claim.examples]
            return self.of([check.scope, domains, claim.assumptions, claim.relations, examples])
        if not isinstance(check, PythonCheck):
            return self.readings.fingerprint(check)
        visible = self.of([d for _, d in sorted(check.definitions.items())])
        code = self.sources.digest(check.reference)
        examples_text = [list(point.items()) for point in check.examples]
        whole = digest(check.scope, check.reference, code, visible.digest, examples_text)
        return Fingerprint(whole, visible.references | {check.reference})

    def traits(self, fingerprint: Fingerprint) -> Trait:
        """Slow to find, and wanted only for a check that has to run."""
        return reduce(or_, (traits_of(self.sources, r) for r in fingerprint.references), NO_TRAITS)

    def statement(self, statement: Statement, seed: int, budget: float | None) -> str:
        checks = [(self.check(check).digest, check.known) for check in statement.all_checks]
        return digest(tool_digest(), statement.id, checks, seed, budget and float(budget))

    def of(self, value: object) -> Fingerprint:
        """Of a node, a definition, plain data, or lists and tuples of those."""
        if isinstance(value, list | tuple):
            parts = list(map(self.of, value))
            references = frozenset[str]().union(*[part.references for part in parts])
            return Fingerprint(digest([part.digest for part in parts]), references)
        if isinstance(value, Domain):
            return self.of(list(vars(value).values()))
        if not isinstance(value, Definition | Node):
            # Hexadecimal, because Python refuses to print a very long integer in decimal.
            ratio = getattr(value, "as_integer_ratio", None)
            return Fingerprint(repr(tuple(map(hex, ratio())) if ratio else value))
        if value not in self._seen:
            fields = [getattr(value, name) for name in value.__match_args__]
            found = self.of([type(value).__name__, *fields])
            if isinstance(value, PythonCall):
                code = self.sources.digest(value.reference)
                found = Fingerprint(
                    digest(found.digest, code), found.references | {value.reference}
                )
            self._seen[value] = found
        return self._seen[value]


def is_current(catalogue: Catalogue, results: Results) -> set[str]:
    """The ids whose stored result is whole, and is for the checks as they now stand."""
    hasher = Hasher(catalogue)
    return {
        result.id
        for result in results.statements
        if (statement := catalogue.statements.get(result.id))
        and len(result.checks) == len(statement.all_checks)
        and result.verdict is overall_verdict(result.checks)
        and result.hash == hasher.statement(statement, result.seed, result.budget)
    }
