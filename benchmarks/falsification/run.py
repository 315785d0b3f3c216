"""How many false claims are refuted, how many true ones alarm, and how fast: beside Hypothesis.

    python benchmarks/falsification/run.py [--budget 1] [--seeds 10]

Each folder here is an ordinary project, with its model-labelled answers in answers.yaml. The
search was tuned on catalogue/ and traps/. The claims in fresh/ were written afterwards, and the
misses among them then led to changes, so they no longer measure how it does on unseen claims.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from statistics import median
from typing import Any

# A numerical library reads these once, and its threads would be charged as CPU time.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import yaml

from harness.catalogue.loader import load_catalogue
from harness.catalogue.model import InlineCheck, PythonCheck
from harness.language.tree import Binder, Number, walk
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Status, certify
from harness.search.check import run_check
from harness.search.outcome import Effort, Outcome

HERE = Path(__file__).parent
Check = InlineCheck | PythonCheck
Row = tuple[str, str, str]


def checks(name: str) -> dict[str, Check]:
    return {s.id: s.checks[0] for s in load_catalogue(HERE / name).statements.values()}


def read(path: str) -> Any:
    return yaml.safe_load((HERE / path).read_text(encoding="utf-8"))


def as_written(name: str) -> dict[str, Any]:
    return {s["id"]: s["check"] for s in read(f"{name}/blueprint/claims.yaml")["statements"]}


def split(name: str) -> tuple[dict[str, Check], dict[str, Check]]:
    """The false claims and the true ones."""
    answers, found = read(f"{name}/answers.yaml"), checks(name)
    false = {id_: check for id_, check in found.items() if not answers[id_]["truth"]}
    return false, {id_: check for id_, check in found.items() if id_ not in false}


def attempt(check: Check, effort: Effort) -> Outcome:
    try:
        return run_check(check, effort)
    except Exception as crash:  # a crash is a result here, as it is in a run
        return Outcome(verdict=Verdict.ERROR, method=repr(crash))


def verdicts(found: Mapping[str, Check], budget: float, seed: int = 0) -> dict[str, Verdict]:
    effort = Effort(seed=seed, budget=budget)
    return {id_: attempt(check, effort).verdict for id_, check in found.items()}


def share(hits: Iterable[str], among: Iterable[str], name_misses: bool = False) -> str:
    hits, among = list(hits), list(among)
    misses = [id_ for id_ in among if id_ not in hits]
    note = f" (not {', '.join(misses)})" if name_misses and misses else ""
    return f"{len(hits)} of {len(among)}{note}"


def having(verdict: Verdict, found: Mapping[str, Verdict]) -> list[str]:
    return [id_ for id_ in found if found[id_] is verdict]


def verdict_rows(name: str, budget: float, seeds: int) -> dict[str, str]:
    false, true = split(name)
    of_false = verdicts(false, budget)
    of_true = [verdicts(true, budget, seed) for seed in range(seeds)]
    alarms = [
        id_
        for id_ in true
        if any(found[id_].is_violation or found[id_] is Verdict.ERROR for found in of_true)
    ]
    return {
        "false claims refuted": share(having(Verdict.REFUTED, of_false), false, name_misses=True),
        "false claims proved": share(having(Verdict.PROVED, of_false), false),
        "true claims with an alarm": f"{share(alarms, true)} {' '.join(alarms)}".strip(),
        "true claims proved": share(having(Verdict.PROVED, of_true[0]), true),
        "true claims inconclusive": share(having(Verdict.INCONCLUSIVE, of_true[0]), true),
    }


def trap_row(budget: float) -> Row:
    answers, found = read("traps/answers.yaml"), verdicts(checks("traps"), budget)
    within = [id_ for id_, verdict in found.items() if verdict in answers[id_]["allowed"]]
    return "traps within their allowed verdicts", share(within, found, name_misses=True), ""


def kind_of(check: Check) -> str | None:
    if isinstance(check, PythonCheck):
        return "4x4 matrices"
    nodes = {part for node in check.claim.expanded().nodes for part in walk(node)}
    binders = [node.kind for node in nodes if isinstance(node, Binder)]
    return "elementary" if not binders else "one integral" if binders == ["Integral"] else None


def cases_per_second(check: Check, budget: float) -> float:
    start = time.process_time()
    cases = run_check(check, Effort(budget=budget, prove=False)).cases
    return cases / (time.process_time() - start)


def is_counterexample(check: Check, values: Iterable[float]) -> bool:
    assert isinstance(check, InlineCheck)
    claim = check.claim.expanded()
    point = {name: Number(Fraction(x)) for name, x in zip(claim.variables, values, strict=True)}
    return certify(claim, point).status is Status.VIOLATED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--budget", type=float, default=1.0, help="CPU seconds for each claim")
    parser.add_argument("--seeds", type=int, default=1, help="seeds tried on each true claim")
    options = parser.parse_args()
    budget = options.budget
    sys.path.insert(0, str(HERE / "speed"))

    false, true = split("catalogue")
    timed = {id_: check for id_, check in (true | checks("speed")).items() if kind_of(check)}
    ours = verdict_rows("catalogue", budget, options.seeds)
    rows = [trap_row(budget)]
    for label, figure in verdict_rows("fresh", budget, options.seeds).items():
        rows.append((f"fresh {label}", figure, ""))
    rates = {id_: cases_per_second(check, budget) for id_, check in timed.items()}
    # Read before the baseline loads its libraries. Linux counts in kilobytes, macOS in bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)

    import baseline

    baseline.run_inline({"for": {"x": "real"}, "claim": "x <= 1"}, 5)  # its start-up is free
    results = {
        id_: baseline.run_inline(check, budget)
        if "claim" in check
        else baseline.run_matrices(id_, budget)
        for id_, check in (as_written("catalogue") | as_written("speed")).items()
    }
    failed = {id_: result.witness for id_, result in results.items() if result.witness}
    valid = [id_ for id_ in false if id_ in failed and is_counterexample(false[id_], failed[id_])]
    theirs = {
        "false claims refuted": share(valid, false),
        "true claims with an alarm": share(failed.keys() & true.keys(), true),
    }
    rows[:0] = [(label, figure, theirs.get(label, "")) for label, figure in ours.items()]
    for kind in ("elementary", "one integral", "4x4 matrices"):
        # A baseline that stopped at a false alarm ran too briefly to be timed.
        ids = [id_ for id_, check in timed.items() if kind_of(check) == kind and id_ not in failed]
        pace = {id_: results[id_].cases / results[id_].seconds for id_ in ids}
        ratio = median(rates[id_] / pace[id_] for id_ in ids)
        rows.append(
            (
                f"cases per CPU second, {kind} (median of {len(ids)})",
                f"{median(rates[id_] for id_ in ids):,.0f} ({ratio:,.0f}x)",
                f"{median(pace.values()):,.0f}",
            )
        )
    rows.append(("peak memory", f"{megabytes:.0f} MB", ""))

    rows.insert(0, (f"{budget:g} CPU s a claim, {options.seeds} seed(s)", "harness", "Hypothesis"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


if __name__ == "__main__":
    main()
