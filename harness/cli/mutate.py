"""`harness mutate`"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from harness.cli import options
from harness.cli.progress import progress

if TYPE_CHECKING:
    from harness.catalogue.model import Catalogue
    from harness.mutation.campaign import Campaign
    from harness.mutation.results import Mutation
    from harness.mutation.targets import Catcher, Target
    from harness.runner.results import StatementResult
    from harness.runner.scheduler import Settings

T = TypeVar("T")


@click.command(short_help="Measure whether the checks can fail.")
@click.argument("names", nargs=-1, metavar="[ID]...")
@options.jobs
@options.seed
@options.no_cache
@click.option(
    "--fail-under",
    type=options.PERCENT,
    metavar="PERCENT",
    help="Fail if fewer mutants are caught.",
)
@options.dask
def command(
    names: tuple[str, ...], no_cache: bool, fail_under: float | None, **chosen: Any
) -> None:
    """Measure whether the checks can fail, by making slips in claims and definitions."""
    from harness.cli.checking import save_results, selected
    from harness.cli.project import open_catalogue, warn
    from harness.mutation.campaign import Campaign
    from harness.mutation.store import Stamps, read_mutation, update_mutation
    from harness.report.strength import score
    from harness.report.terminal import print_mutation
    from harness.runner.hashing import is_current
    from harness.runner.scheduler import Settings
    from harness.runner.store import earlier_results, reports_lock

    catalogue = open_catalogue()
    ids = selected(catalogue, names)
    settings = Settings(use_cache=not no_cache, **chosen)
    earlier = earlier_results(catalogue.root)
    read_mutation(catalogue)  # refuses a newer format before any work is done
    results: dict[str, StatementResult] = {}
    wanted = set(ids)
    with closing(Campaign(catalogue, settings)) as campaign:
        catchers, targets, in_all = _prepare(campaign, catalogue, settings, ids, results)
        mutation = _measure(campaign, [c for c in catchers if c.id in wanted], targets)
    mutation = replace(mutation, definitions_in_all=in_all)
    with reports_lock(catalogue.root):
        mutation = update_mutation(catalogue, mutation, Stamps(catalogue, campaign.hasher))
    # A result that is already there may come from a deeper search than this one.
    current = is_current(catalogue, earlier) if earlier else set()
    missing = {id_: result for id_, result in results.items() if id_ not in current}
    view, unsaved = save_results(catalogue, missing, settings)
    if unsaved:
        raise unsaved

    print_mutation(view, mutation, in_detail=bool(names))
    for id_ in ids:
        if results[id_].fails_run:
            warn(f"{id_} is {results[id_].verdict}, so its failing checks were not mutated")
    share = score(mutation)
    if fail_under is not None and share.percent < fail_under:
        click.echo(f"{share} caught ({share.rounded}) is under the required {fail_under:g}%.")
        raise click.exceptions.Exit(1)


def _prepare(
    campaign: Campaign,
    catalogue: Catalogue,
    settings: Settings,
    ids: list[str],
    results: dict[str, StatementResult],
) -> tuple[list[Catcher], list[Target], int]:
    """The green checks, the definitions that belong to these statements, and the number of all."""
    from harness.cli.checking import check_statements
    from harness.cli.project import warn
    from harness.mutation.targets import find_targets

    catchers: list[Catcher] = []

    def enlist(more: list[str]) -> list[Target]:
        check_statements(catalogue, more, settings, results)
        green = list(campaign.catchers({id_: results[id_] for id_ in more}))
        surveys = _collect("Surveying", [(None, campaign.start_survey(c)) for c in green])
        for catcher, survey in zip(green, surveys, strict=True):
            catcher.survey = survey
            if not survey.is_sound:
                warn(f"{catcher.check.location} is left out: it failed on a second, smaller run")
        catchers.extend(catcher for catcher in green if catcher.survey.is_sound)
        return find_targets(catalogue, catchers, campaign.sources)

    targets, chosen = enlist(ids), set(ids)
    if len(chosen) == len(catalogue.statements):
        return catchers, targets, len(targets)
    wanted = {
        (target.name, target.statement)
        for target in targets
        if target.statement in chosen or (target.statement is None and target.catchers)
    }
    # Any statement may be the one that catches a slip in a definition.
    if wanted:
        targets = enlist([id_ for id_ in catalogue.statements if id_ not in chosen])
    return catchers, [t for t in targets if (t.name, t.statement) in wanted], len(targets)


def _measure(campaign: Campaign, catchers: list[Catcher], targets: list[Target]) -> Mutation:
    from harness.mutation.results import Mutation, StatementStrength

    checks = [(catcher.id, campaign.start_check(catcher)) for catcher in catchers]
    definitions = [(target.name, campaign.start_definition(target)) for target in targets]
    statements = {catcher.id: StatementStrength(id=catcher.id) for catcher in catchers}
    for catcher, strength in zip(catchers, _collect("Mutating claims", checks), strict=True):
        statements[catcher.id].checks.append(strength)
    return Mutation(
        statements=list(statements.values()),
        definitions=_collect("Mutating definitions", definitions),
    )


def _collect(title: str, waits: Sequence[tuple[str | None, Callable[[], T]]]) -> list[T]:
    found = []
    with progress(title, len(waits)) as advance:
        for name, wait in waits:
            found.append(wait())
            advance(name and f"mutated {name}")
    return found
