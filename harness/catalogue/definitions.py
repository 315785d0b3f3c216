"""Which definitions each statement can see, and parsing them in that scope."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from harness.catalogue.drafts import Draft
from harness.catalogue.records import Record, Text
from harness.catalogue.references import References
from harness.errors import ClaimError, Location, Problem
from harness.language.expansion import too_deep
from harness.language.parser import UnknownName
from harness.language.reading import read_definition, read_signature
from harness.language.tree import Definition, Name, PythonCall

# How many definitions of one file or statement may wait on later ones at a time.
MAX_PENDING = 20


@dataclass(eq=False)
class _Source:
    """A `define` entry that has not been parsed yet."""

    name: str
    parameters: tuple[str, ...]
    body: Text | Record
    file: str
    owner: str | None  # None for a file's own definitions
    bit: int = 0
    # A file's definition means what its names mean where it is used, hence one for each reach.
    parsed: dict[int, Definition] = field(default_factory=dict)


class Definitions:
    """All the definitions of a catalogue. A reach is a bit set of those that edges lead to."""

    def __init__(
        self,
        files: list[Record],
        drafts: list[Draft],
        references: References,
        from_lean: Callable[[str, str, int], Definition],
        problems: list[Problem],
    ) -> None:
        """`from_lean` takes a Lean name, our name for it, and the number of its parameters."""
        self.references = references
        self._from_lean = from_lean
        self.problems = problems
        self.of_file = {
            file.location.path: {source.name: source for source in self._sources(file, None)}
            for file in files
        }
        self.sources: list[_Source] = []
        self.named: dict[str, int] = {}
        self.owned: dict[str, list[_Source]] = {}
        self.reach: dict[str, int] = {}
        self.pending: list[_Source] = []
        self._contested = 0  # the definitions whose name another one has too
        for draft in drafts:
            self._add(draft)

    def visible(self, id_: str, file: str) -> "Visible":
        return Visible(self, self.reach[id_], file)

    def own(self, id_: str) -> tuple[Definition, ...]:
        return tuple(self.parse(source, self.reach[id_]) for source in self.owned[id_])

    def all_for(self, file: str) -> "Visible":
        return Visible(self, (1 << len(self.sources)) - 1, file)

    def parse_unused(self) -> None:
        for sources in self.of_file.values():
            for source in sources.values():
                if not source.parsed:
                    self.parse(source, self.all_for(source.file).reach)

    def members(self, reach: int) -> Iterator[_Source]:
        while reach:
            index = reach.bit_length() - 1
            yield self.sources[index]
            reach ^= 1 << index

    @contextmanager
    def reporting(self, location: Location) -> Iterator[None]:
        """Turn an error in the claim language into a problem at this place."""
        try:
            yield
        except ClaimError as error:
            suggestion = error.suggestion
            if isinstance(error, UnknownName) and error.name in self.named:
                owner = next(self.members(self.named[error.name])).owner
                suggestion = f"'{owner}' defines it: add that to 'uses'."
            self.problems.append(Problem(location, error.cause, suggestion))

    def parse(self, source: _Source, reach: int) -> Definition:
        reach = reach if source.owner is None else self.reach[source.owner]
        if reach not in source.parsed:
            if source in self.pending:
                raise ClaimError(f"'{source.name}' is defined in terms of itself")
            if len(self.pending) == MAX_PENDING:
                raise too_deep()
            # A faulty body leaves an opaque one, so that its uses raise no errors of their own.
            found = replace(_called(source, source.name), is_predicate=True)
            self.pending.append(source)
            with self.reporting(source.body.location):
                found = self._definition(source, Visible(self, reach, source.file))
            self.pending.pop()
            same = (known for known in source.parsed.values() if known.body == found.body)
            source.parsed[reach] = next(same, found)
        return source.parsed[reach]

    def _definition(self, source: _Source, visible: "Visible") -> Definition:
        if not isinstance(source.body, Record):
            return read_definition(source.name, source.parameters, source.body.text, visible)
        if source.body.is_whole and "lean" in source.body.values:
            lean_name = source.body.values["lean"].text
            return self._from_lean(lean_name, source.name, len(source.parameters))
        reference = source.body.text("python") or ""
        if source.body.is_whole:
            self.references.require(reference)
        return _called(source, reference)

    def _sources(self, record: Record, owner: str | None) -> Iterator[_Source]:
        seen = set()
        for head, body in record.table("define").items():
            try:
                name, parameters = read_signature(head)
                if name in seen:
                    raise ClaimError(f"'{name}' is defined twice", "Rename one of them.")
            except ClaimError as error:
                self.problems.append(Problem(body.location, error.cause, error.suggestion))
            else:
                seen.add(name)
                yield _Source(name, parameters, body, record.location.path, owner)

    def _add(self, draft: Draft) -> None:
        owned = [source for part in draft.parts for source in self._sources(part.record, draft.id)]
        inherited = [self.reach[parent] for parent in draft.parents]
        reach = reduce(or_, inherited, 0)
        for source in owned:
            source.bit = 1 << len(self.sources)
            self.sources.append(source)
            reach |= source.bit
            if source.name in self.named:
                self._contested |= self.named[source.name] | source.bit
            self.named[source.name] = self.named.get(source.name, 0) | source.bit
        self.owned[draft.id], self.reach[draft.id] = owned, reach
        for source in self.members(reach & self._contested & ~max(inherited, default=0)):
            rivals = reach & self.named[source.name]
            if rivals != source.bit and not any(rivals & ~above == 0 for above in inherited):
                later, earlier, *_ = self.members(rivals)
                self.clash(later, earlier)

    def clash(self, source: _Source, other: _Source) -> None:
        cause = f"'{source.name}' is also defined at {other.body.location}, and both are visible"
        self.problems.append(Problem(source.body.location, cause, "Rename one of them."))


@dataclass(frozen=True)
class Visible(Mapping[str, Definition]):
    """The definitions within a reach, and those of one file."""

    definitions: Definitions
    reach: int
    file: str

    def __getitem__(self, name: str) -> Definition:
        everything = self.definitions
        reached = next(everything.members(self.reach & everything.named.get(name, 0)), None)
        local = everything.of_file[self.file].get(name)
        if local and reached:
            everything.clash(local, reached)
        if (source := local or reached) is None:
            raise KeyError(name)
        return everything.parse(source, self.reach)

    def __iter__(self) -> Iterator[str]:
        reached = [source.name for source in self.definitions.members(self.reach)]
        return iter(dict.fromkeys([*reversed(reached), *self.definitions.of_file[self.file]]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _called(source: _Source, reference: str) -> Definition:
    body = PythonCall(reference, tuple(map(Name, source.parameters)))
    return Definition(source.name, source.parameters, body)
