"""Wall time of every command, on the starter project and on the shipped blueprint.

Usage: python benchmarks/commands.py [--mutate]

--mutate also mutates the shipped blueprint, which takes about ten minutes on two cores.
"""

import subprocess
import sys
import tempfile
import time

STEPS = {
    "--help": ["--help"],
    "falsify": ["falsify", "x**x >= 3/4", "--for", "x: (0, inf)"],
    "lint": ["lint"],
    "run, cold": ["run"],
    "run, unchanged": ["run"],
    "show": ["show", "ID"],
    "graph": ["graph", "ID"],
    "report": ["report"],
    "mutate": ["mutate"],
}


def seconds(folder: str, *args: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "harness", *args], cwd=folder, capture_output=True)
    if done.returncode != (args[0] == "falsify"):
        sys.exit(f"harness {' '.join(args)} failed:\n{(done.stdout + done.stderr).decode()}")
    return time.perf_counter() - start


def measure(init: list[str], id_: str, with_mutate: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        times = {"init": seconds(folder, *init)}
        for name, args in STEPS.items():
            if name != "mutate" or with_mutate:
                times[name] = seconds(folder, *(id_ if arg == "ID" else arg for arg in args))
    return times


def main() -> None:
    tiny = measure(["init"], "lem:between-means", with_mutate=True)
    large = measure(["init", "--example"], "676", with_mutate="--mutate" in sys.argv)
    print(f"{'seconds':16}{'starter':>9}{'blueprint':>11}")
    for name, value in tiny.items():
        print(f"{name:16}{value:9.2f}{large.get(name, float('nan')):11.2f}")
    cold = large["run, cold"]
    print(
        f"An unchanged run of the blueprint is {cold / large['run, unchanged']:.0f} times faster."
    )
    if "mutate" in large:
        print(f"Mutating it takes {large['mutate'] / cold:.1f} times a cold run.")


if __name__ == "__main__":
    main()
