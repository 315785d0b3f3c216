"""`harness init`"""

from pathlib import Path

import click

from harness.errors import HarnessError


@click.command()
@click.option("--example", is_flag=True, help="Copy the bundled mean-field ridgelet blueprint.")
@click.option("--ci", is_flag=True, help="Write a GitHub Actions workflow.")
def command(example: bool, ci: bool) -> None:
    """Start a project in this folder. No file is ever overwritten."""
    from harness.catalogue.loader import catalogue_files
    from harness.cli import scaffold
    from harness.importers.repository import is_lean_project
    from harness.report.text import counted

    root = Path.cwd()
    files = scaffold.example_files() if example else scaffold.starter_files()
    present = catalogue_files(root)
    others = [path for path in present if f"blueprint/{path.name}" not in files]
    workflow_only = ci and not example and bool(present or is_lean_project(root))
    if workflow_only:
        files = {}
    elif others:
        raise HarnessError(
            f"this folder has a catalogue already (blueprint/{others[0].name}), so nothing was"
            " written\n    Use an empty folder, or add only the workflow with --ci."
        )
    files |= scaffold.workflow_files() if ci else {}
    written = scaffold.write_new(root, files)
    folders = ", ".join(dict.fromkeys(f"{Path(name).parts[0]}/" for name in written))
    click.echo(
        f"Wrote {counted(len(written), 'file')} in {folders}" if written else "Nothing to add."
    )
    if scaffold.REQUIREMENTS in written and scaffold.installed_from() is None:
        click.echo(
            f"The workflow fails until {scaffold.REQUIREMENTS} names a repository to install from:"
            " this copy did not come from an https git URL."
        )
    if ci:
        click.echo(
            "Nothing is published. To replace the repository's GitHub Pages site with the report,"
            " set the repository variable HARNESS_PAGES to true, and the source of Pages to"
            " GitHub Actions."
        )
    awaits_import = workflow_only and not present
    click.echo(f"Next: {'harness import . && ' * awaits_import}harness run")
