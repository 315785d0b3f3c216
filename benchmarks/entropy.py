"""Cases per CPU second on the submodularity of entropy, against the same test in Hypothesis.

Usage: python benchmarks/entropy.py [SECONDS]

Both draw three variables with two to four values each, with exact zeros. Hypothesis is credited
with every example that it runs, and the harness only with distinct cases that could have failed.
"""

import os
import sys
import time

# As in the workers of a run: idle BLAS threads spin, which would count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from rates import hypothesis_rate

from harness import Case, Relation, entropy
from harness.catalogue.model import PythonCheck
from harness.errors import Location
from harness.search.outcome import Effort
from harness.search.python.outcomes import check_python


def submodularity(case: Case) -> Relation:
    X, Y, Z = case.joint("X Y Z")
    return entropy(X, Y, Z) + entropy(Z) <= entropy(X, Z) + entropy(Y, Z)


def harness_rate(budget: float | None) -> float:
    check = PythonCheck(location=Location(__file__, 1), reference="", definitions={}, scope="small")
    started = time.process_time()
    outcome = check_python(check, Effort(budget=budget), function=submodularity)
    if outcome.verdict != "tested":
        sys.exit(f"the check came back {outcome.verdict}")
    return outcome.cases / (time.process_time() - started)


def is_submodular(weights: np.ndarray) -> bool:
    def shannon(p: np.ndarray) -> float:
        return float(-(p[p > 0] * np.log(p[p > 0])).sum())

    assume(weights.sum() > 0)
    p = weights / weights.sum()
    return shannon(p) + shannon(p.sum((0, 1))) <= shannon(p.sum(1)) + shannon(p.sum(0)) + 1e-9


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 2.0
    tables = st.integers(2, 4).flatmap(lambda n: arrays(float, (n, n, n), elements=st.floats(0, 1)))
    harness_rate(None), hypothesis_rate(tables, is_submodular, 0.1)  # for the imports
    theirs = hypothesis_rate(tables, is_submodular, seconds)
    print(f"{'Hypothesis':28}{theirs:10,.0f} cases/s")
    for label, budget in (("default effort", None), (f"--budget {seconds:g}", seconds)):
        ours = harness_rate(budget)
        print(f"{'harness, ' + label:28}{ours:10,.0f} cases/s {ours / theirs:6,.0f}x")


if __name__ == "__main__":
    main()
