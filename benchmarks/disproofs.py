"""The share of disproofs that Lean accepts, among the statements that core Lean can state.

python benchmarks/disproofs.py [--jobs N] [--keep DIR] FILE...

Each file is JSON Lines. A row's imports give way to the names ℕ, ℤ and ℚ, and it keeps only
those of its `open` namespaces that core Lean has. It needs `lean` on PATH, and no Mathlib.
"""

import argparse
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.lean import Verdict, check_statements

NUMBER_TYPES = "abbrev ℕ := Nat\nabbrev ℤ := Int\nabbrev ℚ := Rat\n"
CORE_NAMESPACES = ("Nat", "Int", "Rat", "List", "Function", "Classical")
# With no such check, Lean would take `ℝ` or `Finset` for a variable.
STRICT = "set_option relaxedAutoImplicit false\n"
MATHLIB_ONLY = re.compile("[ℝℂπ]")


def core_opening(command):
    kept = [name for name in command[1].split() if name in CORE_NAMESPACES]
    return f"open {' '.join(kept)}{command[2] or ''}" if kept else ""


def for_core(text):
    text = re.sub(r"(?m)^import .*\n?", "", text)
    text = re.sub(r"(?m)^open (.*?)( in)?$", core_opening, text)
    return re.sub(r"(?m)^determine\b", "abbrev", re.sub(r"(?m)^problem\b", "theorem", text))


def core_rows(path):
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.strip():
            row = json.loads(line)
            text = row.get("formal_statement") or row.get("lean_code") or row["statement"]
            header, text = NUMBER_TYPES + for_core(row.get("header") or ""), for_core(text)
            if not MATHLIB_ONLY.search(header + text):
                yield {"id": row.get("id") or row.get("name"), "header": header, "statement": text}


def can_be_stated(row, result):
    before = row["statement"].rpartition(result.statement)[0]
    text = f"{STRICT}{row['header']}\n{before}{result.statement} := sorry\n"
    run = subprocess.run(["lean", "--stdin"], input=text.encode(), capture_output=True, timeout=600)
    return run.returncode == 0


def measure(path, jobs, folder):
    rows = list(core_rows(path))
    results = zip(rows, check_statements(rows, jobs=jobs), strict=True)
    refuted = [(row, result) for row, result in results if result.verdict is Verdict.REFUTED]
    with ThreadPoolExecutor(jobs) as pool:
        answers = pool.map(lambda pair: can_be_stated(*pair), refuted)
        stated = [row for (row, _), answer in zip(refuted, answers, strict=True) if answer]
    return list(check_statements(stated, jobs=jobs, disproofs=folder, confirm=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the disproofs there")
    arguments = parser.parse_args()
    print("| Input | Refuted, and stated in core Lean | Confirmed | Share |\n|---|---:|---:|---:|")
    failed = []
    for path in arguments.files:
        results = measure(path, arguments.jobs, arguments.keep and arguments.keep / path.stem)
        accepted = [each for each in results if each.disproof and each.disproof.confirmed]
        failed += [each for each in results if each not in accepted]
        share = len(accepted) / (len(results) or 1)
        print(f"| {path.name} | {len(results):,} | {len(accepted):,} | {share:.1%} |", flush=True)
    for result in failed:
        why = result.disproof.error if result.disproof else result.verdict
        print(f"\n{result.id}: {' '.join(why.split())[:200]}")


if __name__ == "__main__":
    main()
