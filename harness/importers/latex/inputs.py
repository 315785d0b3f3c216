"""Commands that read other files: \\input and its kin."""

import re
from collections.abc import Callable
from pathlib import Path

from harness.errors import InvalidFiles, Location
from harness.importers.draft import Blueprint, refusal, single_line
from harness.importers.latex.tokens import END_OF_FILE, Stream, Token, tokenize
from harness.importers.repository import LAKE_OUTPUT, Repository, is_file

# TeX itself stops at 15 open files.
MAX_INPUT_DEPTH = 50


class NotBuilt(InvalidFiles):
    """The statements are in Lean, and LeanArchitect has not written them out."""


class Inputs:
    def __init__(
        self,
        stream: Stream,
        repository: Repository,
        folder: Path,
        blueprint: Blueprint,
    ) -> None:
        self._stream = stream
        self._repository = repository
        self._folder = folder
        self._blueprint = blueprint
        self._open: list[tuple[Path, Path]] = []  # each file, with the folder that it imports from
        self._packages: set[str] = set()
        self.skips_build = False

    def handlers(self, word: Callable[[], str]) -> dict[str, Callable[[Token], None]]:
        """`word` reads an argument and expands the macros in it."""

        def input_(token: Token) -> None:
            self._input(word() if self._stream.peek() == "{" else self._bare_name(), token)

        def import_(token: Token) -> None:
            folder = word()
            base = self._open[-1][1] if token.text == "\\subimport" and self._open else self._folder
            self._input(word(), token, base / folder)

        def if_exists(token: Token) -> None:
            path = self._find(word(), None)
            present, absent = self._stream.argument(), self._stream.argument()
            if path and token.text == "\\InputIfFileExists":
                self.open(path, token.location)
            self._stream.push(present if path else absent)

        return {
            **dict.fromkeys(("\\input", "\\include", "\\subfile"), input_),
            **dict.fromkeys(("\\import", "\\subimport"), import_),
            **dict.fromkeys(("\\IfFileExists", "\\InputIfFileExists"), if_exists),
            "\\endinput": self._end_input,
            END_OF_FILE: self._close,
        }

    @property
    def in_subfile(self) -> bool:
        return len(self._open) > 1

    def open(self, path: Path, origin: Location, folder: Path | None = None) -> None:
        name = self._repository.name(path)
        chain = [file for file, _ in self._open]
        if path in chain:
            loop = " -> ".join(map(self._repository.name, [*chain[chain.index(path) :], path]))
            raise refusal(origin, f"these files input each other: {loop}")
        if len(chain) >= MAX_INPUT_DEPTH:
            raise refusal(origin, f"inputs are nested more than {MAX_INPUT_DEPTH} deep")
        tokens = tokenize(self._repository.read(path), name)
        self._open.append((path, folder or (self._open[-1][1] if self._open else self._folder)))
        self._stream.push([*tokens, Token(END_OF_FILE, origin)])

    def read_package(self, name: str, origin: Location, run: Callable[[], None]) -> None:
        """Read a package, once, if it is one of the project's own.

        It may be a copy of a public one, whose TeX programming must not stop the import.
        """
        path = self._repository.inside(self._folder / f"{name}.sty")
        if path and is_file(path) and name not in self._packages:
            self._packages.add(name)
            depth = len(self._open)
            with self._stream.only([]):
                self.open(path, origin)
                try:
                    run()
                except InvalidFiles as error:
                    where, cause = error.problems[0].location, error.problems[0].cause
                    self._blueprint.warn(where, f"{cause}, so the rest of {name}.sty is not read")
            del self._open[depth:]

    def _close(self, token: Token) -> None:
        self._open.pop()

    def _end_input(self, token: Token) -> None:
        pending = self._stream.pending
        while pending and pending[-1].text != END_OF_FILE:
            pending.pop()

    def _bare_name(self) -> str:
        """TeX's own form, in which a space ends the name."""
        pending = self._stream.pending
        if not pending or not (match := re.match(r"\s*([^\s\\]+)", pending[-1].text)):
            return ""
        token = pending.pop()
        self._stream.push([token._replace(text=token.text[match.end() :] or " ")])
        return single_line(match[1])

    def _candidates(self, name: str, folder: Path | None) -> list[Path]:
        name = name.strip('"')
        folders = [folder] if folder else [*(f for _, f in self._open[-1:]), self._folder]
        paths = [base / name for base in folders]
        if LAKE_OUTPUT in name:
            # Lake writes absolute paths, and the build may have been made somewhere else.
            paths.insert(0, self._repository.root / name[name.index(LAKE_OUTPUT) :])
        return [candidate for path in paths for candidate in (Path(f"{path}.tex"), path)]

    def _find(self, name: str, folder: Path | None) -> Path | None:
        paths = map(self._repository.inside, self._candidates(name, folder))
        return next((path for path in paths if path and is_file(path)), None)

    def _input(self, name: str, token: Token, folder: Path | None = None) -> None:
        if self.skips_build and LAKE_OUTPUT in name:
            return
        if name.endswith(".bbl"):
            self._blueprint.warn(token.location, f"the bibliography {name} is not read")
        elif path := self._find(name, folder):
            self.open(path, token.location, folder)
        elif LAKE_OUTPUT in name:
            raise not_built(token.location, name)
        else:
            paths = [self._repository.inside(path) for path in self._candidates(name, folder)]
            if None in paths:
                raise refusal(token.location, f"the input '{name}' lies outside the repository")
            # The web build carries on too: the file may be a figure, or belong to TeX itself.
            self._blueprint.warn(token.location, f"the input '{name}' does not exist")
            for path in filter(None, paths):
                self._blueprint.missing_inputs[self._repository.name(path)] = token.location


def not_built(location: Location, name: str, target: str = "blueprint") -> NotBuilt:
    cause = f"'{name}' comes from LeanArchitect, which has not written it"
    remedy = f"Run `lake build :{target}` in the repository, then import again."
    return NotBuilt(refusal(location, cause, remedy).problems)
