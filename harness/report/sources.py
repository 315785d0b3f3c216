"""What a check says, as its author wrote it. Python is read, never run."""

import re
from functools import lru_cache

from harness.catalogue.model import Catalogue, InlineCheck, PythonCheck
from harness.catalogue.references import module_path

# Decorators, the def, and all up to the next line that starts something else.
_FUNCTION = re.compile(r"^(?:@.*\n(?:[ \t)].*\n)*)*def (\w+).*\n(?:(?:[ \t)].*)?\n)*", re.MULTILINE)


def check_source(catalogue: Catalogue, check: InlineCheck | PythonCheck) -> str:
    if isinstance(check, InlineCheck):
        return check.text
    path = module_path(catalogue.root, check.reference)
    functions = _functions(path.read_text(encoding="utf-8-sig", errors="replace"))
    return functions.get(check.reference.rpartition(".")[2], check_summary(check))


def check_summary(check: InlineCheck | PythonCheck) -> str:
    return check.text if isinstance(check, InlineCheck) else f"python {check.reference}"


@lru_cache(maxsize=256)
def _functions(source: str) -> dict[str, str]:
    return {match[1]: match[0].rstrip() for match in _FUNCTION.finditer(source + "\n")}
