"""The figures: alike in every report, and each the length of the list that it links to."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from harness.cli.project import open_view
from harness.language.verdicts import Verdict
from harness.runner.results import CheckResult, StatementResult

PROVED = {"claim": "x**2 >= 0"}
TESTED = {"python": "cases.all_count"}
THIN = {
    "for": {"n": "int [0, inf)"},
    "claim": "Sum(binomial(n, k)**2, (k, 0, n)) == binomial(2*n, n)",
}
FALSE = {"claim": "x**2 >= x"}
KNOWN = {"claim": "x**2 > 0", "known": "It fails at 0."}
SCOPE = {"scope": "a model"}

CASES = """
    def all_count(case):
        return case.real("x", 0, 1) <= 2

    def none_count(case):
        x = case.real("x", 0, 1)
        case.assume("x > 2", x > 2)
        return x <= 2
    """
EVERY_KIND = {
    "proved": {"check": PROVED, "leanok": True, "proof_leanok": True},
    "proved-erratum": {"check": [PROVED, KNOWN, KNOWN | {"claim": "x**4 > 0"}]},
    "inline-model": {"check": PROVED | SCOPE, "leanok": True, "proof_leanok": False},
    "tested": {"check": TESTED, "leanok": False, "proof_leanok": False},
    "tested-model": {"check": TESTED | SCOPE, "leanok": False},
    "thin": {"check": THIN, "leanok": True},
    "false": {"check": FALSE},
    "false-erratum": {"check": [FALSE, KNOWN]},
    "only-erratum": {"check": KNOWN},
    "open": {},
    "cited": {"tags": ["external"]},
    "cited-checked": {"tags": ["external"], "check": PROVED},
    "cited-false": {"tags": ["external"], "check": FALSE},
    "defined": {"kind": "definition", "check": PROVED},
    "defined-open": {"kind": "definition"},
}
RESULTS = "10 results: 2 proved, 2 checked whole, 2 checked on a model"
THINLY = "1 of those checked only thinly"
SUMMARY = [
    f"{RESULTS}; {THINLY}; 2 failed; 1 known to fail; 1 unchecked.",
    "2 definitions: 1 proved, 0 checked whole, 0 checked on a model; 1 unchecked.",
    "Coverage 58%: 7/12 results and definitions; 3 excused.",
]
TOTALS = {"proved": 3, "tested": 3, "thinly tested": 1, "failed": 3, "unchecked": 2}
TOTALS |= {"erratum": 3, "excused": 3}


def files_of(statements):
    lemmas = [{"id": i, "kind": "lemma", "statement": "Text."} | s for i, s in statements.items()]
    catalogue = {"variables": {"x": "real"}, "statements": lemmas}
    return {"blueprint/a.yaml": json.dumps(catalogue), "checks/cases.py": CASES}


def section(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def listed(page, href):
    page.goto(page.url.partition("#")[0] + href)
    page.reload()
    return page.locator("tbody td.id").all_text_contents()


def test_the_text_reports_lead_with_the_same_figures(project, harness):
    root = project(files_of(EVERY_KIND))
    summary = root / "summary.md"
    harness("run", env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": summary})
    lines = harness("report").stdout.splitlines()
    assert lines[-4:-1] == SUMMARY
    assert numbers(lines[-5]) == [7, 12, 58, *TOTALS.values()]
    markdown = (root / "reports/coverage.md").read_text()
    assert markdown.splitlines()[2:5] == [f"- {line}" for line in SUMMARY]
    assert summary.read_text() == markdown
    rows = {part.split("\n")[0]: part.count("\n|") - 2 for part in markdown.split("\n## ")}
    assert (rows["Failures"], rows["Errata"], rows["Thinly tested"]) == (3, 3, 1)
    badge = ElementTree.parse(root / "reports/badge.svg").getroot()
    assert badge[0].text == f"blueprint: {RESULTS}; {THINLY}; 3 failing; 3 errata"


def test_each_figure_is_the_terminals_and_the_length_of_its_list(visit, project, harness):
    project(files_of(EVERY_KIND))
    assert harness("run").stdout.splitlines()[-3:] == SUMMARY
    page = visit(open_view())
    for kind, line in zip(("results", "definitions"), SUMMARY, strict=False):
        shown = page.locator(f".of-{kind} a").all_text_contents()
        assert shown == re.split(r"[:,;] ", line.removesuffix("."))
    expect(section(page, "Coverage")).to_contain_text("58% 7 of 12")
    expect(section(page, "Failures").locator("li")).to_have_count(TOTALS["failed"])
    errata = section(page, "Errata").locator("li")
    expect(errata).to_contain_text(["It fails at 0."] * TOTALS["erratum"])
    links = page.locator('main a[href^="#/table"]').evaluate_all(
        "links => links.map(a => [a.getAttribute('href'), a.textContent])"
    )
    figures = {href: numbers(text) for href, text in links}
    for verdict, total in TOTALS.items():
        assert figures[f"#/table?verdict={verdict.replace(' ', '+')}"] == [total]
    assert {"#/table?lean=stated", "#/table?lean=ready+to+state"} < set(figures)
    for href, text in links:
        assert [len(listed(page, href))] == numbers(text), href


def test_what_awaits_a_run_is_counted_apart_from_what_has_no_check(visit, project, harness):
    project(files_of(EVERY_KIND))
    report = harness("report").stdout
    assert "on a model; 9 awaiting a run; 1 unchecked." in report
    assert "No current result for 12 statements" in report
    page = visit(open_view())
    page.get_by_role("link", name="9 awaiting a run").click()
    expect(page.get_by_role("status")).to_have_text("9 of 15")


def test_a_thin_result_never_looks_thorough(visit, project, harness):
    root = project(files_of({"thin": {"check": THIN}}))
    harness("run")
    thin = (root / "reports/badge.svg").read_text()
    page = visit(open_view(), "table")
    expect(page.locator("tbody .badge")).to_have_text([re.compile("thinly tested")])
    assert listed(page, "#/table?verdict=tested") == []
    expect(section(visit(open_view()), "Check next")).to_contain_text("thinly tested")
    project(files_of({"thin": {"check": TESTED}}))
    harness("run")
    thorough = (root / "reports/badge.svg").read_text()
    assert re.findall('fill="(.*?)"', thin) != re.findall('fill="(.*?)"', thorough)


def test_an_inconclusive_dependency_is_called_so(visit, project, harness):
    unsettled = {"check": {"python": "cases.none_count"}}
    project(files_of({"unsettled": unsettled, "user": {"uses": "unsettled", "check": FALSE}}))
    assert "rests on   unsettled (inconclusive)" in harness("run").stdout
    page = visit(open_view(), "statement/user")
    expect(page.locator(".callout b").first).to_have_text("Rests on 1 inconclusive statement")


def test_an_erratum_with_no_repair_puts_its_users_at_risk(visit, project, harness):
    ready, known = {"leanok": False, "proof_leanok": False}, FALSE | {"known": "A slip."}
    statements = {
        "wrong": ready | {"leanok": True, "check": known},
        "mended": {"leanok": True, "check": [known, PROVED]},
        "user": ready | {"proof_uses": "wrong", "check": PROVED},
        "safe": ready | {"proof_uses": "mended", "check": TESTED},
    }
    project(files_of(statements))
    harness("run")
    queue = section(visit(open_view()), "Formalize next")
    expect(queue.locator(".title")).to_have_text(["safe", "user"])
    page = visit(open_view(), "statement/user")
    expect(page.locator(".callout b").first).to_have_text("Rests on 1 erratum statement")
    legend = visit(open_view(), "graph?colour=verdict").locator(".graph-legend .legend a")
    expect(legend).to_have_text([re.compile(x) for x in ("erratum2", "proved2", "tested1")])


def test_a_list_takes_a_number_for_its_statement(visit, sample):
    assert listed(visit(sample), "#/table?above=1.3") == ["def:square", "lem:positive"]


@pytest.mark.parametrize("name", ["above", "below", "after"])
def test_a_list_around_an_unknown_statement_is_not_found(visit, sample, name):
    expect(visit(sample, f"table?{name}=nosuch").locator("main")).to_contain_text("no statement")


def test_an_unknown_filter_is_shown_and_can_be_cleared(visit, never_run):
    view = never_run(files_of({"a": {}}))
    for name in ("verdict", "lean", "kind", "tag", "chapter"):
        page = visit(view, f"table?{name}=nosuch")
        expect(page.locator(f'select[name="{name}"]')).to_have_value("nosuch")
        page.get_by_role("link", name="Clear the filters").click()
        expect(page.get_by_role("status")).to_have_text("1 of 1")


def test_chapters_are_offered_as_text_and_sort_in_their_order(visit, never_run):
    files = {
        f"blueprint/{id_}.yaml": json.dumps(
            {"chapter": name, "statements": [{"id": id_, "kind": "lemma", "statement": "Text."}]}
        )
        for id_, name in {"a": r"Z\"ahlen", "b": r"100\%"}.items()
    }
    page = visit(never_run(files), "table?sort=chapter")
    expect(page.locator('[name="chapter"] option')).to_have_text(["Any chapter", "Zählen", "100%"])
    expect(page.locator("tbody td.id")).to_have_text(["a", "b"])


def test_fully_proved_needs_every_definition_stated(visit, never_run):
    done = {"leanok": True, "proof_leanok": True}
    statements = {
        "unstated": {"kind": "definition", "leanok": False},
        "stated": {"kind": "definition", "leanok": True},
        "early": done | {"uses": "unstated"},
        "later": done | {"proof_uses": "early"},
        "sound": done | {"uses": "stated"},
    }
    page = visit(never_run(files_of(statements)))
    assert listed(page, "#/table?lean=fully+proved") == ["sound"]
    assert listed(page, "#/table?lean=proved") == ["early", "later"]


def test_formalize_next_follows_the_marks_and_ranks_by_evidence_then_gain(visit, never_run):
    to_do = {"leanok": False, "proof_leanok": False}
    statements = {
        "leaf": to_do,
        "deep": to_do,
        "deep-1": to_do | {"uses": "deep"},
        "deep-2": to_do | {"uses": "deep-1"},
        "deep-3": to_do | {"uses": "deep-2"},
        "key": to_do,
        "blocked": to_do | {"uses": "key", "check": PROVED},
        "proof-blocked": to_do | {"leanok": True, "proof_uses": "key", "check": PROVED},
        "not-ready": to_do | {"notready": True, "uses": "key", "check": PROVED},
        "stated-not-ready": to_do | {"leanok": True, "notready": True, "check": PROVED},
        "done": {"leanok": True, "proof_leanok": True, "check": PROVED},
        "false": to_do | {"leanok": True, "check": FALSE},
        "doubtful": to_do | {"proof_uses": "false", "check": PROVED},
        "model": to_do | {"check": PROVED | SCOPE},
        "proved": to_do | {"check": PROVED},
    }
    view = never_run(files_of(statements))
    queue = section(visit(view), "Formalize next")
    expect(queue.locator(".title").first).to_have_text("key")
    for id_, entry in view.entries.items():
        if entry.statement.checks:
            verdict = {"false": Verdict.REFUTED, "model": Verdict.TESTED}.get(id_, Verdict.PROVED)
            checks = [CheckResult(verdict=verdict, method="exact")]
            result = StatementResult(id=id_, verdict=verdict, checks=checks)
            view.entries[id_] = replace(entry, result=result)
    page = visit(view)
    page.reload()
    expect(queue.locator(".title")).to_have_text(
        ["proved", "model", "key", "deep", "leaf", "doubtful"]
    )
    queue.get_by_role("link", name="unblocks 2").click()
    expect(page.locator("tbody td.id")).to_have_text(["blocked", "proof-blocked"])
