"""Statements with Lean's answer to each. Statement number n of a seed is the same in every run.

A random comparison seldom turns on how it is read. So most statements compare a term with its own
value, which Lean is asked for first.
"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from benchmarks.lean_oracle import grammar, terms
from benchmarks.lean_oracle.terms import TOWER, Form, Scope
from benchmarks.lean_oracle.toolchain import Lean, Truth
from benchmarks.lean_oracle.writing import Text, Writer

_LEFT, _RIGHT = "«", "»"  # around the term whose value is asked for
_RELATIONS = {"=": 8, "≠": 8, "<": 1, "≤": 1, ">": 1, "≥": 1}


class Case(NamedTuple):
    signature: str  # a theorem from after its name to before `:=`
    truth: Truth


def cases(lean: Lean, count: int, seed: int) -> list[Case]:
    """Cases of which `count` have a known truth."""
    found, known = list[Case](), 0
    while known < count:
        # About a seventh are lost, and one more round would cost more than a few to spare.
        numbers = range(len(found), len(found) + (count - known) * 5 // 4 + 10)
        for case in _round(lean, [Random(f"{seed}/{number}") for number in numbers]):
            found.append(case)
            known += case.truth.is_known
            if known == count:
                break
    return found


def _round(lean: Lean, randoms: list[Random]) -> Iterator[Case]:
    drafts = [_draft(random) for random in randoms]
    probes = [_compared(draft, "{} = 0") for draft in drafts]
    signatures = [
        probe if left is None else _compared(draft, _comparison(random, left))
        for random, draft, probe, (_, left) in zip(
            randoms, drafts, probes, lean.ask(probes), strict=True
        )
    ]
    for signature, answer in zip(signatures, lean.ask(signatures), strict=True):
        yield Case(signature, answer.truth)


def _draft(random: Random) -> str:
    s = Scope(random, Writer(random), random.choice([1, 2, 2, 3, 3, 4]), random.choice(TOWER))
    binders = []
    for index in range(s.pick(0, 0, 0, 1, 2)):
        type_ = grammar.variable_type(s)
        value = s.write.at(51, terms.value(s, grammar.number, type_)).text
        name, s = s.bind(type_)
        binders.append(f"({s.write.typed(name, type_)}) (h{'₀₁'[index]} : {name} = {value}) ")
    conclusion = _marked_term if s.chance(0.65) else grammar.proposition
    return f"{''.join(binders)}: {_with_variables(s.pick(0, 0, 1, 1, 2), conclusion)(s).text}"


def _with_variables(count: int, body: Form) -> Form:
    return (lambda s: grammar.named(s, _with_variables(count - 1, body))) if count else body


def _marked_term(s: Scope) -> Text:
    term = grammar.number(s)
    text = term.text if term.reach > 50 else f"({term.text})"
    return Text(_LEFT + text + _RIGHT, 50)


def _compared(draft: str, comparison: str) -> str:
    before, marked, rest = draft.partition(_LEFT)
    term, _, after = rest.partition(_RIGHT)
    return before + comparison.format(term) + after if marked else draft


def _comparison(random: Random, value: Fraction) -> str:
    """A format that compares its argument with the value, or now and then with a near miss."""
    if random.random() < 0.1:
        value = random.choice([value + 1, Fraction(value // 1), -value])
    text = str(value).replace("/", random.choice(["/", " / "]))
    if value.denominator in (2, 4, 5, 10) and abs(value) < 1000 and random.random() < 0.3:
        text = str(float(value))
    [relation] = random.choices(list(_RELATIONS), list(_RELATIONS.values()))
    return f"{{}} {relation} {text}" if random.random() < 0.8 else f"{text} {relation} {{}}"
