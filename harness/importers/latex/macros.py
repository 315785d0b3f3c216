"""The macros in force, and which of them can stay in the text for a maths renderer to expand."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from harness.importers.draft import single_line
from harness.importers.latex.tokens import Stream, Token, source_of

NO_VALUE = "-NoValue-"  # how xparse writes an optional argument that was left out
STAR = "\\BooleanTrue"
# Notation is a few macros deep and a line long. Anything beyond is expanded here, under limits.
_MAX_KEPT_DEPTH = 20
_MAX_KEPT_TOKENS = 2_000
_SIZES = {"\\big", "\\Big", "\\bigg", "\\Bigg"}


@dataclass(frozen=True)
class Parameter:
    form: Literal["required", "optional", "star", "delimited", "literal"] = "required"
    default: Sequence[Token] = ()
    delimiter: str = ""


@dataclass(frozen=True, eq=False)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    delimiters: tuple[Sequence[Token], Sequence[Token]] | None = None  # of a paired delimiter

    def call(self, stream: Stream, name: Token) -> Iterator[Token]:
        """Read the arguments and give the replacement, placed where the macro was used."""
        body = self._paired_body(stream, name) if self.delimiters else self.body
        arguments = self.arguments(stream, name)
        for token in body:
            if token.text in arguments:
                yield from arguments[token.text]
            else:
                text = token.text[1:] if token.text.startswith("##") else token.text
                yield Token(text, name.location, name.depth + 1, token.primitive)

    def arguments(self, stream: Stream, name: Token) -> dict[str, Sequence[Token]]:
        read = (_read_argument(parameter, stream, name) for parameter in self.parameters)
        return {f"#{n}": a for n, a in enumerate((a for a in read if a is not None), 1)}

    def _paired_body(self, stream: Stream, name: Token) -> list[Token]:
        assert self.delimiters
        left, right = self.delimiters
        if stream.accept("*"):
            before, after = ["\\left"], ["\\right"]
        else:
            size = stream.optional_word()
            before, after = ([size + "l"], [size + "r"]) if size in _SIZES else ([], [])
        return [
            *(name._replace(text=text) for text in before),
            *left,
            *self.body,
            *(name._replace(text=text) for text in after),
            *right,
        ]

    def plain_form(self) -> str:
        """The body with parameters #1 to #9, as it is when no optional argument is given."""
        numbers = iter(range(1, 10))
        arguments = {
            f"#{n}": [t.text for t in p.default]
            if p.form in ("optional", "star")
            else [f"#{next(numbers)}"]
            for n, p in enumerate([p for p in self.parameters if p.form != "literal"][:9], 1)
        }
        left, right = self.delimiters or ((), ())
        return single_line(
            source_of(
                token._replace(text=text)
                for token in (*left, *self.body, *right)
                for text in arguments.get(token.text, [token.text])
            )
        )


def _read_argument(parameter: Parameter, stream: Stream, name: Token) -> Sequence[Token] | None:
    match parameter.form:
        case "required":
            return stream.argument()
        case "optional":
            given = stream.optional()
            return parameter.default if given is None else given
        case "star":
            return [name._replace(text=STAR)] if stream.accept("*") else parameter.default
        case "delimited":
            return stream.until(parameter.delimiter, name)
        case "literal":
            stream.accept(parameter.delimiter)
            return None


class Role(IntEnum):
    NOTATION = 0  # a renderer can expand it from the exported table
    INLINE = 1  # mere notation, but not in a form that the table can hold
    STRUCTURE = 2  # it may hide or discard statements, marks or definitions


class Macros:
    def __init__(self, structural: Container[str]) -> None:
        self.defined: dict[str, Macro] = {}
        self._structural = structural
        self._shadowed: list[dict[str, Macro]] = [{}]  # for each open group
        self._exported: dict[str, Macro] = {}
        self._primitives: set[str] = set()
        self._roles: dict[str, tuple[Role, int]] = {}

    def define(self, name: str, macro: Macro, *, local: bool = True) -> None:
        # A new name outlives its group, as it does in plasTeX. A redefinition does not.
        if local and name in self.defined:
            self._shadowed[-1].setdefault(name, self.defined[name])
        self.defined[name] = macro
        self._roles.clear()

    def meaning(self, token: Token) -> Macro:
        """What \\let copies."""
        if token.text in self.defined and not token.primitive:
            return self.defined[token.text]
        self._primitives.add(token.text)
        return Macro([token._replace(primitive=True)])

    def open_group(self) -> None:
        self._shadowed.append({})

    def close_group(self) -> None:
        if len(self._shadowed) > 1 and (restored := self._shadowed.pop()):
            self.defined |= restored
            self._roles.clear()

    def role(self, name: str) -> Role:
        return self._judge(name, 0)[0]

    def keep(self, name: str) -> None:
        """Notation stays in some text, so the table must give it the meaning that it has now."""
        if name not in self._exported:
            self._exported[name] = macro = self.defined[name]
            for token in macro.body:
                if token.text in self.defined:
                    self.keep(token.text)

    def table(self) -> dict[str, str]:
        """Names without their backslash, to bodies."""
        unused = {
            name: macro
            for name, macro in self.defined.items()
            if name not in self._primitives and self.role(name) != Role.STRUCTURE
        }
        return {
            name[1:]: macro.plain_form()
            for name, macro in sorted((unused | self._exported).items())
            if _is_plain_name(name)
        }

    def _judge(self, name: str, depth: int) -> tuple[Role, int]:
        """The role of a macro, and the number of tokens in its full expansion."""
        if name in self._roles:
            return self._roles[name]
        self._roles[name] = Role.STRUCTURE, 0  # if it is met again, it is recursive
        macro = self.defined[name]
        texts = {token.text for token in macro.body}
        count = sum(parameter.form != "literal" for parameter in macro.parameters)
        discards = any(f"#{n + 1}" not in texts for n in range(count))
        if discards or depth > _MAX_KEPT_DEPTH or any(t in self._structural for t in texts):
            return self._roles[name]
        exportable = (
            all(parameter.form == "required" for parameter in macro.parameters)
            and macro.delimiters is None
            and self._exported.get(name, macro) is macro
            and name not in self._primitives
            and _is_plain_name(name)
        )
        role = Role.NOTATION if exportable else Role.INLINE
        size = len(macro.body) * max([1, *(len(p.default) for p in macro.parameters)])
        for token in macro.body:
            if token.text in self.defined and token.primitive:
                role = max(role, Role.INLINE)
            elif token.text in self.defined:
                inner_role, inner_size = self._judge(token.text, depth + 1)
                role, size = max(role, inner_role), size + inner_size
        self._roles[name] = (Role.STRUCTURE, 0) if size > _MAX_KEPT_TOKENS else (role, size)
        return self._roles[name]


def _is_plain_name(name: str) -> bool:
    return name.isascii() and name[1:].isalpha() and len(name) < 100
