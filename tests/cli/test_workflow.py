"""The steps of the generated workflow, run in a fresh clone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

EXAMPLE = Path(__file__).parents[2] / "examples/triangles"
ARCHITECT = {
    "lakefile.toml": "",
    "blueprint/src/web.tex": r"""
        \input{../../.lake/build/blueprint/library/Triangles}\inputleanmodule{Triangles}""",
    "Triangles.lean": """
        import Architect
        @[blueprint "lem:closed" (statement := /-- One factor is even. -/)]
        theorem closed (n : Nat) : 2 * (n / 2 * (n + 1)) = n * (n + 1) := sorry
        """,
}


def git(*args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *identity, *args], check=True, capture_output=True)


def steps_in_a_clone(folder):
    """Each command after the install, until one fails."""
    git("add", "-A")
    git("commit", "-m", "Change")
    git("clone", ".", folder)
    workflow = yaml.safe_load((folder / ".github/workflows/harness.yml").read_bytes())
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(folder)}
    for step in workflow["jobs"]["check"]["steps"]:
        if "run" in step and step["name"] != "Install":
            command = ["bash", "-e", "-c", step["run"]]
            done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
            if done.returncode:
                return done.stdout + done.stderr
    return None


@pytest.mark.parametrize("commits_import", [True, False])
@pytest.mark.parametrize("layout", ["leanblueprint", "LeanArchitect"])
def test_it_fails_at_the_slip_and_passes_once_that_is_mended(
    project, harness, tmp_path_factory, layout, commits_import
):
    root = project(ARCHITECT if layout == "LeanArchitect" else {})
    if layout == "leanblueprint":
        made = shutil.ignore_patterns(".*", "imported-*", "*.lock", "reports", "disproofs")
        shutil.copytree(EXAMPLE, root, dirs_exist_ok=True, ignore=made)
    git("init")
    assert harness("init", "--ci").returncode == 0
    assert not (root / "checks").exists()
    if commits_import:
        assert harness("import", ".").returncode == 0
    elif layout == "LeanArchitect":
        own = "statements: [{id: own, kind: lemma, statement: Own., check: {claim: 1 < 2}}]"
        project({".gitignore": "blueprint/imported-*.yaml", "blueprint/own.yaml": own})
    clones = tmp_path_factory.mktemp("clones")
    assert "::error file=Triangles.lean,line=" in steps_in_a_clone(clones / "before")
    lean = root / "Triangles.lean"
    mended = lean.read_bytes().replace(b"n / 2 * (n + 1)", b"n * (n + 1) / 2")
    lean.write_bytes(mended)
    assert steps_in_a_clone(clones / "after") is None
    assert (clones / "after/reports/index.html").is_file()


@pytest.fixture
def jobs(project, harness):
    root = project({})
    assert "HARNESS_PAGES" in harness("init", "--ci").stdout
    return yaml.safe_load((root / ".github/workflows/harness.yml").read_bytes())["jobs"]


def test_nothing_is_published_unless_the_repository_asks(jobs):
    def conditions(holder):
        assert "||" not in holder["if"]
        return {part.strip("${} ") for part in holder["if"].split("&&")}

    (upload,) = [step for step in jobs["check"]["steps"] if "pages" in step.get("uses", "")]
    assert "vars.HARNESS_PAGES == 'true'" in conditions(upload)
    assert jobs["check"]["outputs"]["publish"] == "${{ steps.pages.outcome == 'success' }}"
    assert upload["id"] == "pages"
    assert "needs.check.outputs.publish == 'true'" in conditions(jobs["publish"])


@pytest.mark.parametrize("installs", [True, False])
def test_the_install_step_says_when_it_installed_no_harness(jobs, installs):
    (step,) = [step for step in jobs["check"]["steps"] if step.get("name") == "Install"]
    pip = "pip() { harness() { :; }; }" if installs else "pip() { :; }"
    command = [shutil.which("bash"), "-e", "-c", f"PATH=; {pip}\n{step['run']}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == (not installs)
    assert done.stdout.startswith("::error file=.github/harness-requirements.txt::") != installs
