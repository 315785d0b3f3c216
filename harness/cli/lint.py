"""`harness lint`"""

import json

import click

from harness.report.text import counted


@click.command()
@click.option("--schema", is_flag=True, help="Print the catalogue's JSON Schema instead.")
def command(schema: bool) -> None:
    """Validate the catalogue, running nothing."""
    from harness.catalogue.schema import catalogue_schema
    from harness.cli.project import open_catalogue

    if schema:
        click.echo(json.dumps(catalogue_schema(), indent=2))
        return
    statements = open_catalogue().statements.values()
    checks = sum(len(statement.checks) for statement in statements)
    click.echo(
        f"No problems in {counted(len(statements), 'statement')}, {counted(checks, 'check')}."
    )
