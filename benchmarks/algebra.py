"""Polynomial claims: the harness at default effort against Z3 alone, in one run.

python benchmarks/algebra.py CATALOGUE.yaml
"""

import operator
import sys
import time
from collections import Counter
from functools import reduce
from pathlib import Path

import yaml
import z3

from harness.language.reading import read_claim
from harness.language.tree import Call, Compare, Logic, Name, Number
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

MILLISECONDS = 500
OPERATIONS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg")},
    **dict(zip(("==", "!=", "<"), (operator.eq, operator.ne, operator.lt), strict=True)),
    **dict(zip(("<=", ">", ">="), (operator.le, operator.gt, operator.ge), strict=True)),
    "div": operator.truediv,
    "abs": lambda x: z3.If(x >= 0, x, -x),
    "and": z3.And,
    "or": z3.Or,
}


def plainly(node):
    """As a user of Z3 would write it, with no care for division by zero."""
    match node:
        case Number(value):
            return z3.RealVal(str(value))
        case Name(name):
            return z3.Real(name)
        case Call("pow", (base, Number(power))):
            return reduce(operator.mul, [plainly(base)] * int(power), z3.RealVal(1))
        case Call(op) | Compare(op) | Logic(op):
            return OPERATIONS[op](*map(plainly, node.children))


def by_z3(claim):
    solver = z3.Solver()
    solver.set(timeout=MILLISECONDS)
    for name, domain in claim.variables.items():
        solver.add(*map(plainly, domain.bounds(Name(name))))
    solver.add(*map(plainly, claim.assumptions), z3.Not(z3.And(*map(plainly, claim.relations))))
    return "proved" if solver.check() == z3.unsat else "unknown"


def by_harness(claim):
    return str(check_claim(claim, Effort()).verdict)


def listed(entry):
    return [entry] if isinstance(entry, str) else entry


def main(path):
    statements = yaml.safe_load(Path(path).read_text(encoding="utf-8"))["statements"]
    checks = {statement["id"]: statement["check"] for statement in statements}
    claims = {
        name: read_claim(check["claim"], check.get("for"), listed(check.get("assume", [])))
        for name, check in checks.items()
    }
    seconds = {}
    for peer in (by_z3, by_harness):
        verdicts, times = {}, {}
        for name, claim in claims.items():
            start = time.process_time()
            verdicts[name] = peer(claim)
            times[name] = time.process_time() - start
        seconds[peer] = sum(times.values())
        print(f"{peer.__name__}: {dict(Counter(verdicts.values()))}")
        print(f"  {seconds[peer]:.1f} CPU s, the slowest {max(times.values()):.2f} s")
        for name, verdict in verdicts.items():
            if verdict not in ("proved", "vacuous"):
                print(f"  {name}: {verdict} in {times[name]:.2f} s")
    print(f"CPU time against Z3: {seconds[by_harness] / seconds[by_z3]:.2f} times")


if __name__ == "__main__":
    main(sys.argv[1])
