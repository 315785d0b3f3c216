"""Evaluating a tree on a whole batch of points at once."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from harness.floats.approx import (
    EPS,
    TINY,
    Approx,
    Grid,
    Truth,
    as_real,
    better,
    doubted,
    exact,
    is_whole,
    rounded,
    scattered,
    select,
    undefined_at,
    unknown,
)
from harness.floats.body import Body
from harness.floats.by_balls import as_floats
from harness.floats.cuts import on_axis_of_cuts
from harness.floats.derivatives import partial_derivative
from harness.floats.limits import limit
from harness.floats.members import chosen_item, entry, folded
from harness.floats.operations import operate
from harness.floats.primes import TABLED
from harness.floats.quadrature.adaptive import integral
from harness.floats.quadrature.precision import FULL, Precision
from harness.floats.quantifiers import Visit, visited
from harness.floats.roots import root
from harness.floats.rows import Rows
from harness.floats.stable_forms import alternative, replacement
from harness.floats.steps import sign_of_difference
from harness.floats.sums import series
from harness.floats.whole import (
    by_size,
    grows_fast,
    has_rule,
    is_integral,
    is_of_integers,
    order,
    whole_floats,
)
from harness.floats.work import DEFAULT_WORK, OVERHEAD, Kept, Meter, cost, operation_cost
from harness.language.calculus import PARTIAL, partial_parts, slope_at_point
from harness.language.functions import record_of
from harness.language.structures import Entry, Fold, Items, Recursion, Span
from harness.language.totality import partial_items
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    PythonCall,
    Quantifier,
    substitute,
)
from harness.language.types import Type

_CONSTANTS = {
    "pi": Approx(np.asarray(np.pi), np.asarray(EPS)),
    "E": Approx(np.asarray(math.e), np.asarray(EPS)),
    "EulerGamma": Approx(np.asarray(np.euler_gamma), np.asarray(EPS)),
    "I": exact(1j),
    "inf": exact(np.inf),
}
_BINDERS: dict[str, Callable[..., Approx]] = {
    "Integral": integral,
    "Sum": series,
    "Product": series,
    "Root": root,
    "Limit": limit,
}
# A result with a larger relative error is worth computing in a second way.
_ACCURATE = 2.0**-44
# A branch that costs more than this is computed only for the rows that take it.
_COSTLY = 300


class FloatEvaluator:
    """Values and truths at the points in `env`. Each subtree is computed once.

    `work` is what one Sum or Integral may spend on hard rows, in the units of `cost`.
    Rows that would need more are unknown.
    """

    def __init__(
        self,
        env: Mapping[str, Approx],
        work: float = DEFAULT_WORK,
        precision: Precision = FULL,
        kept: Kept | None = None,
    ) -> None:
        self.env = env
        self.meter = Meter(work, precision, kept=kept or Kept())
        self._values: dict[Expr, Approx] = {}
        self._visits: dict[Quantifier, tuple[Visit, tuple[int, ...]]] = {}
        self._orders: dict[Compare, Truth] = {}

    @property
    def cost(self) -> float:
        """The work done so far, in rough nanoseconds. It is the same in every run."""
        return self.meter.spent

    def sharpen(self, mask: Grid) -> None:
        """Use full precision for the cases in the mask, and for all that is not computed yet."""
        rows, everywhere = np.flatnonzero(mask), np.arange(len(mask))
        self.meter.precision = FULL
        sharp = self.sharing({name: value[rows] for name, value in self.env.items()}, self.meter)
        self._values = {
            expr: scattered(len(mask), [(everywhere, rough), (rows, sharp.value(expr))])
            for expr, rough in self._values.items()
            if isinstance(expr, Binder)
        }
        self._visits, self._orders = {}, {}

    @classmethod
    def sharing(cls, env: Mapping[str, Approx], meter: Meter) -> "FloatEvaluator":
        evaluator = cls(env)
        evaluator.meter = meter
        return evaluator

    def value(self, expr: Expr) -> Approx:
        with np.errstate(all="ignore"):
            return self._value(expr)

    def truth(self, condition: Condition) -> Truth:
        with np.errstate(all="ignore"):
            return self._truth(condition)

    def visit(self, node: Quantifier) -> tuple[Visit, tuple[int, ...]]:
        """Its members in flat rows, and the shape that those rows came from."""
        if node not in self._visits:
            rows, shape = self._rows(node)
            self._visits[node] = visited(rows, node), shape
        return self._visits[node]

    def _rows(self, node: Node) -> tuple[Rows, tuple[int, ...]]:
        shape, env = self._flattened(node.free)
        return Rows(self.sharing(env, self.meter), math.prod(shape)), shape

    def _value(self, expr: Expr) -> Approx:
        if (known := self._values.get(expr)) is None:
            known = self._values[expr] = self._compute(expr)
        return known

    def _compute(self, expr: Expr) -> Approx:
        match expr:
            case Call(function) if function == PARTIAL:
                inner, place, order = partial_parts(expr)
                return self._in_type(inner, partial(partial_derivative, place, order))
            case Call():
                return self._call(expr)
            case Name(name):
                return self.env[name]
            case Number(value):
                return rounded(value)
            case Constant(name):
                return _CONSTANTS[name]
            case Choice():
                return self._choice(expr)
            case Binder("Derivative"):
                return self._derivative(expr)
            case Binder():
                return self._binder(expr)
            case Entry(Items((_, *_) as items, False) as listed, index):
                self.meter.spent += OVERHEAD * (2 + len(items) // 4)
                item = chosen_item(list(map(self._value, items)), self._value(index))
                for other in partial_items(listed):
                    item = doubted(item, ~self._value(other).trusted)
                return item
            case Fold("Sum", body, variable, Span(kind, low, high) as span) if (
                span.is_finite and not body.free - {variable}
            ):
                # Its running totals are then kept.
                return self._value(Binder("Sum", body, variable, (low, high), kind == "primes"))
            case Entry() | Fold() | Recursion():
                return self._by_rows(expr)
            case PythonCall(reference, args, caller):
                result: Approx = (
                    caller(reference, list(map(self._value, args))) if caller else unknown()
                )
                self.meter.spent += OVERHEAD + cost(expr) * result.value.size
                return result
        raise TypeError(f"{type(expr).__name__} must be expanded before it is evaluated")

    def _by_rows(self, expr: Entry | Fold | Recursion) -> Approx:
        rows, shape = self._rows(expr)
        if isinstance(expr, Recursion):
            return _reshaped(as_floats(rows, expr, np.arange(rows.count)), shape)
        return _reshaped(
            entry(rows, expr) if isinstance(expr, Entry) else folded(rows, expr), shape
        )

    def _call(self, expr: Call) -> Approx:
        if expr.function in TABLED and (
            expr.function != "prime" or expr.args[0].type <= Type.INTEGER
        ):
            return TABLED[expr.function](as_real(self._value(expr.args[0])), self.meter)
        if expr.function == "mod" and has_rule(expr) and grows_fast(expr.args[0]):
            result = self._made_exact(expr, unknown())
            return result if result.trusted.all() else better(result, self._rounded_call(expr))
        result = self._rounded_call(expr)
        if not record_of(expr.function).steps or expr.type > Type.RATIONAL:
            return result
        is_exact = has_rule(expr) or all(map(is_integral, expr.args))
        return self._made_exact(expr, result) if is_exact and not is_whole(result).all() else result

    def _made_exact(self, expr: Call, rough: Approx) -> Approx:
        """A step function of integers has a value that rounding would lose altogether."""
        rows, shape = self._rows(expr)
        flat = _reshaped(rough.spread_to(shape), (-1,))
        inexact = np.flatnonzero(~is_whole(flat))
        if has_rule(expr):
            found = scattered(rows.count, whole_floats(rows, expr, inexact))
        else:
            found = as_floats(rows, expr, inexact)
        return _reshaped(better(flat, found), shape)

    def _rounded_call(self, expr: Call) -> Approx:
        is_real = expr.type is not Type.COMPLEX
        if is_real and (form := replacement(expr)):
            return self._value(form)
        result = self._in_type(expr, operate)
        self.meter.spent += OVERHEAD + operation_cost(expr.function) * result.value.size
        if is_real and (form := alternative(expr)):
            accurate = result.error < _ACCURATE * result.size + 2 * TINY
            if not accurate.all():
                return better(result, self._value(form))
        return result

    def _in_type(self, expr: Call, form: Callable[..., Approx]) -> Approx:
        """Casts are put off, since the real forms are faster and sharper where they apply."""
        first, *rest = map(self._value, expr.args)
        if expr.type is not Type.COMPLEX and not first.is_complex:
            return form(expr.function, first, *rest, meter=self.meter)
        on_axis = on_axis_of_cuts(expr, self._value)
        result = form(expr.function, first, *rest, meter=self.meter, on_axis=on_axis)
        if expr.type is not Type.COMPLEX or result.is_complex or result.trusted.all():
            return result
        first = Approx(first.value + 0j, first.error)
        return better(result, form(expr.function, first, *rest, meter=self.meter, on_axis=on_axis))

    def _choice(self, choice: Choice) -> Approx:
        truth = self._truth(choice.condition)
        then, otherwise = (
            self._where(~truth.false, choice.then),
            self._where(truth.false, choice.otherwise),
        )
        return doubted(select(truth.false, otherwise, then), ~(truth.true | truth.false))

    def _where(self, mask: Grid, expr: Expr) -> Approx:
        """The value, at least where the mask is set."""
        if not mask.any():
            return unknown()
        if mask.all() or cost(expr) < _COSTLY or not expr.free:
            return self._value(expr)
        shape, env = self._flattened(expr.free, mask.shape)
        rows = np.flatnonzero(np.broadcast_to(mask, shape))
        taken = self.sharing({name: value[rows] for name, value in env.items()}, self.meter)
        return _reshaped(scattered(math.prod(shape), [(rows, taken._value(expr))]), shape)

    def _derivative(self, binder: Binder) -> Approx:
        slope = slope_at_point(binder)
        if slope is None:
            return unknown()
        # log(x) has no derivative at -1, although 1/x has a value there.
        around, point = self, binder.ends[0]
        if point.type is Type.COMPLEX:
            # Nor has it one in the plane, as an error in the point reveals.
            z, point = self._value(point), Name(binder.variable, Type.COMPLEX)
            blurred = Approx(z.value + 0j, z.error + EPS * z.size + TINY)
            around = self.sharing({**self.env, point.name: blurred}, self.meter)
        height = around._value(substitute(binder.body, {binder.variable: point}))
        return undefined_at(doubted(self._value(slope), ~height.trusted), np.isnan(height.value))

    def _binder(self, binder: Binder) -> Approx:
        ends = [as_real(self._value(end)) for end in binder.ends]
        names = binder.body.free - {binder.variable}
        shape, env = self._flattened(names, *(end.shape for end in ends))
        if 0 in shape or (binder.kind == "Limit" and binder.ends[0].type is Type.COMPLEX):
            return unknown(shape)
        body = Body(binder, env, self.meter, self.sharing)
        self.meter.spent += 10 * OVERHEAD
        ends = [_reshaped(end.spread_to(shape), (-1,)) for end in ends]
        return _reshaped(_BINDERS[binder.kind](body, *ends), shape)

    def _flattened(
        self, names: frozenset[str], *shapes: tuple[int, ...]
    ) -> tuple[tuple[int, ...], dict[str, Approx]]:
        """The common shape, and each variable as a scalar or with one entry for each row."""
        env = {name: self.env[name] for name in names}
        shape = np.broadcast_shapes(*shapes, *(value.shape for value in env.values()))

        def flat(part: Grid) -> Grid:
            return np.broadcast_to(part, shape).ravel() if part.ndim else part

        return shape, {name: Approx(flat(x.value), flat(x.error)) for name, x in env.items()}

    def _truth(self, condition: Condition) -> Truth:
        if isinstance(condition, Compare):
            if condition not in self._orders:
                self._orders[condition] = self._compare(condition)
            return self._orders[condition]
        if isinstance(condition, Quantifier):
            visit, shape = self.visit(condition)
            found = visit.truth(condition.kind)
            return Truth(found.true.reshape(shape), found.false.reshape(shape))
        assert isinstance(condition, Logic)
        # A part counts only where the earlier ones certainly let the evaluation reach it.
        reached, settled = np.asarray(True), np.asarray(False)
        for part in condition.parts:
            truth = self._truth(part)
            onward, final = (
                (truth.true, truth.false) if condition.op == "and" else (truth.false, truth.true)
            )
            reached, settled = reached & onward, settled | (reached & final)
        return Truth(reached, settled) if condition.op == "and" else Truth(settled, reached)

    def _compare(self, compare: Compare) -> Truth:
        left, right = self._value(compare.left), self._value(compare.right)
        if compare.op not in ("==", "!="):
            left, right = as_real(left), as_real(right)
        below, equal, above = sign_of_difference(left, right)
        if compare.left == compare.right:
            equal = left.trusted
        if is_of_integers(compare) and not (decided := below | equal | above).all():
            rows, shape = self._rows(compare)
            signs = np.array([np.broadcast_to(x, shape).ravel() for x in (below, equal, above)])
            for some in by_size(rows, np.flatnonzero(~np.broadcast_to(decided, shape))):
                signs[:, some] = order(rows.taken(some), compare.left, compare.right)
            below, equal, above = signs.reshape(3, *shape)
        if compare.op in ("==", "!="):
            differ = below | above
            return Truth(equal, differ) if compare.op == "==" else Truth(differ, equal)
        if compare.op in (">", ">="):
            below, above = above, below
        strict = compare.op in ("<", ">")
        return Truth(below, equal | above) if strict else Truth(below | equal, above)


def _reshaped(x: Approx, shape: tuple[int, ...]) -> Approx:
    return Approx(x.value.reshape(shape), x.error.reshape(shape))
