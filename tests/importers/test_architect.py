"""LeanArchitect's attributes, read from source."""

import json

import pytest

from harness.catalogue.loader import load_catalogue
from harness.errors import HarnessError
from harness.importers.mirror import Mirror
from harness.importers.sources import read_blueprint

BUILD = ".lake/build/blueprint"
WEB = rf"""
    \input{{../../{BUILD}/library/Sums}}
    \newtheorem{{theorem}}{{Theorem}}[chapter]\newtheorem{{lemma}}[theorem]{{Lemma}}
    \begin{{document}}
    \chapter{{Basics}}\inputleanmodule{{Sums.Basic}}
    \chapter{{Results}}\inputleannode{{thm:main}}
    \begin{{theorem}}\label{{informal}}\uses{{thm:main}} Later.\end{{theorem}}
    \end{{document}}"""
BASIC = r"""
    import Architect
    namespace Sums
    blueprint_comment /-- \newcommand{\dbl}{\mathrm{D}} Prose. -/

    @[blueprint "def:double" -- a remark
      (title := "The map $\\dbl$ on $[0, n]$")
      (statement := /-- Let $\dbl(n) = 2n$. % not (this
      -/)]
    def double (n : Nat) : Nat := 2 * n

    @[blueprint] structure Good (n : Nat) : Prop where
      big : 2 < n

    @[simp, blueprint "lem:even" (latexEnv := "lemma") (statement := /-- Even. -/)]
    theorem double_even (n : Nat) : double n % 2 = 0 := by simp [double]

    @[blueprint "lem:even"] private theorem even_again : double 3 % 2 = 0 := double_even 3

    @[blueprint "lem:pos" (latexEnv := "sublemma") (notReady := true)]
    theorem Good.pos {n : Nat} (h : Good n) : 0 < n := by sorry_using [double_even]

    theorem helper (n : Nat) : double n % 2 < 1 := by rw [double_even]; decide
    theorem gap : 1 < 2 := sorry
    -- @[blueprint "commented"] theorem gone : True := trivial
    end Sums
    """
MAIN = """
    import Sums.Basic
    open Sums
    @[blueprint "thm:main" (title := /-- Main -/) (statement := /-- All of it. -/)
      (uses := ["lem:pos"]) (proof := /-- Clear. -/)]
    theorem main (n : Nat) (h : Good n) : double n % 2 < n := by
      have := helper n; have := h.pos; omega

    @[blueprint (uses := [Good, -double]) (proofUses := [-"lem:even"])]
    theorem leans (n : Nat) : double n % 2 < 2 := Nat.lt_trans (helper n) gap

    @[blueprint] theorem hides (double : Nat) : double < double + 1 := by omega
    attribute [blueprint "lem:comm" (statement := /-- Swap. -/)] Nat.add_comm
    """
FILES = {
    "lakefile.toml": "",
    "blueprint/src/web.tex": WEB,
    "Sums/Basic.lean": BASIC,
    "Sums/Main.lean": MAIN,
}


def mirrored(root):
    Mirror(root, read_blueprint(root)).write()
    return load_catalogue(root)


def test_labels_titles_text_and_chapters(project):
    catalogue = mirrored(project(FILES))
    found = catalogue.statements
    assert {name: [s.id for s in each] for name, each in catalogue.chapters.items()} == {
        "Basics": ["def:double", "Sums.Good", "lem:even", "lem:pos"],
        "Results": ["thm:main", "informal"],
        "Not placed in the document": ["leans", "hides", "lem:comm"],
    }
    double = found["def:double"]
    assert (double.title, double.statement) == (
        r"The map $\dbl$ on $[0, n]$",
        r"Let $\dbl(n) = 2n$.",
    )
    assert (double.source, catalogue.macros) == ("Sums/Basic.lean:10", {"dbl": r"\mathrm{D}"})
    kinds = [(found[x].kind, found[x].number) for x in ("lem:even", "lem:pos", "thm:main", "leans")]
    assert kinds == [("lemma", "1.1"), ("sublemma", None), ("theorem", "2.1"), ("theorem", None)]
    assert found["lem:even"].lean == ("Sums.double_even", "Sums.even_again")
    assert (found["lem:comm"].lean, found["lem:pos"].notready) == (("Nat.add_comm",), True)


