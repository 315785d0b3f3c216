"""Statements as pytest items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from harness.catalogue.loader import catalogue_files, load_catalogue
from harness.catalogue.lock import stale_statements
from harness.catalogue.model import Statement
from harness.errors import HarnessError
from harness.report import evidence
from harness.report.text import plain
from harness.report.view import Entry, View
from harness.runner.scheduler import Runner, Settings


def collect_file(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    root = path.parent.parent
    plugins, name = parent.config.pluginmanager, f"harness:{root}"
    if not plugins.has_plugin(name):
        # Other tools keep YAML in folders of the same name.
        files = catalogue_files(root)
        if path not in files or not any(b"statements" in file.read_bytes() for file in files):
            return None
        plugins.register(_Project(root, parent.config), name)
    project = plugins.get_plugin(name)
    assert isinstance(project, _Project)
    if path not in project.files:
        return None
    return CatalogueFile.from_parent(parent, path=path, project=project)


class _Project:
    """One catalogue, its runner, and the hooks that order its items."""

    def __init__(self, root: Path, config: pytest.Config) -> None:
        self.files: dict[Path, list[Statement]] = {path: [] for path in catalogue_files(root)}
        self.unreported_error: str | None = None
        try:
            self.catalogue = load_catalogue(root)
            self.stale = stale_statements(self.catalogue)
        except HarnessError as error:
            self.unreported_error = plain(str(error))
            return
        for statement in self.catalogue.statements.values():
            self.files[root / statement.location.path].append(statement)
        # Under xdist, pytest itself already has a process on every core.
        jobs = 1 if hasattr(config, "workerinput") else None
        settings = Settings(seed=config.getoption("harness_seed"), jobs=jobs)
        self.runner = Runner(self.catalogue, settings)
        config.add_cleanup(self.runner.close)
        self.entries: dict[str, Entry] = {}
        self.view = View(catalogue=self.catalogue, entries=self.entries, seed=settings.seed)

    def check(self, statement: Statement) -> Entry:
        id_ = statement.id
        result = self.runner.check(id_)
        self.entries[id_] = Entry(statement=statement, result=result, stale=self.stale.get(id_))
        return self.entries[id_]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """A run in which every item is a skipped statement has checked nothing."""
        skipped = [isinstance(i, StatementItem) and i.is_skipped for i in session.items]
        if skipped and all(skipped) and not session.config.option.collectonly:
            session.exitstatus = session.exitstatus or pytest.ExitCode.NO_TESTS_COLLECTED

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Put the statements of all files in topological order, leaving other tests in place."""
        own = {
            place: item
            for place, item in enumerate(items)
            if isinstance(item, StatementItem) and item.project is self
        }
        if own:
            rank = {id_: index for index, id_ in enumerate(self.catalogue.statements)}
            ordered = sorted(own.values(), key=lambda item: rank[item.statement.id])
            for place, item in zip(own, ordered, strict=True):
                items[place] = item


class CatalogueFile(pytest.File):
    def __init__(self, *, project: _Project, **node: Any) -> None:
        super().__init__(**node)
        self.project = project

    def collect(self) -> Iterator[pytest.Item]:
        if error := self.project.unreported_error:
            self.project.unreported_error = None
            raise self.CollectError(error)
        for statement in self.project.files[self.path]:
            yield StatementItem.from_parent(
                self, name=plain(statement.id), statement=statement, project=self.project
            )


class StatementItem(pytest.Item):
    def __init__(self, *, statement: Statement, project: _Project, **node: Any) -> None:
        super().__init__(**node)
        self.statement = statement
        self.project = project
        self.extra_keyword_matches.update(filter(None, (statement.number, *statement.aliases)))
        self.is_skipped = not statement.all_checks
        if self.is_skipped:
            self.add_marker(pytest.mark.skip(reason=plain(statement.unchecked or "no check")))

    def runtest(self) -> None:
        entry = self.project.check(self.statement)
        if entry.fails_run:
            lines = [evidence.status(entry), *evidence.failure_lines(self.project.view, entry)]
            pytest.fail(plain("\n".join(lines)), pytrace=False)
        if entry.has_erratum:
            notes = "; ".join(check.known for check in self.statement.all_checks if check.known)
            pytest.xfail(plain(f"erratum: {notes}"))
        if not entry.is_covered:
            self.is_skipped = True
            pytest.skip(plain(entry.why_unchecked or "no check"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.statement.location.line - 1, self.name
