"""CPU seconds to try a bound on both sides of every prime up to 10^7. The aim is at most 2.

Usage: python benchmarks/primes.py

Each bound runs in a new process, so its time includes start-up and the sieve.
"""

import os
import re
import resource
import subprocess
import sys

THETA = "Sum(log(p), (p, primes(2, x)))"
BOUNDS = {
    "primepi(x) < 1.25506*x/log(x)": 2,
    "primepi(x) >= x/(log(x) - 1)": 5393,
    "abs(primepi(x) - li(x)) < sqrt(x)*log(x)/(8*pi)": 2657,
    f"{THETA} < 1.01624*x": 2,
    f"abs({THETA} - x) < x/(2*log(x))": 563,
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    # As in the workers of a run: idle BLAS threads spin, which would count as CPU time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    for claim, start in BOUNDS.items():
        command = [sys.executable, "-m", "harness", "falsify", claim, f"--for=x: [{start}, inf)"]
        before = children_seconds()
        output = subprocess.check_output(command, env=environment, text=True)
        reach = re.search(r"every jump up to size ([\d,]+)", " ".join(output.split()))
        if not reach or int(reach[1].replace(",", "")) < 10**7:
            sys.exit(f"{claim} was not followed to 10^7:\n{output}")
        print(f"{children_seconds() - before:4.1f} s  to {reach[1]}  {claim}")


if __name__ == "__main__":
    main()
