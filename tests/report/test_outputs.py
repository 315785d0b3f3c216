import json
import shlex
from xml.etree import ElementTree

import pytest

from harness.report.coverage import Share

HOSTILE = "a,b:c%0A<b>&|`x`\x1b[31m\n::warning::y ##[error]z"


def catalogue(**claims):
    statements = [
        {"id": id_, "kind": "lemma", "statement": "s"}
        | ({"check": {"for": {"x": "[0, 2]"}, "claim": claim}} if claim else {})
        for id_, claim in claims.items()
    ]
    return {"chapter": "Bounds", "statements": statements}


@pytest.fixture
def write(project):
    return lambda content: project({"blueprint/a.yaml": json.dumps(content, indent=1).encode()})


def test_a_failure_shows_its_evidence_and_a_command_that_reproduces_it(write, harness):
    content = catalogue(
        **{"it's false": "x**2 <= 3", "above": "x < 3", "open": None, "cited": None}
    )
    content["statements"][1]["uses"] = ["it's false"]
    content["statements"][3]["tags"] = ["external"]
    root = write(content)
    run = harness("run", "--seed", 7)
    assert run.returncode == 1
    for expected in ("claim x**2 <= 3", "witness    x = 2", "left       4", "right      3"):
        assert expected in run.stdout
    assert "needed by  above" in run.stdout
    assert "Coverage 33%: definitions 0/0, results 1/3" in run.stdout.splitlines()[-1]
    assert run.stdout.splitlines()[-1].endswith("1 excused.")

    command = next(line for line in run.stdout.splitlines() if "rerun" in line)
    options = ["--seed", "7", "--witness", "1", '{"x": "2"}']
    assert shlex.split(command)[1:] == ["harness", "run", *options, "it's false"]
    assert "rests on   it's false" in harness("show", "above").stdout

    suites = ElementTree.parse(root / "reports/junit.xml").getroot()
    assert [suites[0].get(key) for key in ("tests", "failures", "skipped")] == ["4", "1", "2"]
    # Jenkins's junit-10.xsd allows no others.
    assert set(suites.attrib) == {"name", "time", "tests", "failures", "errors"}
    assert set(suites[0][0].attrib) == {"name", "time", "classname"}
    assert suites.find(".//failure").text.startswith("blueprint/a.yaml:")
    assert "x = 2" in suites.find(".//failure").text
    badge = ElementTree.parse(root / "reports/badge.svg").getroot()
    assert badge[0].text == "blueprint: 33% checked, 1 failing"
    assert "| Bounds | 1/3 | 33% |" in (root / "reports/coverage.md").read_text()


def test_an_edited_check_is_out_of_date_and_not_green(write, harness):
    root = write(catalogue(p="x < 3"))
    assert harness("run").returncode == 0
    write(catalogue(p="x < 1"))
    assert harness("show", "p").stdout.startswith("out of date")
    assert "Coverage 0%" in harness("report").stdout
    assert "0% checked" in (root / "reports/badge.svg").read_text()


def test_users_text_stays_text_in_logs_annotations_xml_and_markdown(project, harness):
    hostile = json.dumps(HOSTILE).replace("\\n", "\\u000a")
    text = f"chapter: {hostile}\nstatements:\n- id: {hostile}\n  kind: k\n  statement: {hostile}\n"
    root = project({"sub/blueprint/a.yaml": text + "  check: {claim: 1 > 2}\n"})
    summary = root / "summary.md"
    github = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": root, "GITHUB_STEP_SUMMARY": summary}
    run = harness("run", env=github, cwd=root / "sub")
    output = run.stdout + run.stderr + harness("show", HOSTILE, cwd=root / "sub").stdout

    assert "\x1b" not in output
    assert "##[" not in output
    (command,) = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert command.startswith("::error file=sub/blueprint/a.yaml,line=3,title=a%2Cb%3Ac%250A<b>")
    assert r"\<b\>\&\|\`x\`" in summary.read_text()
    case = ElementTree.parse(root / "sub/reports/junit.xml").find(".//testcase")
    assert case.get("name").startswith("a,b:c%0A<b>&|")


def test_failures_beyond_the_annotations_of_github_are_counted(write, harness):
    write(catalogue(**{f"s{n}": "x < 0" for n in range(11)}))
    output = harness("run", env={"GITHUB_ACTIONS": "true"}).stdout
    assert "::notice::GitHub annotates only 10 of the 11 failures" in output


def test_a_chapter_is_named_in_plain_text(write, harness):
    chapter = {"chapter": r"H\"older, 100\% in $L^{p+1}(\R)$", "macros": {"R": r"\mathbb{R}"}}
    root, name = write(catalogue(p="x < 3") | chapter), "Hölder, 100% in L^(p+1)(ℝ)"
    assert name in harness("run").stdout
    assert f"| {name} |" in (root / "reports/coverage.md").read_text(encoding="utf-8")
    suite = ElementTree.parse(root / "reports/junit.xml").find("testsuite")
    assert suite.get("name") == suite[0].get("classname") == name


def test_the_job_summary_stays_within_the_limit_of_github(write, harness):
    content = catalogue(**{f"s{n}": None for n in range(300)})
    for statement in content["statements"]:
        statement["unchecked"] = "é" * 2000
    summary = write(content) / "summary.md"
    harness("run", env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": summary})
    assert 1_000_000 < summary.stat().st_size <= 1024 * 1024
    assert summary.read_text(encoding="utf-8").endswith("reports/coverage.md.\n")


def test_a_baseline_lists_each_kind_of_change(write, harness):
    root = write(catalogue(broke="x < 3", mended="x < 1", hid="x < 1", gone="x < 3", same="x < 3"))
    harness("run")
    write(catalogue(broke="x < 1", mended="x < 3", hid=None, same="x < 3"))
    report = harness("run", "--baseline", root / "reports/results.json").stdout
    changes = [line.split() for line in report.partition("baseline\n")[2].splitlines()]
    assert changes == [
        ["newly", "refuted", "broke:", "proved", "->", "refuted"],
        ["fixed", "mended:", "refuted", "->", "proved"],
        ["weakened", "hid:", "refuted", "->", "unchecked"],
        ["removed", "gone:", "was", "proved"],
    ]


@pytest.mark.parametrize(
    ("part", "whole", "text"),
    [(0, 5, "0%"), (1, 5000, "1%"), (4999, 5000, "99%"), (5, 5, "100%"), (0, 0, "0%")],
)
def test_a_share_never_rounds_to_nothing_or_everything(part, whole, text):
    assert Share(part, whole).rounded == text
