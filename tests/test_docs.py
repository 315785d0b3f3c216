"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
FILE_BLOCK = re.compile(
    r"^```\w+\n(?:[#%]|--) ((?:blueprint|checks)/\S+|\w+\.lean)\n(.*?)^```", re.M | re.S
)
FALSIFY = re.compile(r"^\$ harness (falsify .*)\n((?:[^$`].*\n)*)", re.M)


def pages_with(pattern):
    found = [page for page in PAGES if pattern.search(page.read_text(encoding="utf-8"))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with(FILE_BLOCK)
def test_the_files_of_a_page_make_a_project_that_passes(page, project, harness):
    files = {}
    for name, content in FILE_BLOCK.findall(page.read_text(encoding="utf-8")):
        files[name] = files.get(name, "") + content
    project(files)
    if any(name.endswith(".tex") for name in files):
        assert harness("import", ".").returncode == 0
    result = harness("run")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Nothing was checked" not in result.stdout


@pages_with(FALSIFY)
def test_falsify_gives_the_verdict_and_witness_that_a_page_shows(page, harness):
    for command, shown in FALSIFY.findall(page.read_text(encoding="utf-8")):
        result = harness(*shlex.split(command))
        verdicts = [shown.split()[0]] if shown.strip() else ["tested", "proved"]
        assert result.stdout.split()[0] in verdicts
        assert all(line in result.stdout for line in shown.splitlines() if "witness" in line)


@pages_with(re.compile(r"\]\("))
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
