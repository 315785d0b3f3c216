"""Verdicts and CPU time on Lean statements, as a Markdown table. Nothing is cached.

python benchmarks/lean.py [--all] [--jobs N] PATH...

A path is whatever `harness lean` takes. Rows with a `set` field are also counted by set.
"""

import argparse
import json
import os
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.lean import Verdict
from harness.lean.batches import Batch
from harness.lean.inputs import Inputs, holds_rows
from harness.lean_source.streams import lines, opened
from harness.search.outcome import Effort

VERDICTS = [verdict for verdict in Verdict if verdict is not Verdict.ILL_POSED]
SHARES = {
    "Green or vacuous": (Verdict.PROVED, Verdict.TESTED, Verdict.VACUOUS),
    "Proved": (Verdict.PROVED,),
    "Refuted": (Verdict.REFUTED,),
}
HEADER = ["Input", "Statements", *(f"`{v}`" for v in VERDICTS), *SHARES, "Mean CPU s", "Read in, s"]


@dataclass
class Tally:
    verdicts: Counter = field(default_factory=Counter)
    seconds: float = 0.0
    reading: float = 0.0

    def cells(self):
        total = self.verdicts.total()
        counts = [f"{count:,}" for count in (total, *(self.verdicts[v] for v in VERDICTS))]
        parts = [sum(self.verdicts[v] for v in verdicts) for verdicts in SHARES.values()]
        shares = [f"{part / (total or 1):.1%}" for part in parts]
        return [*counts, *shares, f"{self.seconds / (total or 1):.3f}", f"{self.reading:.1f}"]


def sets_by_line(path):
    sets = {}
    if holds_rows(path):
        with opened(path) as stream:
            for number, line in enumerate(lines(stream), 1):
                with suppress(ValueError, KeyError, TypeError):
                    sets[number] = str(json.loads(line)["set"])
    return sets


def timed(entries):
    """Each with all the CPU time since the last, so that files and imports count too."""
    start = time.thread_time()
    for entry in entries:
        yield replace(entry, seconds=time.thread_time() - start)
        start = time.thread_time()


def cpu_with_workers():
    return sum(os.times()[:4])


def measure(path, include_proved, jobs):
    """A tally for the whole path, under None, and one for each set."""
    sets = sets_by_line(path)
    tallies = defaultdict(Tally, {None: Tally()})

    def groups(line):
        return [tallies[name] for name in {None, sets.get(line)}]

    def entries():
        for entry in timed(Inputs([path], include_proved)):
            for tally in groups(entry.line):
                tally.reading += entry.seconds
            yield entry

    with Batch(Effort(), jobs, cache=False) as batch:
        for result in batch.results(entries()):
            for tally in groups(result.line):
                tally.verdicts[result.verdict] += 1
                tally.seconds += result.seconds
    return tallies


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--all", action="store_true", help="check proved declarations too")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    print_row(HEADER)
    print_row(["---", *["---:"] * (len(HEADER) - 1)])
    start, statements = cpu_with_workers(), 0
    for path in arguments.paths:
        tallies = measure(path, arguments.all, arguments.jobs)
        statements += tallies[None].verdicts.total()
        for name, tally in tallies.items():
            print_row([path.name if name is None else f"{path.name}: {name}", *tally.cells()])
    mean = (cpu_with_workers() - start) / (statements or 1)
    print(f"\nWith the start of the workers and all other overhead: {mean:.3f} CPU s a statement.")


if __name__ == "__main__":
    main()
