"""Check random claims of known truth. The exit code is 1 if a verdict is wrong.

    python -m benchmarks.soundness [--only FAMILY ...] [--count 20000] [--first 0] [--jobs N]

Claim number n of a family is the same in every run.
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.soundness import analysis, judge
from harness.language.verdicts import Verdict

ANALYSIS = {"true": partial(analysis.attempt, True), "false": partial(analysis.attempt, False)}
LANGUAGE = {family: partial(judge.attempt, family) for family in judge.FAMILIES}
GROUPS = {"analysis": ANALYSIS, "language": LANGUAGE}


def timed(family: str, number: int) -> tuple[Verdict, str | None, float]:
    started = time.process_time()
    return *(ANALYSIS | LANGUAGE)[family](number), time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=[*GROUPS, *ANALYSIS, *LANGUAGE])
    parser.add_argument(
        "--count",
        type=int,
        default=20_000,
        help="claims in each family of analysis, and in those of the language together",
    )
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    options, wrong = parser.parse_args(), 0
    families = [family for name in options.only or GROUPS for family in GROUPS.get(name, [name])]
    with ProcessPoolExecutor(options.jobs) as pool:
        for family in families:
            share = 100 if family in ANALYSIS else judge.FAMILIES[family][1]
            numbers = range(options.first, options.first + options.count * share // 100)
            counts, seconds = Counter[str](), 0.0
            for verdict, fault, spent in pool.map(partial(timed, family), numbers, chunksize=10):
                counts[verdict.value] += 1
                seconds += spent
                if fault:
                    wrong += 1
                    print(fault, flush=True)
            print(f"{family}: {dict(counts.most_common())} in {seconds:.0f} s", flush=True)
    print(f"faults: {wrong}")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
