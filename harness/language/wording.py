"""From a written-out tree back to the words of its author."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from harness.errors import ClaimError
from harness.language.functions import record_of
from harness.language.printer import show
from harness.language.structures import Rule
from harness.language.tree import (
    Call,
    Choice,
    Condition,
    N,
    Node,
    Use,
    map_children,
    substitute,
    walk,
)

Wording = Mapping[str, Any]
"""Nodes as they were written, by their text when written out, which shows no types or casts."""

# More than anyone writes by hand. Definitions that use one another twice have no end of parts.
_MOST_UNFOLDED = 50


def wording_of(nodes: Iterable[Node], write_out: Callable[[Node], Node]) -> Wording:
    wording: dict[str, Node] = {}
    for part in dict.fromkeys(_parts(nodes)):
        with suppress(ClaimError):  # it makes sense only under its binder
            wording.setdefault(show(write_out(part)), _unguarded(part))
    return wording


def folded(node: N, wording: Wording) -> N:
    """For display only, since engines must never meet a definition."""
    if not (wording and node.children) or isinstance(node, Rule):
        return node
    return wording.get(show(node)) or map_children(node, lambda child: folded(child, wording))


def _unguarded(node: Node) -> Node:
    """Without the tests that the arguments of a Lean definition are of their types."""
    match node:
        case Choice(otherwise=Call("outside", (argument,))):
            return _unguarded(argument)
    return map_children(node, _unguarded)


def _parts(nodes: Iterable[Node]) -> Iterator[Node]:
    """Those that writing out may change, and then those within the definitions that they use."""
    pending, unfolded = deque(nodes), set[Use]()
    while pending:
        for part in walk(pending.popleft()):
            match part:
                case Condition() | Use() | Choice(otherwise=Call("outside")):
                    yield part
                case Call(function) if record_of(function).formula:
                    yield part
            if isinstance(part, Use) and part not in unfolded and len(unfolded) < _MOST_UNFOLDED:
                unfolded.add(part)
                if (definition := part.definition).name not in definition.body.free:
                    values = dict(zip(definition.parameters, part.args, strict=True))
                    pending.append(substitute(definition.body, values))
