"""The JSON Schema of a catalogue file, for completion in editors."""

from collections.abc import Mapping
from typing import Any

from harness.catalogue import keys
from harness.catalogue.keys import Key, Shape

Schema = dict[str, Any]

# An editor reads 658 as a number, where the catalogue reads text.
_TEXT: Schema = {"type": ["string", "number"]}
_ROWS: Schema = {"type": "array", "items": {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}}


def catalogue_schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "blueprint-harness catalogue",
        **_record(keys.FILE_KEYS),
        "definitions": {
            "statement": _record(keys.STATEMENT_KEYS),
            "attachment": _record(keys.ATTACHMENT_KEYS),
            "derived": _record(keys.DERIVED_KEYS),
            "check": {
                **_record(keys.CHECK_KEYS),
                "oneOf": [{"required": ["claim"]}, {"required": ["python"]}],
            },
            "definition": {
                "anyOf": [
                    _TEXT,
                    _ROWS,
                    {**_record(keys.DEFINITION_KEYS), "minProperties": 1, "maxProperties": 1},
                ]
            },
        },
    }


def _record(known: Mapping[str, Key]) -> Schema:
    return {
        "type": "object",
        "properties": {
            name: {"description": key.meaning, **_SHAPES[key.shape]} for name, key in known.items()
        },
        "required": [name for name, key in known.items() if key.required],
        "additionalProperties": False,
    }


def _named(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _table(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


_SHAPES: dict[Shape, Schema] = {
    Shape.TEXT: _TEXT,
    Shape.REASON: {"type": "string"},
    Shape.TEXTS: _one_or_more(_TEXT),
    Shape.FLAG: {"type": "boolean"},
    Shape.TABLE: _table(_TEXT),
    Shape.TABLES: _one_or_more(_table(_TEXT)),
    Shape.NAMED_TABLES: _table(_table(_TEXT)),
    Shape.DEFINITIONS: _table(_named("definition")),
    Shape.CHECKS: _one_or_more(_named("check")),
    Shape.DERIVED: {"anyOf": [{"type": "boolean"}, _one_or_more(_named("derived"))]},
    Shape.STATEMENTS: {"type": "array", "items": _named("statement")},
    Shape.ATTACHMENTS: _table(_named("attachment")),
}
