"""Commands for the reader to paste into a shell."""

import shlex

from harness.report.view import View


def rerun_command(view: View, id_: str) -> str:
    options = ["--seed", str(view.seed)] if view.seed else []
    if view.budget is not None:
        options += ["--budget", f"{view.budget:g}"]
    return statement_command("run", id_, *options)


def statement_command(name: str, id_: str, *options: str) -> str:
    return shlex.join(["harness", name, *options, *(["--"] if id_.startswith("-") else []), id_])
