"""Turning a check's record into a check."""

from collections.abc import Iterator, Mapping

from harness.catalogue.definitions import Definitions, Visible
from harness.catalogue.keys import INLINE_KEYS
from harness.catalogue.model import InlineCheck, PythonCheck
from harness.catalogue.records import Record, Text
from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.printer import show_domain
from harness.language.reading import ClaimReader
from harness.language.syntax import normal_name


def read_check(record: Record, file: Record, visible: Visible) -> InlineCheck | PythonCheck | None:
    """None if the check has problems, which are then reported."""
    with visible.definitions.reporting(record.location):
        if "python" in record.values:
            return _python_check(record, visible)
        if record.many("claim"):
            return _inline_check(record, file, visible)
        if record.is_whole:
            raise ClaimError("the check has nothing to check", "Give it a 'claim' or a 'python'.")
    return None


def _python_check(record: Record, visible: Visible) -> PythonCheck:
    if stray := [key for key in INLINE_KEYS if key in record.values]:
        raise ClaimError(
            f"a Python check takes no '{stray[0]}'",
            "Draw and assume inside the function, or list an inline check beside it.",
        )
    reference: Text = record.values["python"]
    with visible.definitions.reporting(reference.location):
        visible.definitions.references.require(reference.text)
    return PythonCheck(
        location=record.location,
        scope=record.text("scope"),
        known=record.text("known"),
        reference=reference.text,
        definitions=dict(visible),
        examples=tuple(_plain(example.values) for example in record.many("examples")),
    )


def _inline_check(record: Record, file: Record, visible: Visible) -> InlineCheck | None:
    definitions = visible.definitions
    reporting = definitions.reporting
    before = len(definitions.problems)
    domains = _by_name(record.table("for"), definitions)
    defaults = _by_name(file.table("variables"), definitions)
    reader = ClaimReader(_plain(domains), _plain(defaults), visible)
    for name, body in _by_name(record.table("let"), definitions).items():
        with reporting(body.location):
            reader.let(name, body.text)
    for name, domain in domains.items():
        with reporting(domain.location):
            reader.variable(name, domain.text)
    for assumption in record.many("assume"):
        with reporting(assumption.location):
            reader.assume(assumption.text)
    for relation in record.many("claim"):
        with reporting(relation.location):
            reader.claim(relation.text)
    while len(definitions.problems) == before and (missing := reader.missing_domains()):
        for name in missing:
            with reporting(defaults[name].location):
                reader.variable(name, defaults[name].text)
    if not record.is_whole:
        # A name that seems unknown may be in the part that could not be read.
        found = definitions.problems[before:]
        definitions.problems[before:] = [p for p in found if not p.cause.startswith("unknown ")]
    if len(definitions.problems) > before or not record.is_whole:
        return None
    for example in record.many("examples"):
        with reporting(example.location):
            reader.example(_plain(_by_name(example.values, definitions)))
    claim = reader.finish()
    return InlineCheck(
        location=record.location,
        scope=record.text("scope"),
        known=record.text("known"),
        claim=claim,
        text="\n".join(_lines(record, claim)),
    )


def _by_name(table: Mapping[str, Text], definitions: Definitions) -> dict[str, Text]:
    named = {}
    for name, text in table.items():
        with definitions.reporting(text.location):
            named[normal_name(name)] = text
    return named


def _plain(table: Mapping[str, Text]) -> dict[str, str]:
    return {name: entry.text for name, entry in table.items()}


def _lines(record: Record, claim: Claim) -> Iterator[str]:
    if claim.variables:
        yield "for " + ", ".join(f"{n} in {show_domain(d)}" for n, d in claim.variables.items())
    for name, body in record.table("let").items():
        yield f"let {name} = {' '.join(body.text.split())}"
    for key in ("assume", "claim"):
        for text in record.texts(key):
            yield f"{key} {' '.join(text.split())}"
