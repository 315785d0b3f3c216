"""What `harness mutate` works on: green checks, and the definitions that they rest on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path

from harness.catalogue.model import Catalogue, InlineCheck, PythonCheck
from harness.catalogue.references import module_path
from harness.language.expansion import definitions_used, expand
from harness.language.tree import Definition, Expr, Number, PythonCall
from harness.language.types import Sort
from harness.mutation.slips import Slip, definition_slips, scaled, varied
from harness.mutation.source import Edit, Source
from harness.mutation.survey import Survey
from harness.search.outcome import Effort

# Enough for one or two slips of each kind.
SLIPS_PER_DEFINITION = 10
# A wrong constant is often only slightly wrong.
_SLIGHTLY = Number(Fraction(1001, 1000), text="1.001")


@dataclass(eq=False)
class Catcher:
    """A green check, which may catch a mutant."""

    id: str
    index: int
    check: InlineCheck | PythonCheck
    effort: Effort
    key: str  # of all that its verdicts depend on
    seconds: float
    survey: Survey = field(default_factory=lambda: Survey(is_sound=True))

    @property
    def definitions(self) -> list[Definition]:
        if isinstance(self.check, InlineCheck):
            reached = definitions_used(self.check.claim.nodes)
        else:
            read = [self.check.definitions[name] for name in self.survey.definitions]
            reached = [*read, *definitions_used(definition.body for definition in read)]
        return [definition for definition in dict.fromkeys(reached) if not definition.is_let]


@dataclass(eq=False)
class Target:
    """An inline definition, or a function of the Python models."""

    name: str
    statement: str | None
    slips: Sequence[Slip[Edit] | Slip[Mapping[Definition, Expr]]]
    catchers: list[Catcher] = field(default_factory=list)


class ProjectModules:
    """The project's Python modules, parsed when first wanted."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.of = cache(self._read)

    def models(self) -> Iterator[str]:
        folder = self.root / "checks"
        for path in sorted([*folder.glob("models.py"), *folder.glob("models/**/[!.]*.py")]):
            parts = path.relative_to(self.root).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__")

    def _read(self, module: str) -> Source:
        return Source(module, module_path(self.root, f"{module}._".removeprefix("checks.")))


def find_targets(
    catalogue: Catalogue, catchers: list[Catcher], sources: ProjectModules
) -> list[Target]:
    """Each with the checks that depend on it, the likeliest to catch a slip first."""
    owners = {d: s.id for s in catalogue.statements.values() for d in s.definitions}
    reached = {catcher: catcher.definitions for catcher in catchers}
    functions = {(m, name): None for m in sources.models() for name in sources.of(m).functions}
    targets: dict[object, Target] = {}
    for definition in dict.fromkeys([*owners, *(d for used in reached.values() for d in used)]):
        if isinstance(definition.body, PythonCall):
            module, _, name = f"checks.{definition.body.reference}".rpartition(".")
            functions[module, name] = None
        elif not definition.is_from_lean:
            targets[definition] = _inline_target(definition, owners.get(definition))
    for module, name in functions:
        if name in sources.of(module).functions:
            slips = varied(sources.of(module).definition_slips(name), SLIPS_PER_DEFINITION)
            targets[module, name] = Target(f"{module}.{name}".removeprefix("checks."), None, slips)
    for catcher in sorted(catchers, key=lambda w: len(reached[w]) + len(w.survey.functions)):
        for used in (*reached[catcher], *catcher.survey.functions):
            if used in targets:
                targets[used].catchers.append(catcher)
    for target in targets.values():
        target.catchers.sort(key=lambda catcher: catcher.id != target.statement)
    return [target for target in targets.values() if target.slips]


def _inline_target(definition: Definition, owner: str | None) -> Target:
    body = definition.body
    is_number = expand(body).sort is Sort.NUMBER and not definition.is_predicate
    slightly = [scaled(body, _SLIGHTLY)] if is_number else []
    slips = varied([*slightly, *definition_slips(definition)], SLIPS_PER_DEFINITION)
    mutants = [Slip[Mapping[Definition, Expr]](k, c, {definition: new}) for k, c, new in slips]
    return Target(definition.name, owner, mutants)
