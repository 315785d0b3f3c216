"""What the terminal, Markdown and site say after `harness mutate`."""

import json

from playwright.sync_api import expect

from harness.cli.project import open_view

EXP = {"for": {"x": "(0, inf)"}, "claim": "exp(x) >= 1 + x"}
LOG = {"for": {"x": "(0, inf)"}, "claim": "log(x) <= x - 1"}


def lemmas(**checks):
    statements = [
        {"id": id_, "kind": "lemma", "statement": "Text.", "check": check}
        for id_, check in checks.items()
    ]
    return {"blueprint/a.yaml": json.dumps({"statements": statements})}


def strength_page(visit):
    page = visit(open_view(), "strength")
    page.reload()
    return page.locator("main")


def test_a_hypothesis_that_another_check_needs_is_not_spare(visit, project, harness):
    project(lemmas(both=[EXP, LOG]))
    assert "Hypotheses that may be spare: none." in harness("mutate").stdout
    expect(strength_page(visit)).to_contain_text("dropped one at a time")
    expect(strength_page(visit)).to_contain_text("None was found to be spare.")


def test_a_needed_hypothesis_in_other_words_or_said_twice_is_not_spare(project, harness):
    reworded = LOG | {"for": {"x": "real"}, "assume": "0 < x"}
    project(lemmas(reworded=[EXP, reworded], twice=LOG | {"assume": "x > 0"}))
    assert "Hypotheses that may be spare: none." in harness("mutate").stdout


def test_a_hypothesis_of_only_some_checks_names_them(visit, project, harness):
    project(lemmas(both=[EXP, {"for": {"y": "(0, inf)"}, "claim": "log(y) <= y - 1"}]))
    assert "may be spare: x > 0 (check 1 of 2) in both." in harness("mutate").stdout
    expect(strength_page(visit)).to_contain_text("x > 0 (check 1 of 2)")


def test_the_starter_has_a_spare_hypothesis(visit, project, harness):
    harness("init")
    assert "may be spare: a >= 0 in lem:squared-means" in harness("mutate").stdout
    spare = strength_page(visit).locator("section", has_text="may be spare")
    expect(spare.locator(".finding")).to_have_text(["a >= 0", "b >= 0"])


def test_partial_figures_say_so(visit, project, harness):
    root = project(lemmas(a=EXP, b=LOG))
    partial = "These figures cover only 1 of 2 checks."
    assert partial in harness("mutate", "a").stdout
    expect(strength_page(visit)).to_contain_text(partial)

    assert "cover only" not in harness("mutate").stdout
    expect(strength_page(visit)).not_to_contain_text("cover only")

    project(lemmas(a=EXP, b=LOG | {"claim": "log(x) <= x"}))
    harness("run")
    assert partial in (root / "reports/coverage.md").read_text()
    expect(strength_page(visit)).to_contain_text(partial)
