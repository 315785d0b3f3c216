"""Finding one's way round the site: search, addresses, the graph and the back button."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from harness.language.verdicts import Verdict
from harness.runner.results import CheckResult, StatementResult
from tests.report.site.browsing import catalogue_of, expect_nodes, expect_text, node, section

PHONE = {"width": 360, "height": 700}


def chapters_of(chapters):
    files = (catalogue_of(members, chapter=name) for name, members in chapters.items())
    return {f"blueprint/{i}.yaml": text for i, file in enumerate(files) for text in file.values()}


def refuting(view, id_, known=None):
    check = CheckResult(verdict=Verdict.REFUTED, method="exact", known=known)
    result = StatementResult(id=id_, verdict=Verdict.REFUTED, checks=[check])
    view.entries[id_] = replace(view.entries[id_], result=result)
    return view


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.fixture
def library(never_run):
    rates = [
        {"id": "rate", "kind": "theorem", "number": "676", "title": "Pointwise rate"},
        {"id": "cites", "number": "6760", "statement": "See Lemma 676."},
        {"id": "greek", "number": "A.1", "statement": r"$J_{\alpha} \le \varepsilon$"},
        {"id": "other", "statement": r"$\beta$"},
        {"id": "lsi", "title": "The log--Sobolev inequality", "statement": r"By Erd\H{o}s."},
        {"id": "typed", "title": "Chebyshev’s ψ"},
    ]
    twins = [{"id": "twin", "number": "2.3"}, {"id": "sister", "number": "2.3", "kind": "remark"}]
    return never_run(chapters_of({"Rates": rates, r"H\"older spaces": twins}))


@pytest.fixture
def grid(never_run):
    """Nine columns of nine, each a chain, under one root: more than a window holds."""
    cells = [
        {"id": f"s{row}{column}", "uses": [f"s{row - 1}{column}" if row else "root"]}
        for row in range(9)
        for column in range(9)
    ]
    return never_run(catalogue_of([{"id": "root"}, *cells]))


def test_all_that_a_statement_rests_on_is_counted_and_listed(visit, sample):
    page = visit(sample)
    page.set_viewport_size(PHONE)
    for route in ("statement/cor:last", "graph?focus=cor:last&select=cor:last"):
        foundations = section(visit(sample, route), "In all, it rests on")
        expect(foundations.locator("h3 .note")).to_have_text("4")
        expect(foundations.locator("li")).to_contain_text(["1.3", "2.1", "1.2", "1.1"])
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        foundations.get_by_role("link", name=re.compile(r"^refuted\s*1$")).click()
        expect(page.locator("tbody tr")).to_contain_text(["Lemma 1.3"])
        expect(page.locator("tbody tr")).to_have_count(1)
        page.go_back()
        page.get_by_role("link", name="rests on 4", exact=True).click()
        expect(page.locator("tbody tr")).to_have_count(4)
    visit(sample, "graph?focus=thm:main").get_by_role("link", name="List the 3 it rests on").click()
    expect(page.locator("tbody tr")).to_have_count(3)


def test_a_new_focus_does_not_inherit_depths(visit, sample):
    around_main = ["lem:positive", "lem:grows", "thm:main", "cor:last"]
    page = visit(sample, "statement/lem:grows")
    page.get_by_role("link", name="2 rest on it").click()
    node(page, "thm:main").click()
    page.get_by_role("link", name="Focus", exact=True).click()
    expect_nodes(page, around_main)
    page.go_back()
    expect_nodes(page, around_main[1:])
    page.fill("#search", "2.1")
    page.keyboard.press("Enter")
    expect_nodes(page, around_main)


def test_search_takes_names_as_readers_write_them(visit, library):
    page = visit(library)
    for id_, phrases in {
        "rate": ["676", "lemma 676", "Thm. 676", "#676", "(676)", "Theorem~676.", "thm676"],
        "greek": ["α", "alpha", r"\alpha", "J_α", "≤ ϵ", "a.1", "Lem A.1"],
        "lsi": ["log–Sobolev", "log-sobolev", "log Sobolev", "Erdős", "erdos"],
        "typed": ["Chebyshev's", r"\psi"],
        "sister": ["Rmk 2.3"],
    }.items():
        for phrase in phrases:
            page.fill("#search", phrase)
            first = page.get_by_role("option").first
            expect(first, phrase).to_have_attribute("href", f"#/statement/{id_}")
    for phrase in ("η", "page 676", "$", "(", "[a"):
        page.fill("#search", phrase)
        expect(page.locator("#results"), phrase).to_have_text("No statement matches.")


def test_search_finds_a_chapter_and_its_statements(visit, library):
    page = visit(library)
    page.fill("#search", "Hölder spaces")
    expect(page.get_by_role("option")).to_contain_text(["Chapter Hölder", "Lemma", "Remark"])
    page.keyboard.press("Enter")
    expect_nodes(page, ["twin", "sister"])


def test_addresses_take_numbers(visit, library):
    expect_text(visit(library, "statement/676").locator("h1"), "Pointwise rate")
    page = visit(library, "graph?focus=676&select=676")
    expect_nodes(page, ["rate"], ".node.focus.selected")
    expect_text(visit(library, "statement/2.3").locator("h1"), "Several")
    expect(page.locator("main li")).to_contain_text(["twin", "sister"])
    visit(library, "graph?focus=2.3").get_by_role("link", name="sister").click()
    expect_nodes(page, ["sister"], ".node.focus")
    expect_text(visit(library, "graph?focus=677").locator("h1"), "Not found")


@pytest.mark.parametrize("size", [{"width": 1100, "height": 640}, PHONE], ids=["desk", "phone"])
def test_nothing_covers_the_node_in_hand(visit, page, grid, size):
    def expect_clear(locator):
        expect(locator).to_be_in_viewport(ratio=0.99)
        covers = page.locator(".minimap:visible, .zoom, .panel:visible").all()
        assert not any(overlap(locator.bounding_box(), each.bounding_box()) for each in covers)

    page.set_viewport_size(size)
    visit(grid, "graph")
    for key in ["Tab", *["ArrowDown"] * 9, *["ArrowRight"] * 8]:
        page.keyboard.press(key)
        expect_clear(page.locator(".node:focus"))
    corner = page.locator(".node:focus").get_attribute("data-id")
    visit(grid, f"graph?focus=root&down=all&select={corner}")
    expect_clear(page.locator(".node.selected"))


def test_the_graph_opens_on_a_failure_and_moves_to_what_a_filter_matches(visit, page, grid):
    page.set_viewport_size(PHONE)
    visit(refuting(refuting(grid, "s88"), "s00", "A sign."), "graph")
    expect(node(page, "s88")).to_be_in_viewport()
    expect(node(page, "s00")).not_to_be_in_viewport()
    page.get_by_label("Filter by verdict").select_option("erratum")
    expect(node(page, "s00")).to_be_in_viewport()


def click_twice(page, locator):
    """With a pause, so that the page answers the first click before the second."""
    box = locator.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=30)


def test_a_double_click_opens_the_node_that_it_began_on(visit, grid):
    page = visit(grid, "graph")
    width = page.viewport_size["width"]
    target = next(n for n in page.locator(".node").all() if n.bounding_box()["x"] > 0.7 * width)
    id_ = target.get_attribute("data-id")
    click_twice(page, target)
    expect(page).to_have_url(re.compile(f"#/statement/{id_}$"))


def test_a_double_click_on_a_chapter_selects_nothing_in_it(visit, never_run):
    view = never_run(chapters_of({name: [{"id": name + i} for i in "12"] for name in "AB"}))
    page = visit(view, "graph")
    click_twice(page, page.locator(".node").first)
    expect_nodes(page, ["A1", "A2"])
    assert page.evaluate("location.hash") == "#/graph?chapter=A"


def test_the_arrow_that_closes_a_cycle_of_chapters_points_up(visit, never_run):
    ring = {
        "One": [{"id": "a"}, {"id": "d", "uses": ["c"]}],
        "Two": [{"id": "b", "uses": ["a"]}],
        "Three": [{"id": "c", "uses": ["b"]}],
    }
    page = visit(never_run(chapters_of(ring)), "graph")
    expect(page.locator(".world .edge")).to_have_count(3)
    top = page.locator(".node").first.bounding_box()
    head = page.locator(".world .upward-edge .head").bounding_box()
    assert abs(head["y"] - top["y"] - top["height"]) < 3
    expect_text(page.locator(".key"), "is used by one above")


def test_chapters_that_rest_on_a_failure_are_marked(visit, never_run):
    chapters = {
        "Base": [{"id": "false", "check": {"claim": "1 < 0"}}, {"id": "true"}],
        "Shaky": [
            {"id": "a", "uses": ["false"]},
            {"id": "b", "uses": ["a"]},
            {"id": "c", "uses": ["d"]},
        ],
        "Sound": [{"id": "d", "uses": ["true"]}],
    }
    page = visit(refuting(never_run(chapters_of(chapters)), "false"), "graph")
    marked = page.locator(".node", has=page.locator(".risk"))
    expect(marked).to_have_text([re.compile("Shaky")])
    expect(marked.locator(".risk")).to_have_attribute("title", "2 rest on a failure")
    expect(page.locator(".world .edge.risky")).to_have_count(1)


def test_failures_and_errata_show_through_the_lean_colours(visit, never_run):
    done = {"leanok": True, "proof_leanok": True, "check": {"claim": "1 < 0"}}
    statements = [{"id": "false"}, {"id": "misprint"}, {"id": "user", "uses": ["false"]}]
    view = never_run(catalogue_of([done | s for s in statements]))
    page = visit(refuting(refuting(view, "false"), "misprint", "A sign."), "graph?colour=lean")
    expect(node(page, "false").locator(".flag")).to_have_text("refuted")
    expect(node(page, "misprint").locator(".flag")).to_have_text("erratum")
    expect_text(node(page, "user"), "fully proved", "⚠")
    fills = "nodes => nodes.map(node => getComputedStyle(node).backgroundColor)"
    assert len(set(page.locator(".node").evaluate_all(fills))) == 3
    expect_text(page.locator(".graph-legend"), "refuted", "rests on a failure")


@pytest.mark.parametrize("route", ["", "table", "statement/s0"])
def test_back_and_reload_keep_the_scroll_and_the_rows(visit, never_run, route):
    def expect_as_it_was():
        expect(links).to_have_count(shown)
        page.wait_for_function("y => Math.abs(scrollY - y) < 2", arg=scroll, timeout=5000)

    many = [{"id": f"s{i}", "uses": ["s0"] if i else []} for i in range(200)]
    page = visit(never_run(catalogue_of(many)), route)
    links = page.locator("main .statement-link")
    page.get_by_role("button", name="Show more").first.click()
    links.nth(90).scroll_into_view_if_needed()
    shown, scroll = links.count(), page.evaluate("scrollY")
    assert scroll > 1000
    links.nth(90).click()
    expect(page.locator("h1")).to_contain_text(re.compile(r"s[1-9]"))
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect_as_it_was()
    page.evaluate("document.fonts.ready")  # Firefox calls an interrupted download an error.
    page.reload()
    expect_as_it_was()


def test_the_panel_is_a_tab_away_and_the_focus_is_always_seen(visit, grid):
    page = visit(grid, "graph")
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    ring = "frame => getComputedStyle(frame, '::after').borderTopStyle"
    assert page.locator(".viewport").evaluate(ring) == "solid"
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_nodes(page, ["root"], ".node.selected")
    expect(node(page, "root")).to_have_css("outline-style", "solid")
    page.keyboard.press("Tab")
    expect(page.locator(".panel:focus-within")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(node(page, "root")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".node").nth(1)).to_be_focused()
