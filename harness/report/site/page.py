"""`index.html`: the styles, the scripts and the summary of every statement, in one file."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from typing import Any

from harness.report.site.files import STATIC

# Browsers refuse modules on file://, so the scripts share one scope. `app.js` starts the rest.
_SCRIPTS = (
    *("dom", "model", "routes", "visits", "parts", "filters", "names", "search", "searchbox"),
    *("figures", "queues", "overview", "table", "strength", "plot"),
    *("evidence", "statement", "layout", "viewport", "scenes", "drawing", "graph", "app"),
)
_STYLES = ("theme", "pages", "maths", "graph", "plot")


def page(summary: dict[str, Any]) -> str:
    script = '"use strict";\n' + "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    return Template(_read("index.html")).substitute(
        title=escape(summary["project"]),
        style="\n".join(_read(f"{name}.css") for name in _STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        # With no `<` in it, no text can close the element that holds it.
        summary=json.dumps(summary, separators=(",", ":")).replace("<", r"\u003c"),
    )


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
