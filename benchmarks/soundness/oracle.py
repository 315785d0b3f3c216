"""The meaning that docs/claims.md gives to a text, by brute force. It uses nothing of `harness`.

Python parses the text. A set is a frozenset and a list is a list.
"""

import ast
from fractions import Fraction
from functools import cache, cmp_to_key, partial, reduce
from math import inf

from sympy import isprime

from benchmarks.soundness.arithmetic import (
    FUNCTIONS,
    Undefined,
    Unknown,
    equal,
    floor,
    need,
    operate,
    order,
    plain,
    small,
    whole,
)

# Of an endless range, the members up to this size are tried.
WINDOW = 40
_MOST_STEPS = 200_000
_ORDERS = {"Lt": (-1,), "LtE": (-1, 0), "Gt": (1,), "GtE": (0, 1)}
_FOLDS = {"sum": "Sum", "prod": "Product", "max": "Max", "min": "Min"}
_FRACTIONS = sorted({Fraction(n, d) for n in range(-6, 7) for d in (1, 2, 3)}, key=abs)


class _Hole(Unknown):
    """An undefined item of a collection. It counts only where it is used."""


@cache
def parsed(text):
    tree = ast.parse(text.strip(), mode="eval").body
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            node.value = Fraction(text.strip()[node.col_offset : node.end_col_offset])
    return tree


def _kind(node):
    return type(node).__name__


def _set(items):
    need(not any(isinstance(item, float) for item in items), Unknown)
    return frozenset(items)


def _listed(collection):
    return sorted(collection, key=plain) if isinstance(collection, frozenset) else collection


def _folded(kind, terms):
    if kind in ("Sum", "Product"):
        return reduce(
            partial(operate, "Add" if kind == "Sum" else "Mult"), terms, int(kind != "Sum")
        )
    need(terms)
    return plain((max if kind == "Max" else min)(terms, key=cmp_to_key(order)))


def _same(x, y):
    if isinstance(x, frozenset):
        return all(any(equal(a, b) for b in ys) for xs, ys in ((x, y), (y, x)) for a in xs)
    return len(x) == len(y) and all(map(equal, x, y)) if isinstance(x, list) else equal(x, y)


