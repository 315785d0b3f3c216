"""Commands for the reader to paste into a shell."""

import shlex

from harness.report.view import View


def rerun_command(view: View, id_: str) -> str:
    result = view.entries[id_].result
    options = ["--seed", str(result.seed)] if result and result.seed else []
    if result and result.budget is not None:
        options += ["--budget", f"{result.budget:g}"]
    for number, check in enumerate(result.checks if result else (), start=1):
        if check.replay:
            options += ["--witness", str(number), check.replay]
    return statement_command("run", id_, *options)


def statement_command(name: str, id_: str, *options: str) -> str:
    return shlex.join(["harness", name, *options, *(["--"] if id_.startswith("-") else []), id_])
