import json
import os

import pytest

from harness.catalogue.loader import load_catalogue
from harness.errors import HarnessError
from harness.importers.mirror import Mirror
from harness.importers.sources import read_blueprint

BUILD = ".lake/build/blueprint"


def mirrored(root):
    Mirror(root, read_blueprint(root)).write()
    return load_catalogue(root)


def node(name, label, uses=(), done=True):
    part = {"leanOk": done, "text": "Text.", "uses": list(uses), "latexEnv": "theorem"}
    data = {"name": name, "latexLabel": label, "statement": part, "proof": part, "title": None}
    return {"type": "node", "data": data}


@pytest.mark.parametrize("skeleton", [True, False])
def test_leanarchitect_tex_built_elsewhere(project, skeleton):
    web = rf"\input{{../../{BUILD}/library/L}}\inputleanmodule{{L.A}}"
    files = {
        f"{BUILD}/library/L.tex": rf"\input{{/old/{BUILD}/module/A.tex}}",
        f"{BUILD}/module/A.tex": rf"""
            \newleannode{{t}}{{\input{{/old/{BUILD}/module/A.artifacts/t}}}}
            \newleannode{{unplaced}}{{\begin{{lemma}}\label{{u}}\end{{lemma}}}}
            \newleanmodule{{L.A}}{{Prose. \inputleannode{{t}}}}""",
        f"{BUILD}/module/A.artifacts/t.tex": r"\begin{theorem}\label{t}\leanok T\end{theorem}",
        "lakefile.toml": "",
    }
    catalogue = mirrored(project(files | ({"blueprint/src/web.tex": web} if skeleton else {})))
    marks = [(s.id, s.leanok) for s in catalogue.statements.values()]
    assert marks == [("t", True), *[("u", False)] * skeleton]


def test_leanarchitect_json_unites_declarations(project):
    module = [node("A.a", "a"), node("A.b", "b", ["a"], done=False), node("A.c", "b")]
    files = {
        f"{BUILD}/library/L.json": '{"modules": ["module/A.json"]}',
        f"{BUILD}/module/A.json": json.dumps([{"type": "moduleDoc", "data": "Prose."}, *module]),
    }
    a, b = mirrored(project(files)).statements.values()
    assert (a.leanok, a.proof_leanok, a.mathlibok) == (True, True, None)
    assert (b.lean, b.uses, b.leanok, b.proof_leanok) == (("A.b", "A.c"), ("a",), False, False)


def test_an_unknown_json_entry_is_reported(project):
    root = project({"a.json": json.dumps([node("A.a", "a"), {"type": "Node"}])})
    (warning,) = read_blueprint(root / "a.json").warnings
    assert "unknown type 'Node'" in warning.cause


@pytest.mark.parametrize("text", ["[", "3", "[3]", '[{"type": "node", "data": {}}]', "[" * 9999])
def test_bad_json_names_its_file(project, text):
    with pytest.raises(HarnessError, match=r"a\.json:1: "):
        read_blueprint(project({"a.json": text}) / "a.json")


def test_a_published_site_with_its_own_palette(project):
    def shown(label, tick):
        return f"""<div class="lemma_thmwrapper" id="{label}"><div class="lemma_thmheading">
            <span class="lemma_thmlabel">1.10</span><div class="thm_header_extras">{tick}</div>
            </div><div class="lemma_thmcontent"><p>\\(x &lt; 1\\), <em>5%</em></p></div></div>"""

    files = {
        "index.html": f'<div class="main-text"><h1>1 One</h1>{shown("l:a", "✓")}{shown("b", "")}',
        "dep_graph_document.html": """<dt>Purple border</dt><dd>this is in Mathlib</dd>
            renderDot(`digraph { graph [x=y]; "l:a" [color=purple, shape=box];
            b [color="#FFAA33", shape=box]; "l:a" -> b [style=dashed]; }`)""",
    }
    root = project(files)
    a, b = mirrored(root).statements.values()
    assert (a.number, a.chapter, a.statement) == ("1.10", "One", r"\(x < 1\), \emph{5\%}")
    assert (a.leanok, a.mathlibok, b.leanok, b.notready) == (True, True, False, True)
    assert b.uses == ("l:a",)
    assert "incomplete" in read_blueprint(root).caveat


@pytest.mark.parametrize("given", [".", "Notes.lean", "site", "site/index.html", "copy.json"])
def test_a_verso_blueprint_is_named_as_such(project, given):
    manifest = '{"previews": [], "graphs": []}'
    files = {"site/index.html": "", "site/-verso-data/blueprint-manifest.json": manifest}
    files |= {"copy.json": manifest, "Notes.lean": ':::theorem "a"\nText.\n:::'}
    if not given.startswith("site"):
        files["lakefile.toml"] = '[[require]]\nname = "VersoBlueprint"'
    with pytest.raises(HarnessError, match="Verso blueprints are not read yet"):
        read_blueprint(project(files) / given)


@pytest.mark.parametrize(
    ("name", "output", "target"),
    [
        ("L.tex", r"\begin{theorem}\label{a}Old.\end{theorem}", "blueprint"),
        ("L.json", json.dumps([node("a", "a")]), "blueprintJson"),
    ],
    ids=["LaTeX", "JSON"],
)
def test_a_build_that_is_older_than_the_lean_gets_a_warning(project, harness, name, output, target):
    root = project({"lakefile.toml": "", "A.lean": "", f"{BUILD}/library/{name}": output})
    assert harness("import", ".").stderr == ""
    os.utime(root / BUILD / "library" / name, (0, 0))
    warning = harness("import", "--check", ".").stderr
    assert warning.startswith(f"warning: A.lean:1: this file is newer than {BUILD}")
    assert f"`lake build :{target}`" in warning
