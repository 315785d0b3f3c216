"""The plots of real runs, as each browser draws them."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from math import pi

import pytest
from playwright.sync_api import expect

from harness.catalogue.loader import load_catalogue
from harness.report.building import build_view
from harness.runner.store import read_results

POSITIVE = "(0, inf)"
MEAN = {"id": "mean", "kind": "definition", "define": {"M(a, b)": "(a - b)/(log(a) - log(b))"}}


def inline(claim, assume=(), **variables):
    return {"for": variables, "assume": list(assume), "claim": claim}


CHECKS = {
    "means": inline("M(a, b) < (a + b)/2.001", ["a != b"], a=POSITIVE, b=POSITIVE),
    "far": inline("log(x) <= x**0.1 + 13", x="(1, inf)"),
    "complex": inline("abs(sin(z)) <= 1", z="complex"),
    "pole": inline("tan(x) >= x", x="(0, 3)"),
    "steps": inline("floor(x) >= x - 0.9", x="[0, 5]"),
    "primes": inline("isprime(n**2 + n + 41) == 1", n="int [0, inf)"),
    "equation": inline("a*b <= 1/5", ["a + b == 1"], a="real", b="real"),
    "either": inline("x > 1 or x < -1", x="real"),
    "huge": inline("log(log(x)) <= 8", x="(1, inf)"),
    "green": inline("besselj(0, x) + y <= 232088815.5 + gamma(y)/10**9", x="[1, 9]", y="[1, 2]"),
    "flat": inline("232088815 + besselj(0, x)/9 <= 232088815.2", x="[1, 9]"),
    "sign": inline("-exp(x) >= 0", x="[0, 60]"),
    "tie": inline("besselj(0, a)**2*s >= 0", a="[1, 2]", s="[0, 1]"),
    "member": inline("x not in {2, 5}", x="int"),
    "jump": inline("primepi(x) <= 1.25*x/log(x)", x="[2, inf)"),
    "conjugate": inline("exp(I*t) == cos(t) - I*sin(t)", t="[0, 3]"),
    "faint": inline("cos(x) <= 1 - x**2/2 + x**4/24 - x**6/700", x="(0, 1/1000)"),
    "weights": {"python": "own.uneven"},
    "python": {"python": "own.tangent"},
    "python-limit": {"python": "own.unbounded"},
}
PYTHON = """
from harness import big_o, exp

def tangent(case):
    x = case.positive("x")
    return exp(x) >= 1 + 6 * x / 5

def uneven(case):
    w = case.weights("w", 3)
    return (w * w).sum() >= 3 * w.sum() / 8

def unbounded(case):
    x = case.real("x", 3)
    return big_o(x * x, x)
