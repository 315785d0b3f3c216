"""Check random statements against Lean. The exit code is 1 if we disagree with it, or crash.

    python -m benchmarks.lean_oracle COUNT [--seed N] [--answers FILE] [--show OUTCOME ...]

Needs `lean` on PATH, and no Mathlib.
"""

import argparse
import os
import shutil
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.lean_oracle.cases import cases
from benchmarks.lean_oracle.judge import FAULTS, Judgement, Outcome, judge
from benchmarks.lean_oracle.toolchain import Lean


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int, help="statements that Lean accepts and evaluates")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--answers", type=Path, help="a file in which to keep Lean's answers")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument(
        "--show",
        nargs="+",
        default=[],
        choices=[outcome.name.lower() for outcome in Outcome],
        help="print these statements too",
    )
    if not shutil.which("lean"):
        parser.error("lean is not on PATH")
    return parser.parse_args()


def summarize(judgements: list[Judgement]) -> None:
    truths = Counter(j.case.truth.value for j in judgements)
    outcomes = Counter(j.outcome for j in judgements)
    reasons = Counter(
        j.finding.obstacle or j.finding.reason for j in judgements if j.outcome is Outcome.REFUSED
    )
    print(f"Lean's answers: {dict(truths.most_common())}")
    for outcome in Outcome:
        print(f"{outcomes[outcome]:6} {outcome}")
        if outcome is Outcome.REFUSED:
            for reason, count in reasons.most_common(12):
                print(f"{count:12} {reason}")


def main() -> None:
    options = parse()
    found = cases(Lean(options.answers, options.jobs), options.count, options.seed)
    with ProcessPoolExecutor(options.jobs) as pool:
        judgements = list(pool.map(judge, found, chunksize=20))
    for outcome in [*(Outcome[name.upper()] for name in options.show), *FAULTS]:
        chosen = [j for j in judgements if j.outcome is outcome]
        for judgement in sorted(chosen, key=lambda j: len(j.case.signature)):
            print(judgement)
    summarize(judgements)
    sys.exit(any(j.outcome in FAULTS for j in judgements))


if __name__ == "__main__":
    main()
