"""The shipped blueprint, as a user gets it from `harness init --example`."""

import json
import re
from pathlib import Path

import pytest

from harness.catalogue.loader import load_catalogue
from harness.report.building import build_view
from harness.report.site import write_site

REPOSITORY = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue(REPOSITORY)


@pytest.fixture
def example(project, harness):
    root = project({})
    assert harness("init", "--example").returncode == 0
    return root


def results(root):
    statements = json.loads((root / "reports/results.json").read_text())["statements"]
    return {result["id"]: result for result in statements}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("noun", ["results", "definitions"])
def test_the_readme_counts_as_the_reports_do(catalogue, noun):
    counted = [
        entry
        for entry in build_view(catalogue, None).entries.values()
        if entry.statement.is_definition == (noun == "definitions")
        and not entry.statement.is_excused
    ]
    on_a_model = sum(entry.is_scoped for entry in counted)
    pattern = rf"(\d+) {noun}: (\d+) proved, (\d+) checked whole, (\d+) checked on a model"
    total, proved, whole, model = map(
        int, re.search(pattern, (REPOSITORY / "README.md").read_text(encoding="utf-8")).groups()
    )
    assert (total, proved + whole, model) == (len(counted), len(counted) - on_a_model, on_a_model)


def test_every_statement_of_both_chapters_has_a_check(catalogue):
    statements = catalogue.statements.values()
    sources = [s.source.partition(",")[0] for s in statements if s.source and s.checks]
    assert (sources.count("definitions"), sources.count("kernel limit")) == (150, 119)
    numbers = {s.number for s in statements}
    assert {str(n) for n in range(646, 766)} - numbers == {"719"}
    assert sum("external" in s.tags for s in statements) == 25


def test_every_formula_renders(catalogue, tmp_path):
    assert write_site(build_view(catalogue, None), tmp_path) == []


def test_every_erratum_is_on_the_findings_page(catalogue):
    page = (REPOSITORY / "docs/blueprint.md").read_text(encoding="utf-8")
    errata = [s.id for s in catalogue.statements.values() if any(c.known for c in s.checks)]
    assert errata
    assert [id_ for id_ in errata if f"`{id_}`" not in page] == []


def test_a_sharp_constant_made_slightly_wrong_is_refuted(example, harness):
    edit(example / "blueprint/21-radial-integrals.yaml", "/(3*(2 + alpha))", "/(3.001*(2 + alpha))")
    assert harness("run", "661").returncode == 1
    (check,) = results(example)["lem:I-upper"]["checks"]
    assert check["verdict"] == "refuted"
    assert all(len(value) <= 8 for value in check["witness"].values())


def test_only_an_edited_check_runs_again(example, harness):
    numbers = ["697", "700", "746", "658"]
    assert harness("run", "--jobs", 1, "4", *numbers).returncode == 0
    edit(example / "checks/sign_network.py", "== exact(f(x))", "== exact(f(x)) + 1")
    assert harness("run", "4", *numbers).returncode == 1
    again = [id_ for id_, result in results(example).items() if not result["cached"]]
    assert again == ["thm:explicit-representer"]
