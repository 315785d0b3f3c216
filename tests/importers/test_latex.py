import random
from pathlib import Path

import pytest

from harness.catalogue.loader import load_catalogue
from harness.errors import HarnessError
from harness.importers.mirror import Mirror
from harness.importers.sources import read_blueprint

WEB = "blueprint/src/web.tex"
PREAMBLE = (
    r"\documentclass{report}\newtheorem{theorem}{Theorem}[chapter]"
    r"\newtheorem{lemma}[theorem]{Lemma}\newtheorem{remark}[theorem]{Remark}"
)


def lemma(label, body="Text."):
    return rf"\begin{{lemma}}\label{{{label}}}{body}\end{{lemma}}" + "\n"


@pytest.fixture
def imported(project):
    def run(body, files=None):
        root = project({WEB: (PREAMBLE + body).encode(), **(files or {})})
        blueprint = read_blueprint(root)
        Mirror(root, blueprint).write()
        run.warnings = "\n".join(map(str, blueprint.warnings))
        return load_catalogue(root)

    return run


def test_numbers_follow_the_counters(imported):
    catalogue = imported(
        r"\chapter{One}\begin{remark}R\end{remark}" + lemma("a") + r"\chapter*{Aside}" + lemma("b")
        + r"\chapter{Two}\numberwithin{theorem}{section}\section{S}" + lemma("c")
        + r"\appendix\chapter{More}\section{T}\setcounter{theorem}{9}" + lemma("d")
        + r"\renewcommand{\thetheorem}{\Roman{theorem}}" + lemma("e")
    )  # fmt: skip
    numbers = [s.number for s in catalogue.statements.values()]
    assert numbers == ["1.2", "1.3", "2.1.1", "A.1.10", "XI"]
    assert list(catalogue.chapters) == ["One", "Aside", "Two", "More"]


@pytest.mark.parametrize(
    "hidden",
    [
        "% X",
        "\\\\% X",
        r"\iffalse \ifx\a\b\else\fi $a \iff b$ X\fi",
        r"\newif\ifplastex\plastexfalse\ifplastex\else X\fi",
        r"\newif\ifdraft\ifdraft X\fi",
        r"\ifnum 1>2 X\fi",
        r"\ifdefined\nothing X\fi",
        r"\begin{verbatim}X\end{verbatim}",
        r"\begin{comment}X\end{comment}",
        r"\verbatim X\endverbatim",
        r"\newenvironment{aside}{\comment}{\endcomment}\begin{aside}X\end{aside}",
        r"\excludecomment{aside}\begin{aside}X\end{aside}",
        r"\preto\verbatim{\small}",
        r"\newcommand{\drop}[1]{}\drop{X}",
        r"\newcommand{\unused}{X}",
        r"\end{document}X",
    ],
)
def test_hidden_statements_are_not_imported(imported, hidden):
    assert list(imported(lemma("a") + hidden.replace("X", lemma("b"))).statements) == ["a"]


@pytest.mark.parametrize(
    "declaration",
    [
        r"\newenvironment{ccode}{\footnotesize\verbatim}{\endverbatim}",
        r"\newenvironment{ccode}{\VerbatimEnvironment\begin{minted}{c}}{\end{minted}}",
        r"\lstnewenvironment{ccode}[1][]{\lstset{#1}}{}",
        r"\DefineVerbatimEnvironment{ccode}{Verbatim}{frame=single}",
        r"\newminted{c}{linenos}",
        r"\newtcblisting{ccode}{listing only}",
    ],
)
def test_a_declared_verbatim_environment_keeps_its_code(imported, declaration):
    code = "\nk % 3 == $0 { \\leanok\n\\begin{comment}\n" + lemma("sample")
    catalogue = imported(
        declaration + lemma("a", rf"\begin{{ccode}}{code}\end{{ccode}}") + lemma("b")
        + "\\end{comment}\\begin{ccode}% \\end{ccode}\n" + lemma("c")
    )  # fmt: skip
    a, b, c = catalogue.statements.values()
    assert (a.statement, a.leanok) == (rf"\begin{{verbatim}}{code}\end{{verbatim}}", False)
    assert (b.source, c.source) == (f"{WEB}:6", f"{WEB}:8")


