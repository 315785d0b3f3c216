"""`harness falsify`"""

from collections.abc import Iterable
from pathlib import Path

import click

from harness.cli import options
from harness.errors import ClaimError


# A claim may start with a minus sign, so nothing here is a one-letter option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("claim")
@click.option(
    "--lean",
    is_flag=True,
    help="CLAIM is Lean: a theorem, a proposition, or binders and ': proposition'.",
)
@click.option(
    "--for",
    "variables",
    multiple=True,
    metavar="'NAME: DOMAIN'",
    help="Variables and their domain, such as 'x: (0, inf)' or 'm, n: int'. Repeatable.",
)
@click.option("--let", multiple=True, metavar="'NAME: VALUE'", help="An abbreviation. Repeatable.")
@click.option(
    "--define",
    multiple=True,
    metavar="'NAME(X): VALUE'",
    help="A definition, which may call itself and earlier ones. Repeatable.",
)
@click.option("--assume", multiple=True, metavar="CONDITION", help="A hypothesis. Repeatable.")
@click.option(
    "--budget",
    type=options.SECONDS,
    metavar="SECONDS",
    help="Search for this much CPU time, instead of a fixed number of cases.",
)
@options.disproofs
@options.confirm
@options.seed
def command(
    claim: str,
    lean: bool,
    variables: tuple[str, ...],
    let: tuple[str, ...],
    define: tuple[str, ...],
    assume: tuple[str, ...],
    budget: float | None,
    disproofs: Path | None,
    confirm: bool,
    seed: int,
) -> None:
    """Try one claim, with no project. Exits 0 only if it is tested or proved."""
    if lean:
        if variables or let or define or assume:
            raise click.UsageError("With --lean, write variables and hypotheses in the statement.")
        _falsify_lean(claim, budget, seed, disproofs, confirm)
        return
    if disproofs or confirm:
        raise click.UsageError("--disproofs and --confirm need --lean.")

    from harness.language.parser import UnknownName
    from harness.language.reading import read_claim

    try:
        names = _table("--let", let), _table("--define", define)
        parsed = read_claim(claim, _table("--for", variables), assume, *names)
    except UnknownName as error:
        remedy = error.hint or f"If it is a variable, add --for '{error.name}: real'."
        raise ClaimError(error.cause, remedy) from None

    from harness.report.terminal import print_outcome
    from harness.search.inline.stages import check_claim
    from harness.search.outcome import Effort

    outcome = check_claim(parsed, Effort(seed=seed, budget=budget))
    print_outcome(outcome)
    if outcome.verdict.is_failure:
        raise click.exceptions.Exit(1)


def _falsify_lean(
    text: str, budget: float | None, seed: int, disproofs: Path | None, confirm: bool
) -> None:
    from harness.lean import check_statement
    from harness.report.lean import print_alone

    result = check_statement(text, budget=budget, seed=seed, disproofs=disproofs, confirm=confirm)
    print_alone(result)
    if not result.verdict.is_green:
        raise click.exceptions.Exit(1)


def _table(option: str, entries: Iterable[str]) -> dict[str, str]:
    table: dict[str, str] = {}
    for entry in entries:
        names, colon, text = entry.partition(":")
        if not colon or ":" in text:
            raise ClaimError(f"cannot read {option} '{entry}'", "Write one 'NAME: ...' per option.")
        for name in map(str.strip, [names] if option == "--define" else names.split(",")):
            if name in table:
                raise ClaimError(f"'{name}' is given twice by {option}")
            table[name] = text
    return table
