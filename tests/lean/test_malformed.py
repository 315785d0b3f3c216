"""Source that is broken, or built to be costly, gets a reason and never a traceback."""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from harness.lean import check_statement
from harness.lean_source.lowering.reading import lowered
from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable

TEXTS = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("statements/*"))]
ROUNDS = int(os.environ.get("HARNESS_FUZZ_ROUNDS", "40"))
PIECES = [re.findall(r"\w+|\s+|.", text) for text in TEXTS]
WORDS = sorted({piece for pieces in PIECES for piece in pieces} | set('"«»\\\0@`$'))


def mangled(rng):
    pieces = list(rng.choice(PIECES))
    for _ in range(len(pieces) // 40):
        place = rng.randrange(len(pieces))
        other = rng.choice(WORDS if rng.random() < 0.5 else pieces)
        pieces[place] = rng.choice(["", other, f"{other} {pieces[place]}"])
    return "".join(pieces)


def test_mangled_files_are_read_or_refused():
    rng, read = random.Random(0), 0
    for _ in range(ROUNDS):
        with suppress(Unreadable):
            for theorem in Project(lambda _: None).theorems(Source("a.lean", mangled(rng))):
                assert isinstance(theorem.is_proved, bool) and theorem.text
                with suppress(Unreadable):
                    statement = theorem.elaborated()
                    read += bool(statement.key and lowered(statement).claim.relations)
    assert read > ROUNDS


def doubling(count):
    steps = (f"def f{i + 1} (x : ℝ) : ℝ := f{i} x + f{i} (x + 1)\n" for i in range(count))
    return f"def f0 (x : ℝ) : ℝ := x\n{''.join(steps)}theorem t (x : ℝ) : f{count} x = 0"


def nested_pairs(count):
    steps = (f"abbrev T{i + 1} := T{i} × T{i}\n" for i in range(count))
    return f"abbrev T0 := ℕ\n{''.join(steps)}theorem t (x : T{count}) : x = x"


def chain(count):
    steps = (f"def g{i + 1} : ℕ := g{i} + 1\n" for i in range(count))
    return f"def g0 : ℕ := 0\n{''.join(steps)}theorem t : g{count} = 0"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"theorem t : {'(' * 5000}1{')' * 5000} = 1", "nests deeper"),
        (f"theorem t : {'1 + ' * 5000}1 = 1", "nests deeper"),
        (f"theorem t : {'{' * 40}1{'}' * 40} = 1", "longer than"),
        (f"theorem t : {'1' * 200_000} = 1", "outside the limits"),
        (f"theorem t {'(x : ℕ) ' * 5000}: 1 = 1", "longer than"),
        (f"open Real Nat Rat\ntheorem t : {'sqrt (' * 30}2{')' * 30} = 1", "steps to infer"),
        ("theorem t : 1 = 1 /- open", "never closed"),
        ("section\n" * 5000 + "theorem t : 1 = 1", "scopes"),
        (doubling(60), "larger than"),
        (chain(3000), "nest too deeply"),
        (nested_pairs(40), "parts"),
    ],
    ids=range(11),
)
def test_input_past_a_limit_is_refused(text, reason):
    found = check_statement(text)
    assert found.verdict == "unchecked"
    assert reason in found.reason
