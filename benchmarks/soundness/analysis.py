"""Claims of analysis that are true by construction, and false ones with a planted witness."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.functions import NAMED
from harness.language.functions.record import ALWAYS
from harness.language.reading import read_claim
from harness.language.verdicts import Verdict
from harness.rigorous.verdict import on_proof
from harness.search.hints import HINTS
from harness.search.hints.samples import FloatSamples
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

# In the forms below, capitals stand for expressions that are drawn once for each form: A and B are
# real, P and Q positive, Z and W complex, and N is a small natural number. V is a new variable.
DOMAINS = {
    "real": ("-3", "0", "1/3", "2"),
    "(0, inf)": ("1/7", "1", "40"),
    "[0, 1]": ("0", "2/5", "1"),
    "(-inf, 0]": ("-5/2", "0"),
    "(-2, 3)": ("-1", "0", "17/7"),
    "int": ("-4", "0", "9"),
    "int [1, inf)": ("1", "6", "31"),
    "int [-3, 5]": ("-3", "0", "5"),
}
TOTAL = [
    f"{name}({', '.join('AB'[: record.arity])})"
    for name, record in NAMED.items()
    if record.defined == ALWAYS
]
REAL = [*3 * ["A + B", "A - B", "A*B"], "-A", "A**2", "A/P", "P**A", "A % P", "A if A < B else B"]
POSITIVE = ["1 + A**2", "exp(A)", "abs(A) + 1/3", "cosh(A)", "2 + sin(A)", "sqrt(1 + A**2)", "3"]
COMPLEX = ["A + I*B", "Z*W", "Z + A", "conj(Z)", "exp(I*A)", "Z**2", "Z/P"]
ARGUMENTS = {"x": "A", "y": "B", "z": "(P - 2)", "w": "(2 - Q)"}
# A guard, and a value that it makes defined.
GUARDED = [
    ("A != 0", "B/A"),
    ("A > 0", "A**B"),
    ("A != B", "log(abs(A - B))"),
    ("A > 0 and log(A) > 0", "log(log(A))"),
    ("A <= 0 or log(A) < 1", "sqrt(3 - A)"),
    ("Z != 0", "abs(log(Z))"),
    *(
        (
            re.sub(r"\b[xyzw]\b", lambda found: ARGUMENTS[found[0]], r.defined),
            f"{name}({', '.join(list(ARGUMENTS.values())[: r.arity])})",
        )
        for name, r in NAMED.items()
        if r.defined not in (None, ALWAYS)
    ),
]
# The domain of a new variable, hypotheses on it, and what follows from them.
EQUATIONS = [
    ("real", "V != 0; 1/V == P", "V > 0"),
    ("real", "V != 0; 1/V + 1/(1 + P) == 1", "V > 1"),
    ("real", "V*P == A", "V**2*P**2 == A**2"),
    ("real", "V*A == B; A != 0", "V == B/A"),
    ("real", "V**2 == P", "log(abs(V)) < P"),
    ("real", "V > 0; log(V) == A", "V >= 1 + A"),
    ("real", "V > A; log(V - A) > 0; V == A + P", "log(P) > 0"),
    ("real", "V**3 + V == A", "abs(V) <= abs(A)"),
    ("[0, 1]", "0 < V < 1; log(V) - log(1 - V) == A", "V*(1 + exp(-A)) == 1"),
    ("real", "V >= 0; sqrt(V) + V == P", "V < P"),
    ("real", "V == A or V == B", "V <= max(A, B)"),
    ("real", "V != 0; A/V == 1 or V == 2", "1/V**2 > 0"),
    ("int", "2*V == floor(A)", "floor(A) % 2 == 0"),
    ("complex", "V == -P", "abs(log(V)) > 3"),
    ("complex", "V == A", "abs(sqrt(V))**2 == abs(A)"),
    ("complex", "abs(V) == P", "V*conj(V) == P**2"),
    ("complex", "abs(V) == Z", "im(Z) == 0"),
    ("complex", "V**2 == Z", "abs(V)**2 == abs(Z)"),
    ("complex", "V != 0; V*Z == 1", "abs(V) == 1/abs(Z)"),
]
IDENTITIES = [
    "(A + B)**2 == A**2 + 2*A*B + B**2",
    "sin(A)**2 + cos(A)**2 == 1",
    "log(P*Q) == log(P) + log(Q)",
    "max(A, B) + min(A, B) == A + B",
    "sqrt(A**2) == abs(A)",
    "floor(A) + ceiling(-A) == 0",
    "gamma(P + 1) == P*gamma(P)",
    "abs(Z*W) == abs(Z)*abs(W)",
    "sqrt(Z)**2 == Z",
    "exp(I*A) == cos(A) + I*sin(A)",
    "log(-P) == log(P) + I*pi",
    "sqrt(re(Z))**2 == re(Z)",
    "Sum(A + k, (k, 1, N)) == N*A + N*(N + 1)/2",
    "Sum(A/(1 + P)**k, (k, 1, inf)) == A/P",
    "Sum(A, (p, primes(1, N))) == A*primepi(N)",
    "Sum(Z**k, (k, 0, 2))*(Z - 1) == Z**3 - 1",
    "Product((k + P)/(k + 1 + P), (k, 0, N)) == P/(N + 1 + P)",
    "Integral(2*t, (t, A, B)) == B**2 - A**2",
    "Integral(exp(-P*t), (t, 0, inf)) == 1/P",
    "Integral(abs(t), (t, -P, Q)) == (P**2 + Q**2)/2",
    "Integral(1/t, (t, 1, P)) == log(P)",
    "Integral(Z*t, (t, 0, 2)) == 2*Z",
    "Root(t**3 - P, (t, 0, inf)) == P**(1/3)",
    "Root(exp(t) - P, (t, -inf, inf)) == log(P)",
    "Limit(sin(A*t)/t, (t, 0)) == A",
    "Limit((A*t + B)/(t + 1), (t, inf)) == A",
    "Limit(A + abs(t)/t, (t, 0, left)) == A - 1",
    "Limit(A + t**P, (t, 0, right)) == A",
    "Derivative(A*sin(s) + B*s**2, s) == A*cos(s) + 2*B*s",
]
INEQUALITIES = [
    "A**2 + B**2 >= 2*A*B",
    "exp(A) >= 1 + A",
    "log(P) <= P - 1",
    "abs(A + B) <= abs(A) + abs(B)",
    "floor(A) > A - 1",
    "P + Q >= 2*sqrt(P*Q)",
    "A + P != A",
    "abs(Z + W) <= abs(Z) + abs(W)",
    "re(sqrt(Z)) >= 0",
    "Integral(exp(-t**2), (t, 0, P)) < P",
    "Sum(1/(k + P)**2, (k, 1, N)) < 2",
]
# Each fails, or has no value, where A is C and B is D. L == R is an identity.
FALSEHOODS = [
    "A != C",
    "A < C",
    "A >= C + 10**-30",
    "(A - C)**2 + abs(B - D) > 0",
    "sign(A - C)**2 == 1",
    "(A - C)/(A - C) == 1",
    "log(abs(A - C)) <= abs(A - C)",
    "0**abs(A - C) == 0",
    "floor(A - C) < A - C",
    "L == R + (1 if A == C else 0)",
    "L == R + exp(-10**6*(A - C)**2)/10**20",
    "L != R + A - C",
    "Limit(floor(A - C + t), (t, 0)) == floor(A - C)",
    "Derivative(abs(s - 1 + A - C), s)**2 == 1",
    "Integral(1/(t + abs(A - C)), (t, 0, 1)) > 0",
    "Sum(1/k**(1 + abs(A - C)), (k, 1, inf)) > 1",
    "Product(1 + k*(A - C)**2, (k, 1, 3)) > 1",
    "Root(t - abs(A - C), (t, 0, inf)) == abs(A - C)",
    "abs(A - C + I*(B - D)) > 0",
]
MET_AT_THE_WITNESS = [
    "A == C",
    "A >= C",
    "A > C - 1/2",
    "A*B == C*D",
    "A == C or B < D",
    "A != C + 1",
]


@dataclass
class Builder:
    rng: Random
    domains: dict[str, str] = field(default_factory=dict)
    witness: dict[str, str] = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)
    reals: list[str] = field(default_factory=list)
    complexes: list[str] = field(default_factory=lambda: ["I"])

    def __post_init__(self) -> None:
        for name in "xy"[: self.rng.randint(1, 2)]:
            self.domains[name] = domain = self.rng.choice(list(DOMAINS))
            self.witness[name] = self.rng.choice(DOMAINS[domain])
            self.reals.append(name)
        if self.rng.random() < 0.25:
            self.domains["z"], self.witness["z"] = (
                "complex",
                self.rng.choice(["-2", "1/2 - I", "0"]),
            )
            self.complexes += ["z", "z"]

    def draw(self, kind: str, depth: int) -> str:
        rng = self.rng
        if kind == "N":
            return f"(floor({self.draw('A', 0)}) % 7)"
        if kind in "PQ":
            return f"({self.fill(rng.choice(POSITIVE), depth - 1)})"
        if depth <= 0 or rng.random() < 0.4:
            constant = str(Fraction(rng.randint(-3, 4), rng.choice([1, 1, 2, 3])))
            leaves = self.complexes if kind in "ZW" else [*self.reals * 3, constant, "pi"]
            return f"({rng.choice(leaves)})"
        forms = COMPLEX if kind in "ZW" else rng.choice([REAL, TOTAL])
        return f"({self.fill(rng.choice(forms), depth - 1)})"

    def fill(self, form: str, depth: int = 1, **given: str) -> str:
        for kind in re.findall(r"\b[ABPQZWN]\b", form):
            if kind not in given:
                given[kind] = self.draw(kind, depth)
        return re.sub(r"\b[A-DL-Z]\b", lambda found: given[found[0]], form)

    def planted(self, form: str, **given: str) -> str:
        """With C and D the values of A and B at the witness."""
        for moving, fixed in ("AC", "BD"):
            given[moving] = self.draw(moving, 1)
            given[fixed] = re.sub(r"\b[xyz]\b", lambda m: f"({self.witness[m[0]]})", given[moving])
        return self.fill(form, **given)

    def parts(self, claims: list[str]) -> tuple[list[str], dict[str, str], list[str]]:
        if any("Derivative" in claim for claim in claims):
            self.domains["s"] = "[1/2, 2]"
        return claims, self.domains, self.assumptions


def true_parts(rng: Random) -> tuple[list[str], dict[str, str], list[str]]:
    builder, claims = Builder(rng), []
    for name in "uv":
        if rng.random() < 0.3:
            guard, value = builder.fill("|".join(rng.choice(GUARDED))).split("|")
            builder.assumptions.append(guard)
            builder.reals.append(value)
        if rng.random() < (0.5 if name == "u" else 0.15):
            builder.domains[name], *form = rng.choice(EQUATIONS)
            hypotheses, consequence = builder.fill("|".join(form), V=name).split("|")
            builder.assumptions += hypotheses.split(";")
            claims.append(consequence)
            (builder.complexes if builder.domains[name] == "complex" else builder.reals).append(
                name
            )
    if not claims or rng.random() < 0.4:
        claims.append(builder.fill(rng.choice(IDENTITIES + INEQUALITIES), rng.choice([0, 1, 2])))
    return builder.parts(claims)


def false_parts(rng: Random) -> tuple[list[str], dict[str, str], list[str]]:
    builder = Builder(rng)
    for _ in range(rng.choice([0, 0, 1, 2])):
        builder.assumptions.append(builder.planted(rng.choice(MET_AT_THE_WITNESS)))
    left, right = builder.fill(rng.choice(IDENTITIES), 0).split(" == ")
    return builder.parts([builder.planted(rng.choice(FALSEHOODS), L=left, R=right)])


def _claim(is_true: bool, number: int) -> tuple[Claim, object]:
    rng = Random(2 * number + is_true)
    while True:
        parts = (true_parts if is_true else false_parts)(rng)
        try:
            return read_claim(*parts), parts
        except ClaimError as error:
            if "identical" not in error.cause:
                raise


class _NoSigns(FloatSamples):
    """Samples would turn a false goal away before any tactic could go wrong on it."""

    def signs(self, p: object) -> int:
        return 0


def attempt(is_true: bool, number: int) -> tuple[Verdict, str | None]:
    """The verdict, and a description if it is wrong."""
    claim, parts = _claim(is_true, number)
    try:
        outcome = check_claim(claim, Effort(seed=number, quick=number % 4 > 0))
        is_denied = outcome.verdict in (Verdict.PROVED, Verdict.VACUOUS)
        is_wrong = outcome.verdict.is_violation if is_true else is_denied
        if not is_true and outcome.verdict.is_violation:
            blind = on_proof(claim, HINTS._replace(samples=_NoSigns), 20_000, [])
            is_wrong = blind is not None and blind.verdict is Verdict.PROVED
    except Exception as crash:
        return Verdict.ERROR, f"{is_true} {number} {parts}: {crash!r}"
    fault = f"{is_true} {number} {parts}: {outcome.verdict} {outcome.witness} {outcome.detail}"
    return outcome.verdict, fault if is_wrong else None
