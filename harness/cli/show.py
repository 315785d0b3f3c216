"""`harness show`"""

import click


@click.command()
@click.argument("name", metavar="ID")
def command(name: str) -> None:
    """Show a statement with its evidence. ID may also be an alias or a number."""
    from harness.cli.project import open_view
    from harness.report.terminal import print_statement

    view = open_view()
    print_statement(view, view.entries[view.catalogue.find(name).id])
