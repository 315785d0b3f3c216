"""Which edits to the catalogue put a result out of date."""

import pytest

from harness.catalogue.loader import load_catalogue
from harness.runner.hashing import Hasher

FILES = {
    "blueprint/a.yaml": """
        statements:
          - id: def
            kind: definition
            statement: Words.
            define: {f(x): x + 10, g(x): f(x) + 11, h(x): x + 12, p(x): {python: m.outside}}
          - id: inline
            kind: lemma
            statement: Prose.
            uses: [def]
            check:
              for: {x: '(0, 13)'}
              let: {y: x + 14}
              assume: x < 15
              claim: g(y) <= p(x) + 1e-5000
              examples: [{x: 1/16}]
              known: Slip.
          - id: python
            kind: lemma
            statement: Text.
            uses: [def]
            check: {python: m.body, scope: Small.}
    """,
    "checks/m.py": "def outside(x): return 20\ndef body(case): return 21\n",
}


def hashes(root):
    catalogue = load_catalogue(root)
    hasher = Hasher(catalogue)
    return {id_: hasher.statement(s, 0, None) for id_, s in catalogue.statements.items()}


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Prose.", "Other prose.\n\n", ""),
        ("x < 15", "x<(15)", ""),
        ("10", "9", "inline python"),
        ("12", "9", "python"),
        ("13)", "13]", "inline"),
        ("14", "9", "inline"),
        ("15", "9", "inline"),
        ("16", "9", "inline"),
        ("<=", "<", "inline"),
        ("5000", "5001", "inline"),
        ("Slip", "Typo", "inline"),
        ("Small", "Tiny", "python"),
        ("20", "9", "inline python"),
        ("21", "9", "python"),
    ],
)
def test_an_edit_changes_only_what_depends_on_it(project, old, new, changed):
    before = hashes(project(FILES))
    after = hashes(project({name: text.replace(old, new) for name, text in FILES.items()}))
    assert [id_ for id_ in before if before[id_] != after[id_]] == changed.split()