def test_verbatim_text_that_never_ends_is_refused(imported):
    with pytest.raises(HarnessError, match=r"web\.tex:2: verbatim text has no matching"):
        imported(lemma("a") + "\\verbatim\n" + lemma("b"))


def test_marks_add_up_wherever_they_stand(imported):
    body = (
        "\\uses{a,%\n b,}\n\\begin{itemize}\\item\\uses{c}\\end{itemize}\n"
        "\\done{f', Ω₁}\\lean{A.b_c}"
        "\n99\\% \\verb+%+ \\notready %\\mathlibok\n"
    )
    catalogue = imported(
        r"\newcommand{\lean}[1]{}\newcommand{\done}[1]{\lean{#1}\leanok}"
        + "".join(map(lemma, "abc"))
        + lemma("d", body)
    )
    d = catalogue.find("d")
    assert (d.uses, d.lean) == (("a", "b", "c"), ("f'", "Ω₁", "A.b_c"))
    assert (d.leanok, d.notready, d.mathlibok, d.proof_leanok) == (True, True, False, False)
    assert d.statement == "\\begin{itemize}\\item \\end{itemize}\n99\\% \\verb+%+"


def test_whose_proof(imported):
    proof = r"\begin{proof}\leanok\end{proof}"
    catalogue = imported(
        lemma("near") + "Prose." + proof
        + lemma("far") + r"\section{S}" + proof
        + lemma("named") + lemma("other") + r"\begin{proof}\proves{named}\mathlibok\end{proof}"
        + lemma("taken") + r"\begin{remark}R\end{remark}" + proof
    )  # fmt: skip
    assert [s.id for s in catalogue.statements.values() if s.proof_leanok] == ["near", "named"]
    assert "has no statement" in imported.warnings
    assert "follows a remark" in imported.warnings


def test_labels(imported):
    catalogue = imported(
        r"\begin{equation}\label{out}z\end{equation}\begin{equation}\label{no}z\end{equation}"
        + lemma("old", r"\label{3.10}\begin{equation}\label{e}x\end{equation}\label{late}")
        + r"\begin{proof}\label{p}\end{proof}"
        + lemma("eq: a'\n b", r"\uses{e}By \eqref{out}.")
    )
    assert catalogue.statements["3.10"].aliases == ("old", "late", "p", "e")
    assert catalogue.statements["eq: a' b"].uses == ("3.10",)
    assert catalogue.equations == {"out": r"\begin{equation}\label{out}z\end{equation}"}


def test_wrappers_titles_and_unlabelled_statements(imported):
    text = (
        r"\newenvironment{my}[1]{\begin{lemma}[#1 {$[0,1]$}]}{\end{lemma}}\begin{my}{On}T\end{my}"
    )
    (before,) = imported(text).statements.values()
    assert (before.title, before.statement) == ("On {$[0,1]$}", "T")
    assert before.id in imported(lemma("new") + text).statements


def test_bad_edges_are_reported_and_left_out(imported):
    catalogue = imported(
        lemma("a", r"\uses{b, typo}") + lemma("b", r"\uses{a, b}") + lemma("d") + lemma("d")
    )
    assert [s.uses for s in catalogue.statements.values()] == [(), ("a",), (), ()]
    for words in (
        ":1: no label 'typo'",
        ":1: dependency cycle: a -> b -> a",
        ":2: 'b' uses itself",
    ):
        assert words in imported.warnings
    assert f":3: the label 'd' is also at {WEB}:4" in imported.warnings


def test_macros_are_exported_or_written_out(imported):
    catalogue = imported(
        r"\DeclareMathOperator*{\am}{am}\def\pair#1#2{(#1,#2)}\let\eps\varepsilon"
        r"\newcommand{\nm}[2][2]{|#2|_{#1}}\DeclarePairedDelimiter{\abs}{\lvert}{\rvert}"
        r"\NewDocumentCommand{\ex}{o m}{E\IfValueT{#1}{_#1}(#2)}\def\x{1}"
        r"\let\old\phi\renewcommand{\phi}{\bar\old}"
        + lemma("a", r"\pair ab\x\nm{f}\nm[p]{f}\abs*{y}\ex[n]{X}\phi")
        + lemma("b", r"\def\x{2}\x")
        + lemma("c", r"\x")
    )
    assert [s.statement for s in catalogue.statements.values()] == [
        r"\pair ab\x|f|_{2}|f|_{p}\left\lvert y\right\rvert E_n(X)\bar\phi",
        "2",
        r"\x",
    ]
    assert catalogue.macros == {
        "abs": r"\lvert#1\rvert",
        "am": r"\operatorname*{am}",
        "eps": r"\varepsilon",
        "nm": "|#1|_{2}",
        "old": r"\phi",
        "pair": "(#1,#2)",
        "x": "1",
    }


