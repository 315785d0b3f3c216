"""The `harness` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from harness.errors import HarnessError
from harness.report.text import plain

_MODULES = {
    "lean": "lean",
    "run": "run",
    "falsify": "falsify",
    "show": "show",
    "graph": "graph",
    "report": "report",
    "lint": "lint",
    "mutate": "mutate",
    "init": "init",
    "import": "import_",
    "accept": "accept",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"harness.cli.{_MODULES[cmd_name]}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HarnessError as error:
            click.echo(plain(str(error)), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="blueprint-harness")
def main() -> None:
    """Check the statements of a Lean blueprint before anyone formalizes them."""
    # Statements hold any Unicode, and a log's encoding may not.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
