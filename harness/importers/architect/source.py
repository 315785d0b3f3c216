"""What LeanArchitect would write out, as far as the source tells it with no build."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.errors import Location, Problem
from harness.importers.architect.attributes import Attribute, Passage, attribute, passage
from harness.importers.architect.mentions import Mentions, Used
from harness.importers.draft import Blueprint, Draft, Marks, single_line
from harness.lean_source.commands import Command
from harness.lean_source.declarations import Declaration, Theorem
from harness.lean_source.lexer import NAME, plain_name
from harness.lean_source.library import Library
from harness.lean_source.modules import Module
from harness.lean_source.scopes import Scope


@dataclass(frozen=True)
class _Tag:
    attribute: Attribute
    scope: Scope
    offset: int  # names are seen from here
    name: str
    declaration: Declaration | None  # unless it is in a dependency
    location: Location

    @property
    def label(self) -> str:
        return single_line(self.attribute.text("latexLabel")) or self.name

    @property
    def has_proof(self) -> bool:
        if (given := self.attribute.flag("hasProof")) is not None:
            return given
        if self.declaration:
            is_theorem = isinstance(self.declaration, Theorem)
            is_theorem &= self.declaration.command.keyword != "axiom"
        else:  # Mathlib joins the words of a theorem's name so, and no others
            is_theorem = "_" in self.name
        return is_theorem or "proof" in self.attribute.options


@dataclass
class Node:
    """The declarations that share a label make one statement, which is done when all are."""

    label: str
    location: Location
    environment: str
    title: Passage | None
    statement: Passage | None
    proof_text: Passage | None
    marks: Marks
    proof: Marks
    inferred: set[str] = field(default_factory=set)

    def mark(self, draft: Draft) -> None:
        draft.inferred = self.inferred - set(draft.edges)
        for own, given in ((draft.marks, self.marks), (draft.proof, self.proof)):
            own.uses = given.uses | own.uses
            own.leanok = own.leanok or given.leanok
        draft.marks.lean = [*self.marks.lean, *draft.marks.lean]
        draft.marks.notready = draft.marks.notready or self.marks.notready


class LeanBlueprint:
    def __init__(self, root: Path) -> None:
        self._library = library = Library(root)
        self.unread = {path: Location(path, x.line) for path, x in library.faults.items()}
        self.warnings = library.problems()
        self.modules: dict[str, list[str | Passage]] = {}  # the labels, and the prose between
        groups: dict[str, list[_Tag]] = defaultdict(list)
        for module in library.in_order():
            contents = self.modules.setdefault(library.name_of(module), [])
            for item in self._contents(module):
                contents.append(item if isinstance(item, Passage) else item.label)
                if isinstance(item, _Tag):
                    groups[item.label].append(item)
        tags = [tag for group in groups.values() for tag in group]
        self._labels = {tag.declaration or tag.name: tag.label for tag in tags}
        self._mentions = Mentions(library, self._labels)
        self.nodes = {label: self._node(label, group) for label, group in groups.items()}

    def mark(self, blueprint: Blueprint) -> None:
        """Give its statements the edges, names and marks of the nodes with their labels."""
        for draft in blueprint.drafts:
            labels = (str(draft.label), *draft.aliases)
            if node := next((self.nodes[x] for x in labels if x in self.nodes), None):
                node.mark(draft)
        blueprint.warnings += self.warnings
        blueprint.missing_inputs |= self.unread

    def _contents(self, module: Module) -> Iterator[_Tag | Passage]:
        declared = {each.start: each for each in module.declared}
        for command, scope in module.commands if "blueprint" in module.code else ():
            if command.keyword == "blueprint_comment":
                yield from filter(None, [passage(module, command.body, command.end)])
            end = command.end if command.keyword == "attribute" else command.start
            if found := attribute(module, command.opening, end):
                tags = list(_tags(found, command, scope, declared.get(command.start)))
                if not (tags and found.is_whole):
                    cause = "the rest of this attribute" if tags else "an attribute with no name"
                    self.warnings.append(Problem(found.location, f"{cause} is not read"))
                yield from tags

    def _node(self, label: str, tags: Sequence[_Tag]) -> Node:
        def first(key: str) -> Passage | None:
            return next((x.attribute.passage(key) for x in tags if x.attribute.text(key)), None)

        usual = "theorem" if tags[0].has_proof else "definition"
        node = Node(
            label,
            tags[0].location,
            single_line(tags[0].attribute.text("latexEnv")) or usual,
            first("title"),
            first("statement"),
            first("proof"),
            Marks(lean=[self._lean_name(tag) for tag in tags if tag.name], leanok=True),
            Marks(leanok=any(tag.has_proof for tag in tags)),
        )
        node.marks.notready = any(tag.attribute.flag("notReady") for tag in tags)
        given: set[str] = set()
        for tag in tags:
            nothing = Used([], has_sorry=False)
            statement, proof = (
                self._mentions.of(tag.declaration) if tag.declaration else [nothing] * 2
            )
            given |= self._add(node.marks, tag, "uses", statement, ())
            if tag.has_proof:
                given |= self._add(node.proof, tag, "proofUses", proof, statement.declarations)
                node.proof.leanok = node.proof.leanok and not statement.has_sorry
            else:
                self._add(node.marks, tag, "uses", proof, ())
        node.inferred = {*node.marks.uses, *node.proof.uses} - given
        return node

    def _lean_name(self, tag: _Tag) -> str:
        return self._library.distinct_name(tag.declaration) if tag.declaration else tag.name

    def _add(
        self, marks: Marks, tag: _Tag, key: str, used: Used, earlier: Sequence[Declaration]
    ) -> set[str]:
        """Gives the labels that the attribute lists."""
        listed: dict[str, Location] = {}
        excluded = {tag.label}
        for each in tag.attribute.references(key):
            found = tag.attribute.module.declared_as(each.text, tag.scope, tag.offset)
            if label := each.text if each.is_label else self._labels.get(found or each.text):
                if each.is_excluded:
                    excluded.add(single_line(label))
                else:
                    listed[single_line(label)] = each.location
        inferred = {self._labels[x]: tag.location for x in used.declarations if x not in earlier}
        marks.uses |= {k: v for k, v in (inferred | listed).items() if k not in excluded}
        marks.leanok = marks.leanok and not used.has_sorry
        return set(listed)


def _tags(
    found: Attribute, command: Command, scope: Scope, declaration: Declaration | None
) -> Iterator[_Tag]:
    module = found.module
    if declaration and (declaration.is_named or found.text("latexLabel")):
        name, location = declaration.name * declaration.is_named, declaration.location
        yield _Tag(found, declaration.inner_scope, command.start, name, declaration, location)
    elif command.keyword == "attribute":
        names = module.code[command.body : command.end].rpartition("]")[2]
        for name in map(plain_name, re.findall(NAME, names)):
            own = module.declared_as(name, scope, command.start)
            yield _Tag(found, scope, command.start, own.name if own else name, own, found.location)
