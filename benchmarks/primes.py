"""Bounds on pi, theta, psi and the Mertens function, each through the first 10^7 of its domain.

Usage: python benchmarks/primes.py [--polya]

Times are CPU seconds of whole commands, with start-up and the sieve. The peer is a numpy script
that sieves once and tests the same twenty bounds on both sides of every jump.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import yaml
from scipy.special import expi

DISTANCE = 10**7
MERTENS = "Sum(mobius(k), (k, 1, x))"
# Each bound is valid Python too, where x is an array.
BOUNDS = {
    "PI < 1.25506*x/log(x)": 2,
    "PI > x/log(x)": 17,
    "PI >= x/(log(x) - 1)": 5393,
    "PI <= x/(log(x) - 1.1)": 60184,
    "PI <= x/log(x)*(1 + 1.2762/log(x))": 2,
    "PI >= x/log(x)*(1 + 1/log(x) + 2/log(x)**2)": 88789,
    "abs(PI - li(x)) < sqrt(x)*log(x)/(8*pi)": 2657,
    "THETA < 1.000081*x": 2,
    "abs(THETA - x) < x/(2*log(x))": 563,
    "abs(THETA - x) < 0.2*x/log(x)**2": 3594641,
    "abs(THETA - x) < sqrt(x)*log(x)**2/(8*pi)": 599,
    "THETA > x - 2.06*sqrt(x)": 2,
    "PSI < 1.03883*x": 2,
    "abs(PSI - x) <= 0.94*sqrt(x)": 12,
    "abs(PSI - x) < sqrt(x)*log(x)**2/(8*pi)": 74,
    "PSI - THETA < 1.4262*sqrt(x)": 2,
    "PSI - THETA > 0.9999*sqrt(x)": 121,
    "abs(M) <= sqrt(x)": 1,
    "abs(M) <= 0.571*sqrt(x)": 33,
    "abs(M) <= x/2360": 617973,
}
NAMES = {"PI": "primepi(x)", "THETA": "chebyshev_theta(x)", "PSI": "chebyshev_psi(x)", "M": MERTENS}
POLYA = "Sum(liouville(k), (k, 1, n)) <= 0"


def by_numpy() -> None:
    size = DISTANCE + max(BOUNDS.values()) + 1
    is_prime, rest = np.ones(size, bool), np.arange(size, dtype=np.int32)
    mobius, mangoldt = np.ones(size, np.int8), np.zeros(size)
    is_prime[:2], mobius[0] = False, 0
    for p in range(2, int(size**0.5) + 1):
        if is_prime[p]:
            is_prime[p * p :: p], mobius[:: p * p] = False, 0
            mobius[::p] *= -1
            rest[::p] //= p
            mangoldt[[p**k for k in range(2, 32) if p**k < size]] = np.log(p)
    mobius[rest > 1] *= -1
    logs = np.zeros(size)
    logs[is_prime] = np.log(np.flatnonzero(is_prime))
    terms = {"PI": is_prime, "THETA": logs, "PSI": logs + mangoldt, "M": mobius}
    totals = {name: np.cumsum(each) for name, each in terms.items()}
    jumps = {name: np.flatnonzero(each) for name, each in terms.items()}
    known = {"log": np.log, "sqrt": np.sqrt, "pi": np.pi, "li": lambda x: expi(np.log(x))}
    for bound, start in BOUNDS.items():
        names = re.findall("[A-Z]+", bound)
        places = jumps[names[0]]
        places = places[(start < places) & (places <= start + DISTANCE)]
        for side in (1, 0):
            values = {name: totals[name][places - side] for name in names}
            if not eval(bound, known | values | {"x": places.astype(float)}).all():
                sys.exit(f"{bound} fails")


def timed(*command: str, folder: str | None = None) -> tuple[float, int, str]:
    """CPU seconds, the megabytes of the largest process, and the output."""
    # As in the workers of a run: idle BLAS threads spin, which would count as CPU time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [sys.executable, *command], env=environment, cwd=folder, stdout=output, stderr=output
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, output.read()


def require_reach(searched: str, start: int) -> str:
    reach = re.search(r"(?:no gap|every jump) from \S+ = \S+ to ([\d,]+)", searched)
    if not reach or int(reach[1].replace(",", "")) < start + DISTANCE:
        sys.exit(f"a bound was not followed far enough:\n{searched}")
    return reach[1]


def main() -> None:
    checks = [
        {"for": {"x": f"[{start}, inf)"}, "claim": re.sub("[A-Z]+", lambda x: NAMES[x[0]], bound)}
        for bound, start in BOUNDS.items()
    ]
    for check, start in zip(checks, BOUNDS.values(), strict=True):
        claim = str(check["claim"])
        seconds, _, output = timed("-m", "harness", "falsify", claim, f"--for=x: [{start}, inf)")
        print(f"{seconds:4.1f} s  to {require_reach(output, start):>11}  {claim}")
    statements = [
        {"id": f"bound-{i}", "kind": "lemma", "statement": "A bound.", "check": check}
        for i, check in enumerate(checks)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "blueprint").mkdir()
        Path(folder, "blueprint", "bounds.yaml").write_text(yaml.dump({"statements": statements}))
        ours, our_memory, _ = timed("-m", "harness", "run", "-j1", folder=folder)
        results = json.loads(Path(folder, "reports", "results.json").read_text())["statements"]
    for result in results:
        start = list(BOUNDS.values())[int(result["id"].split("-")[1])]
        require_reach(result["checks"][0]["searched"], start)
    theirs, their_memory, output = timed(__file__, "--peer")
    print(f"{output}All twenty: {ours:.1f} s, numpy {theirs:.1f} s, ratio {ours / theirs:.2f}")
    print(f"Memory: {our_memory} MB, numpy {their_memory} MB")
    if "--polya" in sys.argv:
        seconds, megabytes, output = timed(
            "-m", "harness", "falsify", POLYA, "--for=n: int [2, inf)", "--budget=60"
        )
        print(f"{output}{seconds:.0f} s and {megabytes} MB")


if __name__ == "__main__":
    by_numpy() if "--peer" in sys.argv else main()
