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
    statements = open_catalogue(warns=True).statements.values()
    checks = sum(len(statement.checks) for statement in statements)
    derived = sum(len(statement.derived) for statement in statements)
    counts = [counted(len(statements), "statement"), counted(checks, "check")]
    counts += [counted(derived, "Lean theorem")] * bool(derived)
    click.echo(f"No problems in {', '.join(counts)}.")
