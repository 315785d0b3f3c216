"""Reading and updating `reports/mutation.json`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from harness.catalogue.model import Catalogue
from harness.catalogue.sources import digest
from harness.mutation.results import DefinitionStrength, Mutation
from harness.runner.hashing import Hasher
from harness.runner.store import DamagedResults, read_report, write_report

MUTATION = Path("reports", "mutation.json")


class Stamps:
    """Hashes of what a measurement was made on, whatever its seed."""

    def __init__(self, catalogue: Catalogue, hasher: Hasher) -> None:
        self._statements = catalogue.statements
        self.statement = cache(
            lambda id_: (
                hasher.statement(replace(s, derived=()), 0, None)
                if (s := self._statements.get(id_))
                else "gone"
            )
        )

    def definition(self, users: Iterable[str]) -> str:
        # With no users, any new check might become one.
        return digest([self.statement(id_) for id_ in users or self._statements])


def read_mutation(catalogue: Catalogue) -> Mutation | None:
    """The stored measurements that are still for the checks as they stand."""
    path = catalogue.root / MUTATION
    try:
        stored = read_report(path, Mutation) if path.exists() else None
    except DamagedResults:
        return None
    if stored is None:
        return None
    stamps = Stamps(catalogue, Hasher(catalogue))
    current = Mutation(
        statements=[s for s in stored.statements if s.hash == stamps.statement(s.id)],
        definitions=[
            _with_reasons(catalogue, definition)
            for definition in stored.definitions
            if definition.hash == stamps.definition(definition.users)
        ],
        definitions_in_all=max(stored.definitions_in_all, len(stored.definitions)),
    )
    return current if current.statements or current.definitions else None


def update_mutation(catalogue: Catalogue, new: Mutation, stamps: Stamps) -> Mutation:
    """Store the new measurements beside the earlier ones. Gives the new ones as stored."""
    new = replace(
        new,
        statements=[replace(s, hash=stamps.statement(s.id)) for s in new.statements],
        definitions=[
            replace(_with_reasons(catalogue, d), hash=stamps.definition(d.users))
            for d in new.definitions
        ],
    )
    earlier = read_mutation(catalogue) or Mutation()
    statements = {s.id: s for s in (*earlier.statements, *new.statements)}
    measured = {(d.name, d.statement) for d in new.definitions}
    kept = [d for d in earlier.definitions if (d.name, d.statement) not in measured]
    merged = replace(
        new,
        statements=[statements[id_] for id_ in catalogue.statements if id_ in statements],
        definitions=[*kept, *new.definitions],
    )
    write_report(catalogue.root / MUTATION, merged)
    return new


def _with_reasons(catalogue: Catalogue, definition: DefinitionStrength) -> DefinitionStrength:
    mutants = [
        m
        if m.caught_by
        else replace(m, reason=catalogue.survivors.get((definition.name, m.change)))
        for m in definition.mutants
    ]
    return replace(definition, mutants=mutants)
