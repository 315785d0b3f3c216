"""What a check says, as its author wrote it. Python is read, never run."""

import re
from functools import lru_cache

from harness.catalogue.model import Catalogue, Check, InlineCheck, PythonCheck
from harness.catalogue.references import module_path

# Decorators, the def, and all up to the next line that starts something else.
_FUNCTION = re.compile(r"^(?:@.*\n(?:[ \t)].*\n)*)*def (\w+).*\n(?:(?:[ \t)].*)?\n)*", re.MULTILINE)


def check_source(catalogue: Catalogue, check: Check) -> str:
    if not isinstance(check, PythonCheck):
        return check_summary(check)
    path = module_path(catalogue.root, check.reference)
    functions = _functions(path.read_text(encoding="utf-8-sig", errors="replace"))
    return functions.get(check.reference.rpartition(".")[2], check_summary(check))


def check_summary(check: Check) -> str:
    if isinstance(check, PythonCheck):
        return f"python {check.reference}"
    return check.text if isinstance(check, InlineCheck) else f"derived from {check.name}"


@lru_cache(maxsize=256)
def _functions(source: str) -> dict[str, str]:
    return {match[1]: match[0].rstrip() for match in _FUNCTION.finditer(source + "\n")}
