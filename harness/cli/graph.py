"""`harness graph`"""

from pathlib import Path

import click

_SUFFIXES = {".svg": "svg", ".dot": "dot", ".gv": "dot", ".json": "json", ".mmd": "mermaid"}


@click.command(short_help="Export the dependency graph.")
@click.argument("name", metavar="[ID]", required=False)
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(dict.fromkeys(_SUFFIXES.values()))),
    help="By default the one that the output's suffix names, or else svg.",
)
@click.option("--depth", type=click.IntRange(min=0), help="Follow at most this many edges from ID.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
def command(name: str | None, format_: str | None, depth: int | None, output: Path | None) -> None:
    """Export the dependency graph, or what ID uses and what rests on it."""
    from harness.catalogue.graph import surroundings
    from harness.cli.project import open_catalogue
    from harness.files import write_atomically
    from harness.report.building import build_view
    from harness.report.graphs.export import EXPORTS
    from harness.runner.store import read_results

    if depth is not None and name is None:
        raise click.UsageError("--depth needs an ID to count from.")
    catalogue = open_catalogue()
    ids = list(catalogue.statements) if name is None else surroundings(catalogue, name, depth)
    export = EXPORTS[format_ or _SUFFIXES.get(output.suffix.lower() if output else "", "svg")]
    content = export(build_view(catalogue, read_results(catalogue.root)), ids).encode()
    if output:
        write_atomically(output, content)
    else:
        click.echo(content, nl=False)