def test_edges_and_marks_pass_through_untagged_declarations(project):
    found = mirrored(project(FILES)).statements
    main, leans = found["thm:main"], found["leans"]
    assert set(main.uses) == {"Sums.Good", "def:double", "lem:pos"}
    assert set(main.proof_uses) == {"lem:even", "lem:pos"}
    assert set(main.inferred) == {"Sums.Good", "def:double", "lem:even"}
    assert (leans.parents, leans.inferred, found["hides"].parents) == (("Sums.Good",), (), ())
    assert found["lem:pos"].proof_uses == ("lem:even",)
    proved = {id_ for id_, s in found.items() if s.proof_leanok}
    assert proved == {"lem:even", "thm:main", "hides", "lem:comm"}
    assert [id_ for id_, s in found.items() if not s.leanok] == ["informal"]


def test_with_no_document_each_module_is_a_chapter(project):
    files = {name: text for name, text in FILES.items() if not name.endswith(".tex")}
    assert list(mirrored(project(files)).chapters) == ["Sums.Basic", "Sums.Main"]


def test_a_bom_and_crlf_change_nothing(project):
    root = project(FILES)
    clean = Mirror(root, read_blueprint(root)).files
    for path in root.rglob("*.lean"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert Mirror(root, read_blueprint(root)).files == clean


def test_a_file_that_cannot_be_read_loses_no_statement(project):
    root = project(FILES)
    mirrored(root)
    project({"Sums/Main.lean": MAIN + "/- never closed"})
    with pytest.raises(HarnessError, match=r"Sums/Main\.lean:\d+: .* not read"):
        mirrored(root)
    assert "thm:main" in load_catalogue(root).statements


def test_a_build_is_preferred_and_a_clone_without_it_is_in_step(project, harness):
    lean = '@[blueprint "t" (statement := /-- One. -/)] theorem one : 0 < 1 := by decide'
    built = r"\newleannode{t}{\begin{theorem}\label{t}\lean{one}\mathlibok One.\end{theorem}}"
    web = rf"\input{{../../{BUILD}/library/A}}\inputleannode{{t}}"
    root = project({"A.lean": lean, "blueprint/src/web.tex": web, f"{BUILD}/library/A.tex": built})
    assert mirrored(root).statements["t"].mathlibok
    (root / BUILD / "library/A.tex").unlink()
    assert harness("import", "--check", ".").returncode == 0
    project({"A.lean": lean.replace("One", "Two")})
    assert harness("import", "--check", ".").returncode == 1


@pytest.mark.parametrize("has_source", [False, True])
def test_later_json_lists_names_and_labels_apart(project, has_source):
    def node(name, label, **lists):
        empty = {key: [] for key in ("uses", "excludes", "usesLabels", "excludesLabels")}
        part = {"text": "Text.", "latexEnv": "theorem"} | empty
        data = {"name": name, "latexLabel": label, "statement": part | lists, "proof": part}
        return {"type": "node", "data": data}

    module = [
        node("Sums.double", "def:double"),
        node("Sums.Good.pos", "lem:pos"),
        node(
            "Sums.double_even", "lem:even", uses=["Sums.double", "untagged"], usesLabels=["lem:pos"]
        ),
    ]
    files = {f"{BUILD}/library/L.json": '{"modules": ["module/A.json"]}', "lakefile.toml": ""}
    files[f"{BUILD}/module/A.json"] = json.dumps(module)
    source = {"Sums/Basic.lean": BASIC.replace("_using [double_even]", "")} if has_source else {}
    found = mirrored(project(files | source)).statements
    even = found["lem:even"]
    assert (set(even.uses), even.inferred) == ({"def:double", "lem:pos"}, ())
    marks = [even.leanok, even.proof_leanok, found["lem:pos"].proof_leanok]
    assert marks == ([True, True, False] if has_source else [None] * 3)


def test_private_namesakes_named_instances_and_stop(project):
    aux = '@[blueprint "p"] private theorem aux : {} := by\n  {}\n'
    instance = "@[blueprint] instance (priority := 100) some : Inhabited Own := ⟨default⟩"
    files = {"A.lean": aux.format("0 < 1", "decide"), "B.lean": aux.format("1 < 0", "stop simp")}
    found = mirrored(project(files | {"C.lean": instance})).statements
    assert [check.location.path for check in found["p"].derived] == ["A.lean", "B.lean"]
    assert (found["p"].proof_leanok, found["some"].lean) == (False, ("some",))
