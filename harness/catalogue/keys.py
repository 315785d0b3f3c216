"""The keys of the catalogue format. Validation and the JSON Schema both come from here."""

from enum import Enum, auto
from typing import NamedTuple

FORMAT = 1


class Shape(Enum):
    TEXT = auto()
    REASON = auto()  # text that switches something on, so `false` would be a trap
    TEXTS = auto()  # one text or a list
    FLAG = auto()
    TABLE = auto()  # names to texts
    TABLES = auto()
    NAMED_TABLES = auto()
    DEFINITIONS = auto()
    CHECKS = auto()
    DERIVED = auto()  # a flag, or one mapping or a list
    STATEMENTS = auto()
    ATTACHMENTS = auto()


class Key(NamedTuple):
    shape: Shape
    meaning: str
    required: bool = False


FILE_KEYS = {
    "format": Key(Shape.TEXT, f"The format's version, {FORMAT}."),
    "chapter": Key(Shape.TEXT, "The heading for this file's statements."),
    "macros": Key(Shape.TABLE, "LaTeX macros: a name to its body, with #1 to #9."),
    "dochome": Key(Shape.TEXT, "The address of the Lean documentation."),
    "equations": Key(Shape.TABLE, "Labelled LaTeX that statements cite."),
    "variables": Key(Shape.TABLE, "Default domains for the checks in this file."),
    "define": Key(Shape.DEFINITIONS, "Definitions for the checks in this file."),
    "meanings": Key(Shape.TABLE, "A Lean definition's header, to a formula for its value."),
    "derived": Key(Shape.FLAG, "With false, no statement of the project is checked from its Lean."),
    "survivors": Key(Shape.NAMED_TABLES, "For a definition, why a mutant of it is not caught."),
    "statements": Key(Shape.STATEMENTS, "The statements."),
    "attach": Key(Shape.ATTACHMENTS, "Additions to statements of other files, by id or alias."),
}

ATTACHMENT_KEYS = {
    "check": Key(Shape.CHECKS, "One check or a list."),
    "define": Key(Shape.DEFINITIONS, "Definitions for this statement and all that rest on it."),
    "derived": Key(Shape.DERIVED, "Settings for the checks derived from its Lean, or false."),
    "unchecked": Key(Shape.REASON, "Why this statement cannot be checked."),
    "note": Key(Shape.TEXT, "A remark, shown with the statement."),
    "tags": Key(Shape.TEXTS, "Any words. 'external': only cited. 'reconstructed': inferred."),
}

STATEMENT_KEYS = {
    "id": Key(Shape.TEXT, "Any LaTeX label.", required=True),
    "kind": Key(Shape.TEXT, "definition, lemma, theorem or any other word.", required=True),
    "statement": Key(Shape.TEXT, "The text, in LaTeX.", required=True),
    "title": Key(Shape.TEXT, "A short name, in LaTeX."),
    "number": Key(Shape.TEXT, "Its number in the blueprint."),
    "source": Key(Shape.TEXT, "Where the text comes from."),
    "aliases": Key(Shape.TEXTS, "Other labels of this statement."),
    "uses": Key(Shape.TEXTS, "What the statement uses."),
    "proof_uses": Key(Shape.TEXTS, "What its proof uses."),
    "inferred": Key(Shape.TEXTS, "Those of its edges that were guessed from names in the Lean."),
    "lean": Key(Shape.TEXTS, "Its Lean declarations."),
    "leanok": Key(Shape.FLAG, "The statement is formalized."),
    "proof_leanok": Key(Shape.FLAG, "The proof is formalized."),
    "mathlibok": Key(Shape.FLAG, "It is in Mathlib."),
    "notready": Key(Shape.FLAG, "It is not ready to be formalized."),
    **ATTACHMENT_KEYS,
}

INLINE_KEYS = {
    "for": Key(Shape.TABLE, "Each variable's domain: '(0, 1]', 'int [1, inf)', 'set of int', ..."),
    "let": Key(Shape.TABLE, "Abbreviations."),
    "assume": Key(Shape.TEXTS, "Hypotheses; each guards all that follows."),
    "claim": Key(Shape.TEXTS, "A condition, or a list of them."),
}

PYTHON_KEY = Key(Shape.TEXT, "A function in checks/, as module.function.")

CHECK_KEYS = {
    **INLINE_KEYS,
    "python": PYTHON_KEY,
    "scope": Key(Shape.REASON, "The model, family or part of the statement that is covered."),
    "examples": Key(Shape.TABLES, "Points that are always tried first."),
    "known": Key(Shape.REASON, "Why this check is known to fail."),
}

DERIVED_KEYS = {
    "name": Key(Shape.TEXT, "The Lean theorem that is meant, if the statement has several."),
    "examples": CHECK_KEYS["examples"],
    "known": CHECK_KEYS["known"],
    "unchecked": Key(Shape.REASON, "Why this theorem is not to be checked."),
}

DEFINITION_KEYS = {
    "python": PYTHON_KEY,
    "lean": Key(Shape.TEXT, "The full name of a definition in the repository's Lean."),
}
