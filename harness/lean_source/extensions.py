"""The notations, instances and options by which a project may change what a statement means."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.lean_source.commands import Command
from harness.lean_source.cursor import CLOSING, OPENING
from harness.lean_source.declarations import Declaration
from harness.lean_source.lexer import NAME
from harness.lean_source.scopes import Extension, Scope
from harness.lean_source.source import Place, Unreadable
from harness.lean_source.table import table

if TYPE_CHECKING:
    from harness.lean_source.modules import Module

_STRING = re.compile('"[^"]*"')
_RENAMING = re.compile(r'(?:\s*:\s*\w+)?(?:\s*\([^)]*\))*\s*"[^"]*"\s*=>')
_OF_PROOFS = re.compile(r"(?::|`\()\s*(?:tactic|conv|command|attr|doElem)\b")
_SCOPED_IN = re.compile(rf"scoped\s*\[({NAME})\]")
_HEADER_MARK = re.compile(
    rf"[{re.escape(OPENING + CLOSING)}]|(?P<cut>[:,→]|->)|(?P<argument>\bfun\b|[λ$]|<\|)"
)
# Their instances hold proofs or ways to compute, and no meaning of a notation.
_HARMLESS_CLASSES = re.compile(
    r"(?:Decidable|Is[A-Z]|Measur|Borel|Lawful|Std\.)\w*|Fact|NeZero|Nonempty|Fintype"
    r"|Finite|Infinite|Nontrivial|Subsingleton|Unique|Countable|Repr|ToString|Hashable|Trans|CharP"
)
_HARMLESS_OPTIONS = re.compile(
    r"(?:weak\.)?(?:max|linter|pp|trace|synthInstance|exponentiation|backward|tactic|profiler|debug"
    r"|diagnostics|warn|compiler|Elab\.async|relaxedAutoImplicit|quotPrecheck|allowUnsafe|aesop|grind"
    r"|simprocs|doc|bootstrap|lang|format|cbv|mathlib\.tactic|experimental\.module)"
)
_CHANGES_INFERENCE = re.compile(
    r"\b(?:instance|default_instance|unification_hint|term_elab|macro|match_pattern)\b"
)


def extension(module: Module, command: Command, scope: Scope) -> Extension | None:
    """Nothing if it cannot change the meaning of a statement that we read."""
    code = module.code[command.body : command.end]
    place = Place(module.source, command.start, command.end)
    named = _SCOPED_IN.search(command.modifiers + code[:40])
    is_scoped = command.has("scoped") or re.match(r"\s*\[\s*scoped", code)
    namespace = named[1] if named else scope.namespace if is_scoped else ""
    obstacle = Unreadable(f"the project's own `{command.keyword}` is not read", place)
    found = Extension(command.start, namespace, (), obstacle)
    if command.has("match_pattern"):
        return replace(
            found, tokens=tuple(name.split(".")[-1] for name in re.findall(NAME, code)[:1])
        )
    if command.keyword == "instance" or command.has("instance"):
        return found if _may_apply(module, command, scope) else None
    if command.keyword == "attribute":
        attributes, _, names = code.partition("]")
        only_decides = all(re.search("Decidable|Classical.dec", name) for name in names.split())
        return found if _CHANGES_INFERENCE.search(attributes) and not only_decides else None
    if _OF_PROOFS.search(code.partition("=>")[0]):
        return None
    strings = _STRING.finditer(module.code, command.body, command.end)
    tokens = tuple(module.source.text[x.start() + 1 : x.end() - 1].strip() for x in strings)
    if command.keyword in ("macro_rules", "elab_rules", "unif_hint"):
        return None if module.has_own_syntax(code) else found
    renaming = _RENAMING.match(module.code, command.body, command.end)
    meant = module.code[renaming.end() : command.end].strip() if renaming else None
    if meant and ("", meant) in table().notations.get(tokens[0], ()):
        # As in `notation "ℕ" => Nat`, it only repeats Mathlib's.
        return found if module.declared_as(meant, scope, command.start) else None
    is_global = renaming and not scope.named(
        re.findall(NAME, module.code[renaming.end() : command.end].replace(".", " "))
    )
    if command.keyword == "notation" and renaming and is_global and re.fullmatch(NAME, tokens[0]):
        alone = replace(scope, variables=())
        meaning = Declaration(module, command, alone, tokens[0], renaming.end()).definition
        return replace(found, tokens=tokens[:1], meaning=meaning)
    return replace(found, tokens=tokens[:1])


def _may_apply(module: Module, command: Command, scope: Scope) -> bool:
    """An instance about a type that we do not read cannot matter to a statement that we do."""
    code = module.code[command.body : command.end].replace("priority :=", "").replace("_root_.", "")
    binders, kind = _split(re.split(r":=|\bwhere\b", code)[0])
    variables = {*re.findall(NAME, binders), *(each.binder.text for each in scope.variables)}
    name, *mentioned = re.findall(NAME, kind) or [""]
    if _HARMLESS_CLASSES.fullmatch(name):
        return False
    own = module.declared_as(name, scope, command.start)
    if own and "extends" not in module.code[own.start : own.command.end]:
        return False
    words = (word for word in mentioned if word not in variables)
    return not any(_is_unread_type(module, word, scope, command.start) for word in words)


def _split(header: str) -> tuple[str, str]:
    """The binders, with those of a `∀` or an arrow after the colon, and the class."""
    depth, cut = 0, len(header)
    for mark in _HEADER_MARK.finditer(header):
        depth += (mark[0] in OPENING) - (mark[0] in CLOSING)
        if not depth and mark["argument"]:
            break
        if not depth and mark["cut"]:
            cut = mark.end()
    return header[:cut], header[cut:]


def _is_unread_type(module: Module, name: str, scope: Scope, offset: int) -> bool:
    if own := module.declared_as(name, scope, offset):
        try:
            own.definition()
        except Unreadable:
            return True
        return False
    is_capitalised = re.fullmatch("[A-Z][a-z]+(?:[A-Z][A-Za-z]*)?", name.rpartition(".")[2])
    rows = [name, *(f"{each.namespace}.{name}" for each in scope.opened)]
    return bool(is_capitalised) and not any(map(table().rows.get, rows))


def with_option(scope: Scope, words: list[str], place: Place) -> Scope:
    match words:
        case ["autoImplicit", value]:
            return replace(scope, auto_implicit=value == "true")
        case [name, *_] if _HARMLESS_OPTIONS.match(name):
            return scope
    cause = f"the option `{''.join(words[:1])}` may change what it means"
    return replace(scope, obstacle=Unreadable(cause, place))
