"""The fingerprints of derived checks, kept so that only the Lean behind an edit is read again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from harness.catalogue.derived import DerivedCheck
from harness.catalogue.model import Catalogue
from harness.catalogue.sources import digest
from harness.lean_source.modules import Module, Project
from harness.lean_source.terms import Formula
from harness.runner.cache import Shelf, latest
from harness.runner.hashing import Fingerprint, tool_digest


@dataclass(frozen=True)
class _Stored:
    fingerprints: dict[str, Fingerprint] = field(default_factory=dict)  # the oldest first


class Readings:
    def __init__(self, catalogue: Catalogue, of: Callable[[object], Fingerprint]) -> None:
        self._of = of
        self._shelf = Shelf(catalogue.root, "readings", _Stored)
        self._known = (self._shelf.read(tool_digest()) or _Stored()).fingerprints
        self._used: dict[str, Fingerprint] = {}
        self._room = 2 * sum(len(each.derived) for each in catalogue.statements.values())
        self._text = cache(lambda module: digest(module.source.text, module.source.auto_implicit))
        self._sources, self._meanings = cache(self._all_behind), cache(self._supplied)

    def fingerprint(self, check: DerivedCheck) -> Fingerprint:
        if isinstance(check.theorem, str):
            return self._read(check)
        module, points = check.theorem.module, [list(x.items()) for x in check.examples]
        inputs = self._sources(module), self._meanings(module.project), self._of(points).digest
        if (key := digest(*inputs, check.theorem.start)) not in self._used:
            self._used[key] = self._known.get(key) or self._read(check)
        return self._used[key]

    def save(self) -> None:
        if not self._used.keys() <= self._known.keys():
            self._shelf.write(tool_digest(), _Stored(latest(self._known, self._used, self._room)))

    def _read(self, check: DerivedCheck) -> Fingerprint:
        if isinstance(lean := check.reading, str):
            return Fingerprint(digest(lean), obstacle=lean)
        points = [list(point.items()) for point in lean.examples]
        return self._of([lean.content, list(lean.meanings.items()), points, check.is_proved])

    def _all_behind(self, module: Module) -> str:
        return digest([(self._text(x), str(x.fault)) for x in (module, *module.imports)])

    def _supplied(self, project: Project) -> str:
        parts = []
        for meaning in project.meanings.values():
            formula = meaning.definition().body
            assert isinstance(formula, Formula)
            parts.append([meaning.declaration.text, meaning.is_foreign, formula.template])
        return self._of(parts).digest
