"""Findings about Lean statements, written like a compiler's messages."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from textwrap import indent, shorten

import click

from harness.language.verdicts import Verdict
from harness.lean.results import Disproof, Result
from harness.report.evidence import field, listed, tally
from harness.report.terminal import FEW, colour
from harness.report.text import counted, one_line, plain

MAX_OBSTACLES = 10
# A generated statement can fill many screens.
MAX_STATEMENT_CHARACTERS = 2_000
MAX_ERROR_CHARACTERS = 300


class Report:
    """Prints each finding as it comes, and at the end what needs less attention."""

    def __init__(self, make_way: Callable[[], None], to_stderr: bool = False) -> None:
        self._make_way = make_way
        self._to_stderr = to_stderr
        self._verdicts: Counter[Verdict] = Counter()
        self._obstacles: Counter[str] = Counter()
        self._unprinted: list[Result] = []
        self._without_statement = self._thin = 0
        self._disproofs: list[Disproof] = []

    @property
    def total(self) -> int:
        return self._verdicts.total()

    @property
    def tally(self) -> str:
        return tally(self._verdicts)

    @property
    def passes(self) -> bool:
        found = self._verdicts[Verdict.REFUTED] + self._verdicts[Verdict.VACUOUS]
        return self._checked_any and not found

    @property
    def _checked_any(self) -> bool:
        return self.total > self._verdicts[Verdict.UNCHECKED] + self._verdicts[Verdict.ERROR]

    def add(self, result: Result) -> None:
        self._verdicts[result.verdict] += 1
        self._without_statement += not result.statement
        self._thin += result.thin
        self._disproofs += filter(None, [result.disproof])
        if result.verdict is Verdict.UNCHECKED and result.obstacle:
            self._obstacles[result.obstacle] += 1
        if result.verdict.is_failure and result.verdict is not Verdict.INCONCLUSIVE:
            self._print(_heading(result), _block([*_statement(result), *_details(result)]), "")
        elif result.verdict.is_green and result.notes:
            self._print(_heading(result), _block([field("note", n) for n in result.notes]), "")
        elif not result.statement and self._without_statement <= FEW:
            self._print(_brief(result))
        elif self.total <= FEW:
            self._unprinted.append(result)

    def finish(self, missing_imports: Collection[str], skipped_proved: int) -> None:
        if self._unprinted and self.total <= FEW:
            self._print(*map(_brief, self._unprinted), "")
        verdicts = f": {self.tally}" if self.total else ""
        self._print(click.style(f"{counted(self.total, 'statement')}{verdicts}.", bold=True))
        if self._thin and self.total > FEW:
            self._print(
                f"Of those tested, {self._thin:,} only thinly: --json says how far each went."
            )
        if self._disproofs:
            self._print(disproofs_summary(self._disproofs))
        if self._obstacles and self.total > FEW:
            common = self._obstacles.most_common(MAX_OBSTACLES)
            rows = [f"{number:>7,}  {one_line(obstacle)}" for obstacle, number in common]
            self._print("The commonest reasons for unchecked:", *rows)
        if missing_imports:
            names = one_line(listed(sorted(missing_imports)))
            self._print(f"Imports with no source here, taken to bring only Mathlib: {names}.")
        if skipped_proved:
            self._print(f"Skipped {counted(skipped_proved, 'proved declaration')}: see --all.")
        if not self._checked_any:
            self._print("Nothing was checked.")

    def _print(self, *lines: str) -> None:
        self._make_way()
        click.echo("\n".join(lines), err=self._to_stderr)


def print_alone(result: Result) -> None:
    """For a statement that the user has just typed."""
    click.secho(one_line(_headline(result)), fg=colour(result.verdict, result.thin), bold=True)
    if details := list(_details(result)):
        click.echo(_block(details))


def disproof_remarks(disproof: Disproof) -> Iterator[tuple[str, str]]:
    if disproof.path:
        yield "disproof", one_line(disproof.path)
    if disproof.confirmed:
        yield "Lean", "confirmed by Lean"
    elif disproof.error:
        yield "Lean", f"not confirmed: {shorten(one_line(disproof.error), MAX_ERROR_CHARACTERS)}"


def disproofs_summary(disproofs: Collection[Disproof]) -> str:
    answers = Counter(each.confirmed for each in disproofs)
    counts = {
        "written": sum(each.path is not None for each in disproofs),
        "confirmed by Lean": answers[True],
        "not confirmed": answers[False],
    }
    parts = [f"{number:,} {words}" for words, number in counts.items() if number]
    return f"Disproofs: {', '.join(parts) or 'none written'}."


def _heading(result: Result) -> str:
    verdict = click.style(result.verdict, fg=colour(result.verdict, result.thin), bold=True)
    name = f": {one_line(str(result.id))}" if result.id != _place(result) else ""
    return f"{one_line(_place(result))}: {verdict}{name}"


def _brief(result: Result) -> str:
    if reason := (result.reason or "").removesuffix(f" ({_place(result)})"):
        return f"{_heading(result)}: {one_line(reason)}"
    searched = f": {result.searched}" if result.searched else ""
    return f"{_heading(result)} {one_line(_effort(result) + searched)}".rstrip()


def _place(result: Result) -> str:
    return f"{result.file}:{result.line}"


def _headline(result: Result) -> str:
    return f"{result.verdict}{', thinly' * result.thin} {_effort(result)}"


def _effort(result: Result) -> str:
    parts = [result.method, counted(result.cases, "case") if result.cases else ""]
    return f"({', '.join(filter(None, parts))})" if any(parts) else ""


def _statement(result: Result) -> list[str]:
    text = result.statement.strip()
    cut = " …" if len(text) > MAX_STATEMENT_CHARACTERS else ""
    return [text[:MAX_STATEMENT_CHARACTERS] + cut] if text else []


def _details(result: Result) -> Iterator[str]:
    if result.witness:
        yield field("witness", ", ".join(f"{n} = {value}" for n, value in result.witness.items()))
    if result.fails:
        yield field("fails", result.fails)
    if result.sides:
        yield field("left", result.sides[0])
        yield field("right", result.sides[1])
    if result.range:
        yield field("range", result.range)
    if result.searched:
        yield field("searched", result.searched)
    if result.reason:
        yield field("why", result.reason)
    yield from (field(*remark) for remark in result.remarks())
    if result.disproof:
        yield from (field(*remark) for remark in disproof_remarks(result.disproof))


def _block(lines: list[str]) -> str:
    return plain(indent("\n".join(lines), "  "))
