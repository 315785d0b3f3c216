import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from harness.cli import main

TITLE = r'<b>"\nu" &lt; `x`'
STATEMENTS = [
    {"id": "d", "kind": "definition", "leanok": True},
    {"id": "D", "uses": ["d"], "leanok": True, "proof_leanok": False, "title": TITLE},
    {"id": 'end"\\', "proof_uses": ["D"], "leanok": True, "proof_leanok": True},
    {"id": "next", "uses": ['end"\\'], "leanok": False, "proof_leanok": False},
    {"id": "later", "uses": ["next"], "leanok": False},
    {"id": "done", "uses": ["d"], "mathlibok": True, "proof_leanok": True},
    {"id": "rough", "notready": True},
    {"id": "silent"},
]


@pytest.fixture
def graph(project):
    def run(*args, statements=STATEMENTS):
        lemmas = [{"kind": "lemma", "statement": "Text."} | s for s in statements]
        project({"blueprint/a.yaml": json.dumps({"statements": lemmas})})
        return CliRunner().invoke(main, ["graph", *args])

    return run


def test_json_of_a_statements_surroundings(graph):
    data = json.loads(graph("D", "--depth", "1", "--format", "json").stdout)
    assert [node["id"] for node in data["nodes"]] == ["d", "D", 'end"\\']
    assert data["edges"] == [
        {"from": "d", "to": "D", "kind": "statement"},
        {"from": "D", "to": 'end"\\', "kind": "proof"},
    ]


def test_lean_states(graph):
    nodes = json.loads(graph("--format", "json").stdout)["nodes"]
    assert {node["id"]: tuple(node["lean"].values()) for node in nodes} == {
        "d": ("stated", "defined"),
        "D": ("stated", "ready to prove"),
        'end"\\': ("stated", "proved"),
        "next": ("ready to state", "ready to prove"),
        "later": ("not stated", None),
        "done": ("in Mathlib", "fully proved"),
        "rough": ("not ready", None),
        "silent": ("unknown", None),
    }


def test_svg_shows_text_as_written(graph):
    drawing = ElementTree.fromstring(graph().stdout)
    texts = {text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text")}
    assert {TITLE, 'end"\\', "d", "D", "[unchecked]"} <= texts


def test_mermaid_labels_hold_no_markup(graph):
    text = graph("D", "--depth", "1", "--format", "mermaid").stdout
    assert "#60;b#62;#34;#92;nu#34; #38;lt#59; #96;x#96;" in text
    assert "n0 -.-> n1\n  n1 --> n2" in text


def test_the_suffix_chooses_the_format(graph, tmp_path):
    assert graph("-o", "out.DOT").stdout == ""
    assert (tmp_path / "out.DOT").read_text(encoding="utf-8").startswith("digraph")


def test_bad_requests_are_refused(graph):
    many = [{"id": f"s{i}"} for i in range(1001)]
    for result, message in [
        (graph("nxet"), "Did you mean 'next'?"),
        (graph("--depth", "1"), "needs an ID"),
        (graph(statements=many), "too many"),
    ]:
        assert result.exit_code == 2
        assert message in result.stderr
