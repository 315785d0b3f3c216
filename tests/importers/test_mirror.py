import pytest

from harness.catalogue.loader import load_catalogue
from harness.catalogue.lock import LOCK_FILE, accept, stale_statements
from harness.errors import HarnessError
from harness.importers.mirror import Mirror
from harness.importers.sources import read_blueprint

WEB = "blueprint/src/web.tex"
MINE = "blueprint/mine.yaml"
TEXT = r"""\newcommand{\one}{1}\chapter{First}
\begin{definition}\label{deep}Deep.\end{definition}
\begin{definition}\label{near}\uses{deep}Near.\end{definition}
\begin{equation}\label{e}y = 2\end{equation}
\begin{lemma}\label{l}\uses{near}For all real $x$, $x < x + \one$, by \eqref{e}.\end{lemma}
"""
CHECK = "attach:\n  l:\n    check: {for: {x: real}, claim: x < x + 1}\n"


@pytest.fixture
def sync(project):
    def run(files):
        root = project(files)
        Mirror(root, read_blueprint(root)).write()
        return root

    run({WEB: TEXT})
    return run


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("x < x", "x > x", "x > x"),
        ("y = 2", "y = 3", "equation e"),
        ("{1}", "{0}", r"macro \one"),
        ("Near.", "Far.", "definition near"),
        ("Deep.", "Deeper.", "behind near"),
    ],
)
def test_a_change_is_stale_until_accepted_even_if_the_check_never_ran(sync, old, new, shown):
    catalogue = load_catalogue(sync({MINE: CHECK, WEB: TEXT.replace(old, new)}))
    assert shown in stale_statements(catalogue)["l"]
    assert stale_statements(load_catalogue(sync({})))
    accept(catalogue, ["l"])
    assert not stale_statements(catalogue)


def test_spacing_comments_and_marks_are_no_change(sync):
    root = sync({MINE: CHECK, WEB: TEXT.replace("x < x +", "x<x % note\n \\leanok\\,+")})
    assert not stale_statements(load_catalogue(root))


@pytest.mark.parametrize("mine", [CHECK, CHECK.replace("x + 1", "x +"), CHECK + " ]["])
@pytest.mark.parametrize("label", ["l", "renamed"])
def test_a_change_cannot_slip_past_an_invalid_catalogue_or_a_rename(sync, mine, label):
    sync({MINE: mine, WEB: TEXT.replace("x < x", "x > x").replace("{l}", f"{{{label}}}")})
    root = sync({MINE: CHECK.replace(" l:", f" {label}:")})
    assert list(stale_statements(load_catalogue(root))) == [label]


@pytest.mark.parametrize(
    ("content", "words"),
    [("<<<<<<<", "lock:1: "), ('{"format": 2}', "upgrade"), ("[]", "damaged"), (b"\xff", "JSON")],
)
def test_a_bad_lock_file_stops_the_import(sync, content, words):
    with pytest.raises(HarnessError, match=words):
        sync({MINE: CHECK, LOCK_FILE: content})


def test_only_generated_files_are_replaced_or_removed(sync):
    root = sync({WEB: TEXT.replace("First", "Second")})
    names = sorted(path.name for path in root.glob("blueprint/*.yaml"))
    assert names == ["imported-00-preamble.yaml", "imported-01-second.yaml"]
    with pytest.raises(HarnessError, match="not written by an import"):
        sync({"blueprint/imported-01-first.yaml": "# mine\n", WEB: TEXT})
    assert (root / "blueprint/imported-01-first.yaml").read_text() == "# mine\n"


def test_a_note_added_to_a_generated_file_is_not_erased(sync):
    path = sync({}) / "blueprint/imported-01-first.yaml"
    path.write_text(path.read_text() + "    note: mine\n")
    with pytest.raises(HarnessError, match="would erase the 'note'"):
        sync({})


def test_a_vanished_input_does_not_empty_its_chapter(sync):
    part = "blueprint/src/part.tex"
    root = sync({WEB: TEXT + r"\input{part}", part: r"\begin{lemma}P\end{lemma}"})
    (root / part).unlink()
    with pytest.raises(HarnessError, match="is missing"):
        sync({})


def test_the_commands(sync, project, harness):
    project({MINE: CHECK, WEB: "\n\n" + TEXT})
    assert harness("import", ".", "--check").returncode == 0
    project({WEB: TEXT.replace("{l}", "{other}").replace("x < x", "x > x")})
    assert harness("import", ".", "--check").returncode == 1
    assert "it is now 'other'" in harness("import", ".").stderr
    project({MINE: CHECK.replace(" l:", " other:")})
    assert harness("run", "--jobs", "1").returncode == 1
    assert "Accepted other" in harness("accept", "other").stdout
    assert harness("run", "--jobs", "1").returncode == 0
