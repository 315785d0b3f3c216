"""`harness accept`."""

import click

from harness.report.text import plain


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def command(ids: tuple[str, ...]) -> None:
    """Confirm that checks still fit their changed statements."""
    from harness.catalogue.lock import accept, stale_statements
    from harness.cli.project import open_catalogue

    catalogue = open_catalogue()
    chosen = list(dict.fromkeys(catalogue.find(name).id for name in ids))
    stale = stale_statements(catalogue)
    accept(catalogue, [id_ for id_ in chosen if id_ in stale])
    for id_ in chosen:
        click.echo(
            plain(f"Accepted {id_}\n{stale[id_]}" if id_ in stale else f"{id_} is not stale")
        )
