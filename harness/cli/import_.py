"""`harness import`."""

from pathlib import Path

import click

from harness.report.text import counted, plain

# More than a screenful of warnings hides the result.
_MAX_WARNINGS = 100


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the catalogue is behind.")
def command(path: Path, check: bool) -> None:
    """Mirror a Lean blueprint into ./blueprint/.

    PATH is a repository, its blueprint/src, a LaTeX entry file, LeanArchitect's output, or a
    folder with a published site.
    """
    from harness.importers.mirror import Mirror
    from harness.importers.sources import read_blueprint

    blueprint = read_blueprint(path)
    mirror = Mirror(Path.cwd(), blueprint)
    warnings = sorted(set(blueprint.warnings))
    for warning in (*warnings[:_MAX_WARNINGS], *mirror.lost_attachments()):
        click.echo(plain(f"warning: {warning}"), err=True)
    if len(warnings) > _MAX_WARNINGS:
        click.echo(f"... and {counted(len(warnings) - _MAX_WARNINGS, 'more warning')}", err=True)
    if not check:
        mirror.write()
        edges = [edge in draft.inferred for draft in blueprint.drafts for edge in draft.edges]
        inferred = f", {sum(edges):,} of them inferred," * any(edges)
        click.echo(
            f"Imported {counted(len(blueprint.drafts), 'statement')} and "
            f"{counted(len(edges), 'edge')}{inferred} "
            f"into {counted(len(mirror.files), 'file')} in blueprint/."
        )
        if blueprint.caveat:
            click.echo(blueprint.caveat)
    elif behind := mirror.differences():
        names = "".join(f"\n    blueprint/{name}" for name in behind)
        click.echo(plain(f"The catalogue is behind. `harness import {path}` would change:{names}"))
        click.get_current_context().exit(1)
    else:
        click.echo("The catalogue is in step with the blueprint.")