def test_what_only_looks_like_structure(imported):
    catalogue = imported(
        r"\usepackage{odd}\titleformat{\chapter}{}\chapter{One}" + lemma("a", r"$a$$b$\label{b}"),
        {"blueprint/src/odd.sty": r"\def\R{r}\iffalse"},
    )
    assert (catalogue.statements["b"].number, catalogue.macros) == ("1.1", {"R": "r"})
    assert "the rest of odd.sty is not read" in imported.warnings


def test_windows_files_and_accents(imported):
    text = ("\ufeff% é\n" + lemma("é", "Café\n𝔽")).replace("\n", "\r\n").encode()
    statement = imported(r"\input{thé/un}", {"blueprint/src/thé/un.tex": text}).find("é")
    assert (statement.statement, statement.source) == ("Café\n𝔽", "blueprint/src/thé/un.tex:2")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (r"\input{web}", "input each other"),
        (r"\input{../../../elsewhere}", "outside the repository"),
        (r"\def\a{\a}\a", "levels deep"),
        (r"\def\a#1{\a{#1#1}}\a{" + "x" * 100 + "}", "macros expand to more than"),
        (r"\def\a{x}" + r"\edef\a{\a\a}" * 60, "grows past"),
        (r"\begin{center}" * 60, "nested more than"),
        (r"\section{" * 60 + "}" * 60, "nested more than"),
        (r"\begin{lemma}", "never closed"),
        (r"\uses{a", "no matching"),
        (r"\inputleanmodule{A}", "lake build :blueprint"),
    ],
)
def test_refusals_name_the_line_and_write_nothing(imported, body, words):
    with pytest.raises(HarnessError, match=f"(?s)web.tex:2: .*{words}"):
        imported(lemma("a") + body)
    assert not list(Path("blueprint").glob("*.yaml"))


def test_a_link_cannot_leave_the_repository(project):
    root = project({f"repo/{WEB}": r"\input{link}", "other.tex": lemma("a")})
    (root / "repo/blueprint/src/link.tex").symlink_to(root / "other.tex")
    with pytest.raises(HarnessError, match="outside the repository"):
        read_blueprint(root / "repo")


COMMANDS = r"""
{ } [ ] $ $$ \[ \] % # #1 ## \ \\ * = ' " : , a b é \a \b \a{a} \def\a \def\a{\b} \def\b#1.{#1}
\let\a \let \newcommand{\b}[1] \newcommand{\a}[2][x]{#1#2} \newenvironment{e} \begin{e} \end{e}
\begin \end \begin{proof} \end{proof} \begin{lemma} \end{lemma} \begin{align} \end{align} \label
\label{a} \label{b} \label{} \uses{a} \uses{b,a} \uses \lean{'} \leanok \proves{a} \proves
\iftrue \ifx \ifnum \else \fi \newif \csname \endcsname \expandafter \input \endinput \verb
\section \chapter{a} \appendix \setcounter{theorem} \newtheorem \numberwithin{chapter}{theorem}
\DeclarePairedDelimiter\a \NewDocumentCommand\b{so} \ifthenelse \eqref{a} \dochome
"""
FRAGMENTS = [*COMMANDS.split(), " ", "\n", "\n\n", "\t", "\0", "\x85", "\u2028", "\xa0"]


def test_any_text_is_refused_or_gives_a_valid_catalogue(project):
    generator = random.Random(0)
    written = 0
    for _ in range(300):
        first, second = ("".join(generator.choices(FRAGMENTS, k=6)) for _ in range(2))
        root = project({WEB: (PREAMBLE + lemma("a", first) + lemma("b") + second).encode()})
        try:
            blueprint = read_blueprint(root)
        except HarnessError:
            continue
        Mirror(root, blueprint).write()
        assert len(load_catalogue(root).statements) == len(blueprint.drafts)
        written += 1
    assert written > 50
