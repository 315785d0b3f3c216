"""Random integers that do not repeat, and random arrays with the structure that breaks claims."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from harness.api.discrete.draws import Masses
from harness.api.ranges import Range
from harness.floats.approx import Grid
from harness.search.common.sampling import ORDINARY, WIDE, draw

# Longer ranges are sampled on every scale rather than listed.
_LISTED = 4096
# How far above their least value the first few cases let integers go.
_EARLY_REACH = (0, 2)


@dataclass
class _Node:
    options: int = 0
    children: dict[int, "_Node"] = field(default_factory=dict)
    finished: set[int] = field(default_factory=set)


class Picker:
    """Walks the tree of a body's integer draws, visiting each leaf once before any twice.

    Each draw takes the value that it has taken least, so a few cases cover all its values.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.laps = 0  # how often the whole tree has been visited
        self._leaves = 0
        self._used: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._options: dict[str, tuple[int, bool]] = {}
        self._root = _Node()
        self._node = self._root
        self._path: list[tuple[_Node, int]] = []

    def pick(self, name: str, options: range, *, is_choice: bool = False) -> int:
        node = self._node
        node.options = count = options.stop - options.start
        used = self._used[name]
        if count > _LISTED:
            offset = self._far(options)
        else:
            free = [i for i in range(count) if i not in node.finished] or [0]
            if self._leaves < len(_EARLY_REACH):
                free = free[: _EARLY_REACH[self._leaves] + 1][-2:]
            fewest = min(used[i] for i in free)
            free = [i for i in free if used[i] == fewest]
            offset = free[self.rng.integers(len(free))]
        used[offset] += 1
        self._options[name] = count, is_choice
        self._path.append((node, offset))
        self._node = node.children.setdefault(offset, _Node())
        return options.start + offset

    def _far(self, options: range) -> int:
        count = options.stop - options.start
        bits = int(self.rng.integers(count.bit_length() + 1))
        step = int.from_bytes(self.rng.bytes(bits // 8 + 1)) % 2**bits
        anchors = (0, step), (count - 1, -step), (-options.start, step), (-options.start, -step)
        return sum(anchors[self.rng.integers(4)]) % count

    def is_varied(self, values: int) -> bool:
        """Every option of each choice has been taken, and so many values of each integer."""
        return self.laps > 0 or all(
            len(self._used[name]) >= (count if is_choice else min(count, values))
            for name, (count, is_choice) in self._options.items()
        )

    def restart(self) -> None:
        self._node, self._path = self._root, []

    def finish(self) -> None:
        """The case has made all its draws."""
        self._leaves += 1
        for node, offset in reversed(self._path):
            node.finished.add(offset)
            if len(node.finished) < node.options:
                break
        else:
            self.laps += 1
            self._root = _Node()
        self.restart()


def sample(
    rng: np.random.Generator, shape: tuple[int, ...], within: Range, twins: Sequence[Grid]
) -> Grid:
    """Entries in the range. The last axis runs over cases, each with a style of its own."""
    low, high = within.float_ends
    count, size = shape[-1], int(np.prod(shape))
    style, plainness, structure = rng.random((3, count))
    values = draw(rng, low, high, size, ORDINARY).reshape(shape)
    wide = style < (0.35 if len(shape) == 1 else 0.15)
    values[..., wide] = draw(rng, low, high, size // count * wide.sum(), WIDE).reshape(
        *shape[:-1], wide.sum()
    )
    if len(shape) > 1:
        scaled = values * np.exp(WIDE * rng.uniform(-1, 1, count))
        values = np.where((style > 0.8) & (low < scaled) & (scaled < high), scaled, values)
    simple = np.array(within.simple, float)
    plain = rng.random(shape) < np.where(plainness < 0.08, 1, np.where(plainness < 0.25, 0.3, 0))
    values[plain] = simple[(len(simple) * rng.random(plain.sum()) ** 2).astype(int)]
    if len(shape) > 1 and size:
        _degenerate(rng, values, structure, low <= 0 <= high)
    if isinstance(within, Masses):
        _thin(rng, values.reshape(-1, count))
    twins = [twin for twin in twins if twin.shape == shape]
    if twins:
        close = structure > 0.85
        twin = twins[rng.integers(len(twins))][..., close]
        distance = np.where(structure[close] > 0.97, 0, 10 ** rng.uniform(-6, -1, close.sum()))
        values[..., close] = twin * (1 + distance * rng.standard_normal(twin.shape))
    return np.clip(values, low, high)


def _thin(rng: np.random.Generator, values: Grid) -> None:
    """Leave some laws few atoms, down to a point mass, and make some of those uniform."""
    thinned = np.flatnonzero(rng.random(values.shape[1]) < 0.3)
    order = rng.random((len(values), len(thinned)))
    kept = order <= np.maximum(order.min(0), rng.random(len(thinned)) ** 2)
    is_flat = rng.random(len(thinned)) < 0.25
    values[:, thinned] = kept * np.where(is_flat, 1, values[:, thinned])


def _degenerate(rng: np.random.Generator, values: Grid, structure: Grid, has_zero: bool) -> None:
    """Repeat a row or a column, or clear the last columns, in some of the cases."""
    rows, columns = len(values), values.shape[-2]
    chosen = structure < 0.06
    values[rng.integers(rows)][..., chosen] = values[0][..., chosen]
    chosen = (structure >= 0.06) & (structure < 0.12)
    values[..., rng.integers(columns), chosen] = values[..., 0, chosen]
    if has_zero and columns > 1:
        kept = rng.integers(1, columns, len(structure))
        cleared = (np.arange(columns)[:, None] >= kept) & (structure >= 0.12) & (structure < 0.25)
        values[..., cleared] = 0
