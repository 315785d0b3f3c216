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
    env["GITHUB_OUTPUT"] = str(folder / "output")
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