"""


@pytest.fixture(scope="session")
def view(tmp_path_factory):
    root = tmp_path_factory.mktemp("plots")
    lemmas = [{"id": k, "kind": "lemma", "uses": "mean", "check": v} for k, v in CHECKS.items()]
    catalogue = {"statements": [each | {"statement": "Text."} for each in (MEAN, *lemmas)]}
    for name, text in {"blueprint/a.yaml": json.dumps(catalogue), "checks/own.py": PYTHON}.items():
        (root / name).parent.mkdir()
        (root / name).write_text(text, encoding="utf-8")
    subprocess.run([sys.executable, "-m", "harness", "run"], cwd=root, timeout=600)
    return build_view(load_catalogue(root), read_results(root))


@pytest.fixture
def plot_of(visit, view):
    def open_plot(id_):
        plot = visit(view, f"statement/{id_}").locator(".plot")
        expect(plot).to_be_visible()
        return plot

    return open_plot


def picture(plot, figure):
    return plot.locator(f"figure.{figure} > svg")


def points(path):
    """In pixels: a list for each stroke of the pen."""
    strokes = path.get_attribute("d").split("M")[1:]
    return [[tuple(map(float, p.split())) for p in stroke.split("L")] for stroke in strokes]


def numbers(path):
    return list(map(float, re.findall(r"-?[\d.]+", path.get_attribute("d"))))


def stored(view, id_):
    return view.entries[id_].result.checks[0].plot


@pytest.mark.parametrize("id_", ["means", "far", "equation", "python"])
def test_the_margin_is_below_zero_at_the_witness_and_shaded_there(plot_of, id_):
    margin = picture(plot_of(id_), "margin")
    mark, zero = numbers(margin.locator(".marked"))[0], numbers(margin.locator(".zero"))[1]
    curve = [point for stroke in points(margin.locator(".curve")) for point in stroke]
    assert dict(curve)[mark] > zero + 5
    start, _, end, *_ = numbers(margin.locator(".failing"))
    assert start < mark < end
    assert end - start > 100
    assert all(y >= zero for x, y in curve if start + 2 < x < end - 2)
    assert all(y <= zero for x, y in curve if not start < x < end)
    assert any(y < zero - 5 for _, y in curve)


def test_the_shade_ends_where_the_failure_does(view):
    [span] = stored(view, "equation").margin.failing
    assert span == pytest.approx((0.5 - 0.05**0.5, 0.5 + 0.05**0.5), abs=1e-3)
    assert stored(view, "pole").margin.failing[0][0] == pytest.approx(pi / 2, abs=0.05)


def test_a_failure_that_starts_at_a_jump_is_shown_close(view):
    margin = stored(view, "jump").margin
    assert margin.failing == [pytest.approx((113, 113.58), abs=0.03)]
    assert margin.x[-1] - margin.x[0] < 3


def test_a_green_plot_leaves_the_line_on_which_the_sides_tie(view):
    assert stored(view, "tie").x_label == "s"


def test_complex_sides_show_the_part_that_differs(view):
    plot = stored(view, "conjugate")
    assert plot.caption.startswith("The imaginary parts")
    assert plot.series[0].y == pytest.approx([-y for y in plot.series[1].y])
    assert max(plot.margin.series[0].y) <= 2


def test_sides_that_floats_cannot_part_say_so(view):
    assert stored(view, "faint").caption.endswith("too close to draw apart.")


def test_the_axis_of_a_weight_says_that_it_is_not_yet_scaled(view):
    assert re.fullmatch(r"w\[\d\] before scaling", stored(view, "weights").x_label)


def test_the_axis_names_the_part_of_a_complex_variable_that_varies(plot_of):
    plot = plot_of("complex")
    expect(plot.locator(".variable")).to_have_text(["im(z)", "im(z)"])
    expect(plot.locator("figcaption").first).to_contain_text("re(z) = 0")


@pytest.mark.parametrize(("id_", "strokes"), [("pole", 2), ("steps", 5)])
def test_a_line_is_broken_where_it_jumps(plot_of, id_, strokes):
    sides = picture(plot_of(id_), "sides")
    left = points(sides.locator(".curve.series-0"))
    assert len(left) == strokes
    assert all(stroke[-1][1] <= stroke[0][1] for stroke in left)
    assert id_ == "pole" or all(stroke[-1][1] == stroke[0][1] for stroke in left)
    assert len(points(sides.locator(".curve.series-1"))) == 1


def test_integers_are_points(plot_of, view):
    plot, x = plot_of("primes"), stored(view, "primes").x
    assert set(range(30, 51)) <= set(x)
    expect(picture(plot, "sides").locator(".dot.series-0")).to_have_count(len(x))
    expect(plot.locator(".curve")).to_have_count(0)


@pytest.mark.parametrize(
    ("id_", "reason"),
    [
        ("either", "not a comparison"),
        ("huge", "range of floats"),
        ("python-limit", "constant"),
        ("member", "within a quantifier"),
    ],
)
def test_a_failure_without_a_plot_says_why(plot_of, id_, reason):
    plot = plot_of(id_)
    expect(plot).to_contain_text(re.compile(f"No plot, as .*{reason}"))
    expect(plot.locator("svg")).to_have_count(0)


def test_a_green_plot_gives_the_variables_that_it_fixes(plot_of):
    plot = plot_of("green")
    [fixed] = {"x", "y"} - {picture(plot, "sides").locator(".variable").text_content()}
    expect(plot.locator("figcaption .chip")).to_have_text(re.compile(rf"{fixed} = \d"))
    expect(plot.locator(".failing")).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("id_", ["flat", "far"])
def test_labels_differ_and_stay_within_their_picture(page, plot_of, id_, width):
    page.set_viewport_size({"width": width, "height": 800})
    sides = picture(plot_of(id_), "sides")
    card, frame = page.locator(".check").bounding_box(), sides.bounding_box()
    assert frame["x"] + frame["width"] <= card["x"] + card["width"]
    heights = sides.locator("text[text-anchor=end]").all_text_contents()
    assert len(set(heights)) == len(heights) > 1
    for box in (label.bounding_box() for label in sides.locator("text").all()):
        assert frame["x"] - 1 <= box["x"] <= frame["x"] + frame["width"] - box["width"] + 1


def test_a_plot_of_the_first_release_is_drawn(visit, view, project):
    series = [{"label": "<b>left</b>", "y": [1.0, 2.0, 4.0]}, {"label": "3", "y": [3.0] * 3}]
    plot = {"caption": "Both sides", "x_label": "a", "x": [1.0, 2.0, 3.0], "series": series}
    check = {"verdict": "refuted", "method": "search", "plot": plot | {"log_x": False, "mark": 3.0}}
    old = {"format": 1, "statements": [{"id": "means", "verdict": "refuted", "checks": [check]}]}
    [result] = read_results(project({"reports/results.json": json.dumps(old)})).statements
    entries = {**view.entries, "means": replace(view.entries["means"], result=result)}
    drawn = visit(replace(view, entries=entries), "statement/means").locator(".plot")
    expect(picture(drawn, "sides").locator(".curve")).to_have_count(2)
    expect(drawn.locator(".key")).to_contain_text("<b>left</b>")


def test_a_margin_against_zero_is_not_relative(view):
    [margin] = stored(view, "sign").margin.series
    assert "relative" not in margin.label
