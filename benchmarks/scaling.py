"""How the cost of `harness run` grows from 500 to 5,000 statements. The aim is at most 12 times.

Usage: python benchmarks/scaling.py [SHAPE...]
"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

SIZES = (500, 5_000)
SHAPES = ("web", "chain")
CHAPTER = 50
# The engines' cost is the same for every check, and would hide the growth of everything else.
CHECK_EVERY = 5


def write_project(root: Path, size: int, shape: str) -> None:
    """A web has up to three edges to recent statements. One check in ten is false."""
    generator = random.Random(0)
    (root / "blueprint").mkdir()
    for first in range(0, size, CHAPTER):
        statements = []
        for i in range(first, first + CHAPTER):
            recent = range(max(0, i - (1 if shape == "chain" else 2 * CHAPTER)), i)
            uses = [f"s{j}" for j in generator.sample(recent, min(3, len(recent)))]
            statement: dict[str, object] = {"id": f"s{i}", "kind": "lemma", "uses": uses}
            statement["statement"] = f"$x^2 \\le {i + 1}$ for small $x$."
            if i % CHECK_EVERY == 0:
                relation = "<" if i % (10 * CHECK_EVERY) else ">"
                claim = f"x*x {relation} {i + 1}"
                statement["check"] = {"for": {"x": "(0, 1)"}, "claim": claim, "scope": "x < 1"}
            statements.append(statement)
        document = {"chapter": f"From {first}", "statements": statements}
        (root / "blueprint" / f"{first:05}.yaml").write_text(yaml.safe_dump(document))


def measure(root: Path) -> tuple[float, float]:
    """CPU seconds of a run with its workers, and the peak memory of the largest process in MB."""
    command = [sys.executable, "-m", "harness", "run", "--jobs", "1"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=root, stdout=quiet, stderr=quiet) as run:
        _, status, usage = os.wait4(run.pid, 0)
    results = json.loads((root / "reports/results.json").read_bytes())
    verdicts = {entry["verdict"] for entry in results["statements"]}
    if os.waitstatus_to_exitcode(status) != 1 or verdicts != {"tested", "refuted", "unchecked"}:
        sys.exit(f"the run did not go as expected; its verdicts were {sorted(verdicts)}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


def main() -> None:
    for shape in sys.argv[1:] or SHAPES:
        costs = []
        for size in SIZES:
            with TemporaryDirectory() as folder:
                write_project(Path(folder), size, shape)
                costs.append([measure(Path(folder)), measure(Path(folder))])
        for name, small, large in zip(("cold", "cached"), *costs, strict=True):
            print(
                f"{shape:5} {name:6}"
                f"  time {small[0]:5.1f} -> {large[0]:5.1f} s ({large[0] / small[0]:.1f}x)"
                f"  memory {small[1]:4.0f} -> {large[1]:4.0f} MB ({large[1] / small[1]:.1f}x)"
            )


if __name__ == "__main__":
    main()
