"""What a Python check really does: found by running it once and watching."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from types import FrameType
from typing import Any

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.language.tree import Definition
from harness.mutation.patching import fresh_modules
from harness.search.check import run_check
from harness.search.outcome import Effort


@dataclass
class Survey:
    is_sound: bool = False  # the small search that mutants get finds nothing in the original
    functions: list[tuple[str, str]] = field(default_factory=list)  # module and qualified name
    definitions: list[str] = field(default_factory=list)  # read through `defined`
    relations: list[tuple[str, int, int, int, int]] = field(default_factory=list)  # module, span
    hypotheses: list[str] = field(default_factory=list)


def survey(check: InlineCheck | PythonCheck, effort: Effort) -> Survey:
    watcher = _Watcher()
    with fresh_modules():
        # Tracing would slow the harness's own imports, so it starts after them.
        from harness.api.loading import load
        from harness.search.python.outcomes import check_python

        tracer = sys.gettrace()
        sys.settrace(watcher.note_call)
        try:
            if isinstance(check, InlineCheck):
                outcome = run_check(check, effort)
            else:
                watched = replace(check, definitions=_Watched(check.definitions, watcher.names))
                outcome = check_python(
                    watched, effort, function=watcher.wrap(load(check.reference))
                )
        finally:
            sys.settrace(tracer)
    return Survey(
        not outcome.verdict.is_violation,
        sorted({(module, name.partition(".<locals>")[0]) for module, name in watcher.calls}),
        sorted(watcher.names),
        sorted(watcher.spans()),
        list(watcher.hypotheses),
    )


class _Watcher:
    def __init__(self) -> None:
        self.calls: set[tuple[str, str]] = set()
        self.modules: dict[str, str] = {}  # by file name
        self.names: set[str] = set()
        self.origins: set[Any] = set()
        self.hypotheses: dict[str, None] = {}

    def note_call(self, frame: FrameType, event: str, argument: object) -> None:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("checks."):
            self.calls.add((module, frame.f_code.co_qualname))
            self.modules[frame.f_code.co_filename] = module

    def wrap(self, function: Any) -> Any:
        from harness.api.running import relations_in

        @wraps(function)
        def watched(case: Any) -> Any:
            relations = relations_in(function(case))
            self.origins.update(relation.origin for relation in relations)
            self.hypotheses |= dict.fromkeys(case.hypotheses)
            return relations

        return watched

    def spans(self) -> set[tuple[str, int, int, int, int]]:
        found = set()
        for origin in self.origins:
            first, last, start, end = origin.position
            if (module := self.modules.get(origin.code.co_filename)) and start is not None:
                found.add((module, first, start, last, end))
        return found


@dataclass(frozen=True, eq=False)
class _Watched(Mapping[str, Definition]):
    definitions: Mapping[str, Definition]
    read: set[str]

    def __getitem__(self, name: str) -> Definition:
        definition = self.definitions[name]
        self.read.add(name)
        return definition

    def __iter__(self) -> Iterator[str]:
        return iter(self.definitions)

    def __len__(self) -> int:
        return len(self.definitions)
