"""The site in each browser, from file://. The `visit` fixture fails on any error or request."""

import random
import re
from dataclasses import replace
from itertools import combinations

from playwright.sync_api import expect

from harness.cli.project import open_view
from harness.language.verdicts import Verdict
from harness.report.site import write_site
from harness.runner.results import CheckResult, StatementResult
from tests.report.site.browsing import catalogue_of, expect_nodes, expect_text, node, section


def test_overview(visit, sample):
    page = visit(sample)
    expect_text(section(page, "Coverage"), "33%", "3 of 9", "excused1")
    expect(section(page, "Failures").locator("li")).to_contain_text(["x = 1/2", "stale"])
    expect_text(section(page, "Errata"), "Hölder")
    queue = section(page, "Check next").locator("li")
    expect(queue).to_contain_text(["Definition 1.1", "toothless", "cor:last"])
    expect_text(section(page, "Formalize next"), "Lemma 1.2")
    page.get_by_role("link", name="2 rest on it").click()
    expect_nodes(page, ["lem:grows", "thm:main", "cor:last"])
    expect(page.locator(".world .risk")).to_have_count(2)
    page.get_by_role("link", name="Strength").click()
    expect_text(section(page, "Toothless"), "Theorem 2.1")
    expect_text(section(page, "Survivors in definitions"), "0 -> -1")


def test_each_statement_shows_its_evidence(visit, sample):
    for id_, texts in {
        "lem:grows": ["x = 1/2", "left = 0.25", "7 undecided", "1e300", "constant: 3.5",
                      "Certified with balls", "Both sides along x", "harness run lem:grows"],
        "lem:positive": ["1 of 2 mutants", "0 -> -1", "no counterexample without it", "sharp",
                         "ready to prove", "Equation (eq:sum)"],
        "lem:misprint": ["erratum", "otherwise proved", "Known to fail"],
        "thm:main": ["def tame(case)", "matrices up to size 8", "toothless", "Rests on 1 refuted"],
        "thm:cited": ["excused", "It is about all sets."],
        "lem:reworded": ["-Old words.", "harness accept lem:reworded"],
        "lem:changed": ["Out of date"],
        "lem:new": ["not run"],
        "def:square": ["q(x) = x**2", "Real.square", "ℝ"],
        "gone": ["Not found"],
    }.items():  # fmt: skip
        expect_text(visit(sample, f"statement/{id_}").locator("main"), *texts)


def test_search_and_references_lead_to_statements(visit, sample):
    page = visit(sample)
    page.keyboard.press("/")
    page.keyboard.type("holder")
    expect(page.get_by_role("option")).to_have_count(1)
    page.fill("#search", "1.2")
    page.keyboard.press("Enter")
    expect_text(page.locator("h1"), "Squares are not negative")
    page.locator(".prose").get_by_role("link", name="Definition 1.1").click()
    expect(page.get_by_role("link", name="Real.square")).to_have_attribute(
        "href", "https://example.org/docs/find/#doc/Real.square"
    )


def test_drilling_down_and_going_back(visit, sample):
    page = visit(sample, "graph")
    page.locator(".node.chapter", has_text="Squares").click()
    chapter = ["def:square", "lem:positive", "lem:grows", "lem:misprint"]
    expect_nodes(page, chapter)
    expect(page.locator(".world .statement-edge")).to_have_count(2)
    expect(page.locator(".world .proof-edge")).to_have_count(1)
    expect(node(page, "lem:misprint")).to_have_class(re.compile("violet"))
    node(page, "lem:grows").click()
    expect_nodes(page, chapter[:3], ".node.related")
    page.get_by_role("link", name="Focus").click()
    page.get_by_label("Depth of ancestors").select_option("1")
    expect_nodes(page, ["lem:positive", "lem:grows", "thm:main", "cor:last"])
    page.get_by_label("Filter by kind").select_option("lemma")
    page.reload()
    expect_nodes(page, ["thm:main", "cor:last"], ".node.faded")
    for _ in range(3):
        page.go_back()
    expect_nodes(page, chapter)
    expect_text(page.locator(".panel"), "Squaring increases")


def test_the_graph_by_keyboard_and_mouse(visit, sample):
    page = visit(sample, "graph?focus=lem:grows&colour=lean")
    expect_text(node(page, "lem:positive"), "ready to prove")
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_nodes(page, ["lem:positive"], ".node.selected")
    page.keyboard.press("Escape")
    expect(page.locator(".panel")).to_be_hidden()
    before = node(page, "lem:grows").bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 120, before["y"] + 20, steps=2)
    page.mouse.up()
    assert round(node(page, "lem:grows").bounding_box()["x"] - before["x"]) == 100
    assert "select" not in page.url
    page.keyboard.press("+")
    assert node(page, "lem:grows").bounding_box()["width"] > before["width"]


def test_the_table_sorts_and_filters(visit, sample):
    page = visit(sample, "table")
    page.get_by_role("link", name="Verdict").click()
    expect_text(page.locator("tbody tr").first, "refuted")
    page.get_by_role("link", name="Verdict").click()
    expect_text(page.locator("tbody tr").first, "Lemma 1.2")
    page.get_by_label("Filter by tag").select_option("final")
    expect(page.locator("tbody tr")).to_have_text([re.compile("cor:last")])


def test_phone_width_and_dark_theme(visit, sample):
    page = visit(sample)
    page.set_viewport_size({"width": 360, "height": 700})
    for route in ("", "table", "strength", "statement/lem:grows", "graph?focus=lem:grows"):
        visit(sample, route).reload()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 27)")


