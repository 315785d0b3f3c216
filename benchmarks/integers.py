"""Cases per CPU second on claims about integers, against the same tests in Hypothesis.

Usage: python benchmarks/integers.py [SECONDS]

Hypothesis is credited with every example that it runs, and the harness only with distinct cases
that could have failed. Proofs are switched off, since one would end the search.
"""

import os
import sys
import time
from math import gcd

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from hypothesis import strategies as st
from rates import hypothesis_rate

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

POSITIVE = st.integers(min_value=1)
CLAIMS = {
    "(n**13 - n) % 2730 == 0": lambda n: (n**13 - n) % 2730 == 0,
    "(3**(2*n + 1) + 2**(n + 2)) % 7 == 0": lambda n: (
        (pow(3, 2 * n + 1, 7) + pow(2, n + 2, 7)) % 7 == 0
    ),
    "((n + 1)**n - 1) % n**2 == 0": lambda n: (pow(n + 1, n, n * n) - 1) % n**2 == 0,
    "gcd(n**3 + 2*n, n**4 + 3*n**2 + 1) == 1": lambda n: (
        gcd(n**3 + 2 * n, n**4 + 3 * n**2 + 1) == 1
    ),
    "(n - sum(digits(n))) % 9 == 0": lambda n: (n - sum(map(int, str(n)))) % 9 == 0,
}


def harness_rate(text):
    started = time.process_time()
    outcome = check_claim(read_claim(text, {"n": "int [1, inf)"}), Effort(prove=False))
    if outcome.verdict != "tested":
        sys.exit(f"{text} came back {outcome.verdict}")
    return outcome.cases / (time.process_time() - started)


def main():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 1.0
    harness_rate("n % 2 < 2"), hypothesis_rate(POSITIVE, bool, 0.1)  # for the imports
    for text, holds in CLAIMS.items():
        ours, theirs = harness_rate(text), hypothesis_rate(POSITIVE, holds, seconds)
        print(f"{text:44}{ours:11,.0f} against {theirs:6,.0f} cases/s {ours / theirs:6,.0f}x")


if __name__ == "__main__":
    main()
