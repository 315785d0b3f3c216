import os
import shutil
from dataclasses import replace

import pytest

from harness.catalogue.loader import load_catalogue
from harness.language.verdicts import Verdict
from harness.mutation import results as mutation
from harness.mutation.bounds import Bound
from harness.report.site import write_site
from harness.report.view import Entry, View
from harness.runner.results import CheckResult, StatementResult
from harness.search.outcome import Plot, Series

FILES = {
    "blueprint/1.yaml": r"""
        chapter: Squares
        dochome: https://example.org/docs
        macros: {R: '\mathbb{R}'}
        equations: {'eq:sum': '\begin{equation}s = a + b\end{equation}'}
        variables: {x: real}
        statements:
          - id: def:square
            kind: definition
            number: '1.1'
            title: The square $q$
            statement: 'For $x \in \R$ let \[q(x) = x^2.\]'
            lean: [Real.square]
            leanok: true
            define: {q(x): x**2}
          - id: lem:positive
            kind: lemma
            number: '1.2'
            title: Squares are not negative
            statement: 'With $q$ from \Cref{def:square} and \eqref{eq:sum}, $q(x) \ge 0$.'
            uses: [def:square]
            leanok: true
            proof_leanok: false
            check: {claim: q(x) >= 0}
          - id: lem:grows
            kind: lemma
            number: '1.3'
            title: Squaring increases
            statement: $q(x) \ge x$.
            proof_uses: [lem:positive]
            check: {claim: q(x) >= x}
          - id: lem:misprint
            kind: lemma
            title: Hölder's bound
            statement: $q(x) > 0$.
            uses: [def:square]
            check:
              - {claim: q(x) > 0, known: It fails at $x = 0$.}
              - {claim: q(x) + 1 > 0}
        """,
    "blueprint/2.yaml": r"""
        chapter: Consequences
        variables: {x: real}
        statements:
          - id: thm:main
            kind: theorem
            number: '2.1'
            title: Main estimate
            statement: Every matrix is tame.
            proof_uses: [lem:grows]
            check: {python: matrices.tame, scope: matrices up to size 8}
          - {id: cor:last, kind: corollary, statement: Last., uses: [thm:main], tags: [final]}
          - {id: thm:cited, kind: theorem, statement: Cited., unchecked: It is about all sets.}
          - {id: lem:reworded, kind: lemma, statement: New words., check: {claim: x < x + 1}}
          - {id: lem:changed, kind: lemma, statement: Changed., check: {claim: x < x + 2}}
          - {id: lem:new, kind: lemma, statement: New., check: {claim: x < x + 3}}
        """,
    "checks/matrices.py": """
        raise SystemExit("a report must never run this")


        def tame(case):
            return case.positive("size") > 0  # a comment
        """,
}


def found(id_, verdict, *checks):
    cases = sum(check.cases for check in checks)
    return StatementResult(id=id_, verdict=verdict, cases=cases, seconds=0.02, checks=list(checks))


def view_with_every_state(root):
    xs = [i / 20 for i in range(-10, 31)]
    sides = [Series(label="q(x)", y=[x * x for x in xs]), Series(label="x", y=[None, *xs[1:]])]
    proved = CheckResult(verdict=Verdict.PROVED, method="algebra")
    refuted = CheckResult(
        verdict=Verdict.REFUTED,
        method="float search",
        cases=1200,
        detail="Certified with balls.",
        witness={"x": "1/2"},
        relation="q(x) >= x",
        sides=("0.25", "0.5"),
        skipped={"undecided": 7},
        reached={"x": "[-1e300, 1e300]"},
        observed={"constant": "3.5"},
        plot=Plot(caption="Both sides along x", x_label="x", x=xs, series=sides, mark=0.5),
    )
    known = CheckResult(verdict=Verdict.REFUTED, method="exact", witness={"x": "0"}, known="At 0.")
    tested = CheckResult(verdict=Verdict.TESTED, method="float search", cases=5000)
    survivor = mutation.MutantResult(change="0 -> -1", caught_by=None)
    strong = mutation.CheckStrength(
        index=0,
        mutants=[mutation.MutantResult(change=">= -> >", caught_by="lem:positive"), survivor],
        hypotheses=[mutation.HypothesisResult(hypothesis="x < 9", needed=False)],
        bounds=[Bound(relation="0 <= q", ratio=1, at={"x": "0"}, summary="sharp")],
    )
    toothless = mutation.CheckStrength(index=0, mutants=[survivor])
    evidence = {
        "lem:positive": {
            "result": found("lem:positive", Verdict.PROVED, proved),
            "strength": mutation.StatementStrength(id="lem:positive", checks=[strong]),
        },
        "lem:grows": {"result": found("lem:grows", Verdict.REFUTED, refuted)},
        "lem:misprint": {"result": found("lem:misprint", Verdict.PROVED, known, proved)},
        "thm:main": {
            "result": found("thm:main", Verdict.TESTED, replace(tested, scope="up to size 8")),
            "strength": mutation.StatementStrength(id="thm:main", checks=[toothless]),
        },
        "lem:reworded": {
            "result": found("lem:reworded", Verdict.TESTED, tested),
            "stale": "-Old words.\n+New words.",
        },
        "lem:changed": {"out_of_date": True},
    }
    catalogue = load_catalogue(root)
    square = mutation.DefinitionStrength(name="q", statement="def:square", mutants=[survivor])
    return View(
        catalogue=catalogue,
        entries={
            id_: Entry(statement=statement, **evidence.get(id_, {}))
            for id_, statement in catalogue.statements.items()
        },
        mutation=mutation.Mutation(definitions=[square]),
    )


@pytest.fixture
def sample(project):
    return view_with_every_state(project(FILES))


@pytest.fixture
def never_run(project):
    """The view of a catalogue with these files and no results."""

    def view(files):
        catalogue = load_catalogue(project(files))
        entries = {id_: Entry(statement=s) for id_, s in catalogue.statements.items()}
        return View(catalogue=catalogue, entries=entries)

    return view


# The programs of each browser, and how Playwright drives it. Its `moz-firefox` channel speaks
# WebDriver BiDi, and so needs no patched build.
BROWSERS = {
    "chromium": (["chromium", "chromium-browser"], None),
    "firefox": (["firefox-esr", "firefox"], "moz-firefox"),
}


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request):
    programs, channel = BROWSERS[request.param]
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("HARNESS_REQUIRE_BROWSER") else pytest.skip
        stop(f"{request.param} is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield getattr(playwright, request.param).launch(executable_path=path, channel=channel)


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


@pytest.fixture
def visit(page, tmp_path):
    """Write a view's site and open it from file://. Errors and requests fail the test."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def open_site(view, route=""):
        write_site(view, tmp_path / "reports")
        page.goto(f"{(tmp_path / 'reports' / 'index.html').as_uri()}#/{route}")
        return page

    yield open_site
    assert faults == []
