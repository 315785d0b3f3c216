from dataclasses import replace

from harness.report.site import write_site


def stamps(folder):
    return {path: path.stat().st_ino for path in folder.rglob("*") if path.is_file()}


def one_lemma(text, macro="x"):
    statement = f"{{id: a, kind: lemma, statement: '{text}'}}"
    return {"blueprint/a.yaml": f"macros: {{m: {macro}}}\nstatements: [{statement}]"}


def details(folder):
    [path] = folder.glob("site/details-*.js")
    return path.read_text()


def test_an_unchanged_site_is_not_rewritten_and_warns_again(never_run, tmp_path):
    view = never_run(one_lemma(r"$\nonsense$"))
    [warning] = write_site(view, tmp_path / "out")
    before = stamps(tmp_path / "out")
    assert write_site(view, tmp_path / "out") == [warning]
    assert stamps(tmp_path / "out") == before


def test_a_changed_macro_reaches_the_details(never_run, tmp_path):
    write_site(never_run(one_lemma(r"$\m$")), tmp_path / "out")
    write_site(never_run(one_lemma(r"$\m$", macro="y")), tmp_path / "out")
    assert "<mi>y</mi>" in details(tmp_path / "out")


def test_changed_evidence_reaches_the_details(sample, tmp_path):
    write_site(sample, tmp_path / "out")
    entries = {id_: replace(entry, stale="+fresh") for id_, entry in sample.entries.items()}
    write_site(replace(sample, entries=entries), tmp_path / "out")
    assert "+fresh" in details(tmp_path / "out")


def test_only_the_sites_own_files_are_removed(never_run, project, tmp_path):
    names = ["out/notes.txt", "out/site/notes.js", "out/site/details-0123456789abcdef.js"]
    project(dict.fromkeys(names, "mine"))
    write_site(never_run(one_lemma("one")), tmp_path / "out")
    before = stamps(tmp_path / "out")
    write_site(never_run(one_lemma("two")), tmp_path / "out")
    assert len(before.keys() - stamps(tmp_path / "out").keys()) == 1
    assert [(tmp_path / name).read_text() for name in names] == ["mine"] * 3


def test_a_deleted_file_comes_back(sample, tmp_path):
    write_site(sample, tmp_path / "out")
    before = stamps(tmp_path / "out")
    for path in before:
        path.unlink()
    write_site(sample, tmp_path / "out")
    assert stamps(tmp_path / "out").keys() == before.keys()


def test_the_maths_font_comes_with_its_licence(sample, tmp_path):
    write_site(sample, tmp_path)
    assert b"MATH" in (tmp_path / "site/STIXTwoMath-Regular.ttf").read_bytes()[:500]
    assert "Open Font License" in (tmp_path / "site/STIXTwoMath-LICENSE.txt").read_text()
