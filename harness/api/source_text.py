"""Slips in a check that only its source shows."""

import ast
import linecache
import re
from collections import Counter
from functools import lru_cache
from types import CodeType

from harness.api.system import Origin


@lru_cache(maxsize=256)
def has_equal_arguments(call: Origin) -> bool:
    """Whether the two arguments of a call read alike, or one is just another name for the other."""
    nodes = _nodes(call.code)
    stores = Counter(n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
    stores.update(n.arg for n in nodes if isinstance(n, ast.arg))
    aliases, texts = {}, []
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(new)], ast.Name(old)) if stores[new] == stores[old] == 1:
                aliases[new] = old
            case ast.Call(_, [_, _] as args) if (
                node.lineno,
                node.end_lineno,
                node.col_offset,
                node.end_col_offset,
            ) == call.position:
                texts = list(map(ast.unparse, args))
    moves_on = re.search(r"\b(next|pop)\(", " ".join(texts))
    return len({aliases.get(text, text) for text in texts}) == 1 and not moves_on


def is_a_slip(unused: Origin) -> bool:
    """A helper may hand back more than this check wants, but no result is dropped on purpose."""
    is_returned = False
    for code, instruction in ((unused.code, unused.instruction), *unused.callers):
        nodes, line = _nodes(code), Origin(code, instruction, ()).position[0] or 0
        loaded = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
        for node in nodes:
            match node:
                case ast.stmt() if not node.lineno <= line <= (node.end_lineno or 0):
                    pass
                case ast.Return(value):
                    is_returned = not isinstance(value, ast.Tuple)
                case ast.Expr(ast.Yield()):
                    pass
                case ast.Expr(value) if is_returned or not isinstance(value, ast.YieldFrom):
                    return True
                case ast.Assign([target]) | ast.AnnAssign(target) if re.search(
                    r"\b_", ast.unparse(target)
                ):
                    return False
                case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if (
                    name not in loaded
                ):
                    return True
    return not unused.callers


def _nodes(code: CodeType) -> list[ast.AST]:
    """Of the top-level statement that holds the code."""
    statements = _parsed("".join(linecache.getlines(code.co_filename)))
    holder = next((s for s in statements if (s.end_lineno or 0) >= code.co_firstlineno), None)
    return list(ast.walk(holder)) if holder else []


@lru_cache(maxsize=64)
def _parsed(source: str) -> list[ast.stmt]:
    return ast.parse(source).body