class Oracle:
    """`is_bounded` promises that what settles an endless range of integers lies in the window."""

    def __init__(self, values, let, define, is_bounded=False):
        self.values, self._let, self._is_bounded, self._steps = values, let, is_bounded, 0
        self._define = {head.split("(")[0]: (parsed(head), body) for head, body in define.items()}
        self._called = cache(self._called)

    def __call__(self, text, **bound):
        try:
            return self._value(parsed(text), self.values | bound)
        except (RecursionError, OverflowError):
            raise Unknown from None

    def _value(self, node, env):
        self._steps += 1
        need(self._steps < _MOST_STEPS, Unknown)
        value = partial(self._value, env=env)
        match node:
            case ast.Constant(number):
                return number
            case ast.Name(name) if name in env:
                return env[name]
            case ast.Name(name) if name in self._let:
                return self._value(parsed(self._let[name]), self.values)
            case ast.Name(name) if name in self._define:
                return self._called(name)
            case ast.UnaryOp(ast.Not(), inner):
                return not value(inner)
            case ast.UnaryOp(ast.USub(), inner):
                return operate("Sub", 0, value(inner))
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(map(value, parts))
            case ast.IfExp(test, then, otherwise):
                return value(then if value(test) else otherwise)
            case ast.BinOp(left, op, right):
                return self._binary(_kind(op), value(left), right, env)
            case ast.Compare(left, ops, rights):
                links = zip([left, *rights], ops, rights, strict=False)
                return all(self._compared(x, _kind(op), y, env) for x, op, y in links)
            case ast.List(items) | ast.Set(items):
                found = list(map(value, items))
                return found if isinstance(node, ast.List) else _set(found)
            case ast.Dict():
                return frozenset()
            case ast.ListComp(item, clauses) | ast.SetComp(item, clauses):
                found = [self._value(item, inner) for inner in self._clauses(clauses, env)]
                return found if isinstance(node, ast.ListComp) else _set(found)
            case ast.Subscript(collection, index):
                items, place = _listed(value(collection)), whole(plain(value(index)), 0)
                need(place < len(items))
                return items[place]
            case ast.Call(ast.Name(name), args):
                return self._call(name, args, env)
        raise Unknown

    def _item(self, node, env):
        try:
            return self._value(node, env)
        except Undefined:
            raise _Hole from None

    def _unless_spared(self, node, env, is_spared):
        """An operand that need not be evaluated, because the other one is empty."""
        return (self._item if is_spared else self._value)(node, env)

    def _binary(self, op, x, right, env):
        y = self._unless_spared(right, env, x == frozenset())
        if isinstance(x, frozenset):
            return {"BitOr": x | y, "BitAnd": x & y, "Sub": x - y}[op]
        return operate(op, x, y)

    def _compared(self, left, op, right, env):
        y = self._value(right, env)
        x = self._unless_spared(left, env, y in ([], frozenset()))
        if op in ("In", "NotIn"):
            return any(equal(x, member) for member in y) == (op == "In")
        return order(x, y) in _ORDERS[op] if op in _ORDERS else _same(x, y) == (op == "Eq")

    def _clauses(self, clauses, env):
        if not clauses:
            yield env
            return
        for member in _listed(self._value(clauses[0].iter, env)):
            inner = env | {clauses[0].target.id: member}
            if all(self._value(test, inner) for test in clauses[0].ifs):
                yield from self._clauses(clauses[1:], inner)

    def _called(self, name, *args):
        head, body = self._define[name]
        parameters = [parameter.id for parameter in getattr(head, "args", ())]
        return self._value(parsed(body), dict(zip(parameters, args, strict=True)))

    def _call(self, name, args, env):
        value = partial(self._value, env=env)
        match name, args:
            case "implies", (premise, conclusion):
                return not value(premise) or value(conclusion)
            case "iff", (left, right):
                return value(left) == value(right)
            case "ForAll" | "Exists", (body, *indices):
                return self._quantified(name == "Exists", body, indices, env)
            case "Sum" | "Product" | "Max" | "Min" | "Count", (body, index):
                scopes, is_whole = self._scopes(index, env)
                need(is_whole, Unknown)
                terms = [self._value(body, inner) for inner in scopes]
                return _folded("Sum" if name == "Count" else name, terms)
            case "join", (first, second):
                return value(first) + value(second)
            case "len", (collection,):
                return len(value(collection))
            case _, (ast.List(items) | ast.Set(items),) if name in _FOLDS:
                terms = list(map(value, items))
                return _folded(_FOLDS[name], terms if _kind(args[0]) == "List" else _set(terms))
            case _, (first, *rest) if name in _FOLDS:
                return _folded(_FOLDS[name], list(map(value, args)) if rest else value(first))
            case "integers" | "primes", ends:
                members, is_whole = self._range(name == "primes", ends, env)
                need(is_whole, Unknown)
                return frozenset(members)
        if name in self._define:
            # An argument is evaluated only where it is used.
            return self._called(name, *(self._item(arg, env) for arg in args))
        need(name in env or name in FUNCTIONS, Unknown)
        return (env.get(name) or FUNCTIONS[name])(*[plain(value(arg)) for arg in args])

    def _range(self, of_primes, ends, env):
        """The members, and whether they are all that matter."""
        endless = {"inf": inf, "-inf": -inf}
        low, high = (endless.get(ast.unparse(end)) or plain(self._value(end, env)) for end in ends)
        first = -WINDOW if low == -inf else -floor(-low)
        last = WINDOW if high == inf else floor(high)
        if self._is_bounded:
            first, last = max(first, -WINDOW), min(last, WINDOW)
        members = range(first, first + small(last + 1 - first, 3000))
        is_whole = self._is_bounded or inf not in (-low, high)
        return [n for n in members if not of_primes or isprime(n)], is_whole

    def _scopes(self, index, env):
        target, *over = index.elts
        match over:
            case [ast.Name("real" | "rational")]:
                members, is_whole = _FRACTIONS, False
            case [ast.Name("int" | "primes" as kind)]:
                members, is_whole = self._range(kind == "primes", map(parsed, ("-inf", "inf")), env)
            case [ast.Call(ast.Name("primes"), ends)]:
                members, is_whole = self._range(True, ends, env)
            case [collection]:
                members, is_whole = _listed(self._value(collection, env)), True
            case _:
                members, is_whole = self._range(False, over, env)
        if isinstance(target, ast.Tuple):
            names = [name.id for name in target.elts]
            return [env | dict(zip(names, row, strict=True)) for row in members], is_whole
        return [env | {target.id: member} for member in members], is_whole

    def _quantified(self, decisive, body, indices, env):
        if not indices:
            return self._value(body, env)
        scopes, is_whole = self._scopes(indices[0], env)
        failures = set() if is_whole else {Unknown}
        for inner in scopes:
            try:
                if self._quantified(decisive, body, indices[1:], inner) == decisive:
                    return decisive
            except (Undefined, Unknown) as failure:
                failures.add(Undefined if isinstance(failure, Undefined) else Unknown)
        need(Unknown not in failures, Unknown)
        need(not failures)
        return not decisive
