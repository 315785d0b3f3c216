"""Conditionals, decided as the web build decides them."""

import operator
import re
from collections.abc import Callable, Sequence

from harness.importers.draft import Blueprint, refusal
from harness.importers.latex.macros import NO_VALUE, STAR, Macro, Macros
from harness.importers.latex.tokens import END_OF_FILE, Stream, Token, source_of

# A document cannot change these: plasTeX ignores \plastexfalse.
_FIXED = {
    **dict.fromkeys(("\\iftrue", "\\ifplastex", "\\ifmmode"), True),
    **dict.fromkeys(("\\iffalse", "\\ifpdf", "\\ifpdftex", "\\ifxetex", "\\ifluatex"), False),
    **dict.fromkeys(("\\ifPDFTeX", "\\ifXeTeX", "\\ifLuaTeX"), False),
}
_TESTS = {
    f"\\if{name}"
    for name in ("", "x", "defined", "csname", "num", "dim", "odd", "case", "cat", "vmode", "hmode")
}
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})")
# Commands that test one argument and take their branches as further arguments.
_ARGUMENT_TESTS: dict[str, Callable[[str], bool]] = {
    "IfNoValue": lambda text: text == NO_VALUE,
    "IfValue": lambda text: text != NO_VALUE,
    "IfBoolean": lambda text: text == STAR,
}


class Conditionals:
    def __init__(
        self,
        stream: Stream,
        macros: Macros,
        handlers: dict[str, Callable[[Token], None]],
        blueprint: Blueprint,
    ) -> None:
        self._stream = stream
        self._macros = macros
        self._handlers = handlers
        self._blueprint = blueprint
        self._switches = dict(_FIXED)
        handlers |= dict.fromkeys([*_FIXED, *_TESTS], self._if)
        handlers |= {
            f"\\{test}{branches}": self._argument_test
            for test in _ARGUMENT_TESTS
            for branches in ("T", "F", "TF")
        }
        handlers |= {
            "\\newif": self._newif,
            "\\else": lambda token: self._skip(token, ("\\fi",)),
            "\\fi": lambda token: None,
            "\\ifthenelse": self._ifthenelse,
            "\\ifstrempty": lambda token: self._choose(not stream.word()),
            "\\ifblank": lambda token: self._choose(not stream.word()),
            "\\@ifstar": self._ifstar,
            "\\@ifnextchar": self._ifnextchar,
            "\\@ifundefined": lambda token: self._choose(
                not self._is_defined(f"\\{stream.word()}")
            ),
        }

    def _newif(self, token: Token) -> None:
        name = self._stream.word()
        if not name.startswith("\\if"):
            return

        def set_switch(setter: Token) -> None:
            self._switches[name] = _FIXED.get(name, setter.text.endswith("true"))

        self._switches.setdefault(name, False)
        self._handlers[name] = self._if
        self._handlers |= {f"\\{name[3:]}{value}": set_switch for value in ("true", "false")}

    def _if(self, token: Token) -> None:
        if not self._decide(token):
            self._skip(token, ("\\else", "\\fi"))

    def _decide(self, token: Token) -> bool:
        stream = self._stream
        if token.text in self._switches:
            return self._switches[token.text]
        match token.text:
            case "\\ifdefined":
                return self._is_defined(source_of(stream.single()))
            case "\\ifcsname":
                return self._is_defined(
                    "\\" + source_of(stream.until("\\endcsname", token)).strip()
                )
            case "\\ifx" | "\\if":
                return self._meaning(stream.single()) == self._meaning(stream.single())
            case "\\ifnum":
                if comparison := _COMPARISON.match(self._operands()):
                    stream.push([token._replace(text=comparison.string[comparison.end() :] + " ")])
                    left, relation, right = comparison.groups()
                    return bool(_RELATIONS[relation](int(left), int(right)))
        return self._assume_true(token)

    def _operands(self) -> str:
        """The plain text that comes next, with macros that stand for numbers replaced."""
        text = ""
        pending = self._stream.pending
        while pending and not _COMPARISON.match(text) and len(text) < 100:
            macro = self._macros.defined.get(pending[-1].text)
            part = source_of(macro.body) if macro else pending[-1].text
            if not part or part[0] in "\\{}":
                break
            text += part
            pending.pop()
        return text

    def _assume_true(self, token: Token) -> bool:
        self._blueprint.warn(token.location, f"{token.text} is not evaluated: it is taken as true")
        return True

    def _is_defined(self, name: str) -> bool:
        return name in self._macros.defined or name in self._handlers

    def _meaning(self, found: Sequence[Token]) -> str | None:
        name = source_of(found)
        macro: Macro | None = self._macros.defined.get(name)
        if macro:
            return source_of(macro.body)
        if name in ("\\empty", "\\@empty"):
            return ""
        is_known = name in ("\\relax", "\\\\") or name in self._handlers or name[:1] != "\\"
        return name if is_known else None

    def _skip(self, start: Token, ends: tuple[str, ...]) -> None:
        pending = self._stream.pending
        depth, previous = 0, ""
        while pending and (text := pending.pop().text) != END_OF_FILE:
            if depth == 0 and text in ends:
                return
            opens = (text in self._switches or text in _TESTS) and previous != "\\newif"
            depth += opens - (text == "\\fi")
            previous = text
        raise refusal(start.location, f"{start.text} has no matching \\fi")

    def _choose(self, condition: bool) -> None:
        first, second = self._stream.argument(), self._stream.argument()
        self._stream.push(first if condition else second)

    def _argument_test(self, token: Token) -> None:
        test = token.text[1:].rstrip("TF")
        wanted = "T" if _ARGUMENT_TESTS[test](self._stream.word()) else "F"
        branches = {letter: self._stream.argument() for letter in token.text[1 + len(test) :]}
        self._stream.push(branches.get(wanted, []))

    def _ifthenelse(self, token: Token) -> None:
        stream = self._stream
        with stream.only(stream.argument()):
            match source_of(stream.single()):
                case "\\equal":
                    condition = stream.word() == stream.word()
                case "\\isempty":
                    condition = not stream.word()
                case "\\boolean" if (name := f"\\if{stream.word()}") in self._switches:
                    condition = self._switches[name]
                case _:
                    condition = self._assume_true(token)
        self._choose(condition)

    def _ifstar(self, token: Token) -> None:
        starred, plain = self._stream.argument(), self._stream.argument()
        self._stream.push(starred if self._stream.accept("*") else plain)

    def _ifnextchar(self, token: Token) -> None:
        character, present, absent = (self._stream.argument() for _ in range(3))
        found = self._stream.peek().startswith(source_of(character))
        self._stream.push(present if found else absent)
