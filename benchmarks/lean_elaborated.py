"""Compare our reading of statements with our reading of Lean's own printing of them.

    python -m benchmarks.lean_elaborated FILE [--show OUTCOME ...]

Each line of FILE is a JSON object with `header`, `statement`, and `goal` as Lean prints it under
Mathlib. The exit code is 1 if two readings differ.

The printer drops the types of numerals, of casts and of some binders. Binders get back the types
that the statement writes, and the casts are tried at each number type. If the readings still
differ, a statement whose types the goal may not fix is set aside, provided that the two agree in
everything but types and that ours has as many casts as Lean's.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable

NUMBER_TYPES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℝ": "Real", "ℂ": "Complex"}
CAST = "Coe.coe"
Tree = str | list["Tree"]


class Outcome(StrEnum):
    SAME = "same"
    AMBIGUOUS = "same but for types that the printer drops"
    STATEMENT_UNREAD = "statement unread"
    GOAL_UNREAD = "goal unread"
    DIFFER = "differ"


def as_theorem(goal: str) -> str:
    # A shadowed name is marked with a dagger, which cannot be typed.
    goal = re.sub("✝([⁰¹²³⁴⁵⁶⁷⁸⁹]*)", lambda m: f"_hidden{m[1].encode().hex()}", goal)
    *entries, conclusion = re.split(r"\n(?=\S)", goal)
    binders = [f"[{entry}]" if entry.startswith("inst_") else f"({entry})" for entry in entries]
    return "\n ".join(["theorem printed", *binders, f":{conclusion.removeprefix('⊢')}"])


def with_binder_types(goal: str, statement: str) -> str:
    """Give the variables of `∃`, `fun` and `{x | _}` the types that the statement writes."""

    def typed(name: str) -> str:
        pattern = rf"(?<![\w'.]){re.escape(name)}(?: [\w']+)* ?: ?([^,|(){{}}=↦:]+)[,|)}}=↦]"
        types = {found.strip() for found in re.findall(pattern, statement)}
        return f"{name} : {types.pop()}" if len(types) == 1 else name

    def listed(match: re.Match[str]) -> str:
        binders = (typed(name) for name in match[2].split())
        return match[1] + "".join(f" ({text})" if ":" in text else f" {text}" for text in binders)

    goal = re.sub(r"(∃!?|\bfun)((?: [\w']+)+)(?=,| =>)", listed, goal)
    return re.sub(r"(?<=\{)[\w']+(?= \|)", lambda match: typed(match[0]), goal)


def with_cast_types(goal: str, type_: str) -> str:
    """Only casts of a name are typed. The operators around them carry the type to the others."""
    return re.sub(r"↑+[\w'.]+", rf"(\g<0> : {type_})", goal)


def spellings(row: dict[str, str]) -> list[str]:
    goals = [with_binder_types(row["goal"], row["statement"]), row["goal"]]
    types = [*NUMBER_TYPES, *re.findall(r"ZMod \w+|NNReal|ℝ≥0", row["statement"])]
    goals += [with_cast_types(goal, type_) for goal in goals for type_ in types]
    return [as_theorem(goal) for goal in dict.fromkeys(goals)]


def read(header: str, theorem: str) -> str:
    source = Source("t.lean", f"{header}\n{theorem} := sorry\n")
    if not (theorems := Project(lambda name: None).theorems(source)):
        raise Unreadable("no theorem")
    shown = theorems[-1].elaborated().show()
    if unread := re.search(r"‹(.*?) \S+›", shown):
        raise Unreadable(unread[1])
    return shown


def parse(words: Iterator[str]) -> list[Tree]:
    return [parse(words) if word == "(" else word for word in iter(words.__next__, ")")]


def untyped(tree: Tree) -> Tree:
    if isinstance(tree, str):
        return "_" if tree in NUMBER_TYPES.values() else tree
    if tree[0] == "Subtype":
        return "_"
    return untyped(tree[-1]) if tree[0] == CAST else [untyped(part) for part in tree]


def outline(shown: str) -> str:
    """Variables are numbered afresh, since a type may have bound some."""
    tree = untyped(parse(iter(re.findall(r"[(),]|[^\s(),]+", shown + ")"))))
    numbers: dict[str, int] = {}
    return re.sub(
        r"\bx\d+", lambda name: f"x{numbers.setdefault(name[0], len(numbers))}", str(tree)
    )


def may_hide_types(row: dict[str, str]) -> bool:
    """Whether the goal has a cast, or has lost an ascription or the type of a binder."""
    number_type = rf":\s*[{''.join(NUMBER_TYPES)}]"
    lost = len(re.findall(number_type, row["statement"])) > len(
        re.findall(number_type, row["goal"])
    )
    return (
        lost or "↑" in row["goal"] or bool(re.search(rf"\d\)*\s*{number_type}", row["statement"]))
    )


def compare(row: dict[str, str]) -> tuple[Outcome, str]:
    try:
        ours = read(row["header"], row["statement"])
    except Unreadable as refusal:
        return Outcome.STATEMENT_UNREAD, refusal.cause
    readings, causes = [], []
    for theorem in spellings(row):
        try:
            readings.append(read(row["header"], theorem))
        except Unreadable as refusal:
            causes.append(refusal.cause)
        if ours in readings:
            return Outcome.SAME, ours
    if not readings:
        return Outcome.GOAL_UNREAD, causes[0]
    alike = outline(ours) in map(outline, readings)
    casts_match = ours.count(CAST) == len(re.findall("↑+", row["goal"]))
    excused = alike and casts_match and may_hide_types(row)
    detail = f"statement: {ours}\ngoal:      {readings[0]}"
    return Outcome.AMBIGUOUS if excused else Outcome.DIFFER, detail


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "--show",
        nargs="+",
        default=[],
        choices=[outcome.name.lower() for outcome in Outcome],
        help="print these rows too",
    )
    options = parser.parse_args()
    details = {outcome: Counter[str]() for outcome in Outcome}
    for line in options.file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        outcome, detail = compare(row)
        details[outcome][detail] += 1
        if outcome is Outcome.DIFFER or outcome.name.lower() in options.show:
            print(f"{outcome}:\n{row['statement']}\n{row['goal']}\n{detail}\n")
    for outcome, counts in details.items():
        print(f"{counts.total():6} {outcome}")
        if outcome in (Outcome.STATEMENT_UNREAD, Outcome.GOAL_UNREAD):
            for cause, count in counts.most_common(12):
                print(f"{count:12} {cause}")
    sys.exit(bool(details[Outcome.DIFFER]))


if __name__ == "__main__":
    main()