def test_markup_stays_text_and_any_id_has_an_address(visit, never_run):
    bad = "</script><img src=x>\"'"
    ids = [bad, "a", "A", "__proto__", "a/b?c#d%20+&é", ".."]
    fields = dict.fromkeys(("title", "statement", "note", "number", "source"), bad)
    check = {"for": {"x": "real"}, "claim": "x > 0", "scope": bad}
    statements = [{"id": i, "tags": [bad], "lean": [bad], "check": check} | fields for i in ids]
    view = never_run(catalogue_of(statements, chapter=bad))
    failed = CheckResult(verdict=Verdict.REFUTED, method=bad, witness={bad: bad}, detail=bad)
    result = StatementResult(id=bad, verdict=Verdict.REFUTED, checks=[failed])
    view.entries[bad] = replace(view.entries[bad], result=result, stale=bad)
    view = replace(view, catalogue=replace(view.catalogue, dochome="javascript:go()//"))
    for route in ("", "graph", "table"):
        page = visit(view, route)
        expect_text(page.locator("main"), "<img src=x>")
        expect(page.locator("img")).to_have_count(0)
    for row, id_ in enumerate(ids):
        page.locator("tbody .statement-link").nth(row).click()
        expect(page.locator("aside dd").first).to_have_text(id_)
        expect(page.locator('img, [href^="javascript"]')).to_have_count(0)
        page.go_back()


def test_nodes_never_overlap_and_stand_below_what_they_use(visit, never_run):
    draw = random.Random(0)
    uses = {i: draw.sample(range(i), min(i, draw.randrange(4))) for i in range(70)}
    statements = [{"id": f"s{i}", "uses": [f"s{j}" for j in uses[i]]} for i in uses]
    page = visit(never_run(catalogue_of(statements)), "graph")
    boxes = dict(
        page.locator(".node").evaluate_all(
            "nodes => nodes.map(n => [+n.dataset.id.slice(1), n.getBoundingClientRect()])"
        )
    )
    assert all(boxes[j]["bottom"] < boxes[i]["top"] for i in uses for j in uses[i])
    for a, b in combinations(boxes.values(), 2):
        assert abs(a["x"] - b["x"]) > a["width"] or abs(a["y"] - b["y"]) > a["height"]


def test_a_long_chain_is_drawn_in_parts_and_says_what_it_leaves_out(visit, never_run):
    chain = [{"id": f"s{i}", "uses": [f"s{i - 1}"] if i else []} for i in range(400)]
    view = never_run(catalogue_of(chain))
    expect(visit(view, "graph").locator(".node.chapter")).to_have_count(5)
    page = visit(view, "graph?focus=s0&down=all")
    expect_text(page.locator(".notice"), "of 399")
    page.get_by_role("link", name="List the 399 resting on it").click()
    expect_text(page.get_by_role("status"), "399 of 400")


def test_a_page_left_open_across_a_rebuild_asks_to_be_reloaded(page, never_run, tmp_path):
    write_site(never_run(catalogue_of([{"id": "a"}])), tmp_path)
    page.goto(f"{(tmp_path / 'index.html').as_uri()}#/table")
    write_site(never_run(catalogue_of([{"id": "b"}])), tmp_path)
    page.locator(".statement-link").click()
    expect_text(page.locator("main"), "reload this page")


def test_the_lean_and_its_reading_stand_beside_the_prose(visit, project, harness):
    statements = [
        {"id": "gone", "lean": "<b>old</b>"},
        {"id": "back", "lean": "back", "uses": "gone", "inferred": "gone"}
        | {"check": {"for": {"n": "int"}, "claim": "n - 1 + 1 == n"}},
    ]
    lean = "theorem back (n : Nat) /- <img src=x> -/ : n - 1 + 1 = n := sorry"
    project(catalogue_of(statements) | {"Back.lean": lean})
    assert harness("run").returncode == 1
    page = visit(open_view())
    expect_text(section(page, "The prose and the Lean disagree"), "the Lean statement fails")
    expect_text(section(page, "Lean names not in the repository"), "<b>old</b>")
    page = visit(open_view(), "statement/back")
    expect_text(page.locator(".pair"), "Text.", "<img src=x>", "Back.lean:1", "for n: int [0, inf)")
    prose, formal = (card.bounding_box() for card in page.locator(".pair > .card").all())
    assert prose["y"] == formal["y"]
    expect_text(page.locator(".check").last, "refuted", "n = 0", "subtraction stops at 0")
    expect_text(page.locator(".neighbours"), "inferred")


def test_script_letters_differ_and_accents_stand_over_their_letters(visit, never_run):
    text = r"$\mathcal{L}$ \par $\mathscr{L}$ \par $\hat\mu$ \par $\vec v$"
    page = visit(never_run(catalogue_of([{"id": "a", "statement": text}])), "statement/a")
    expect(page.locator(".prose math")).to_have_count(4)
    page.evaluate("document.fonts.ready")
    calligraphic, script, *accented = page.locator(".prose math").all()
    assert calligraphic.bounding_box()["width"] != script.bounding_box()["width"]
    for formula in accented:
        letter, accent = (formula.locator(tag).bounding_box() for tag in ("mi", "mo"))
        lean = accent["x"] + accent["width"] / 2 - letter["x"] - letter["width"] / 2
        assert accent["width"] > 0
        assert 0 < lean < letter["width"] / 4
