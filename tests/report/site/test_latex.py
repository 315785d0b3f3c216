from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.catalogue.model import Catalogue, Statement
from harness.errors import Location
from harness.report.site.latex.text import Typesetter

MACROS = {
    "R": r"\mathbb{R}",
    "norm": r"\lVert#1\rVert",
    "size": r"\norm",
    "term": r"\emph{#1} (#2)",
    "C": r"\ensuremath{\mathbb{C}}",
    "loop": r"\loop\loop",
}


def statement(id_, text="", **fields):
    place = {"chapter": "", "location": Location("blueprint/a.yaml", 3), "position": 0}
    return Statement(id=id_, kind="lemma", statement=text, **place, **fields)


def typeset(text):
    statements = [
        statement("own", text),
        statement("lem:a b", r"\[1\label{eq:in}\]", number="2.1", aliases=("old", "eq:in")),
    ]
    typesetter = Typesetter(
        Catalogue(
            root=None,
            statements={s.id: s for s in statements},
            macros=MACROS,
            equations={"eq:out": r"\begin{equation}e = 2\end{equation}"},
        )
    )
    return *typesetter.statement(statements[0]), typesetter.take_warnings()


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("latex", "html"),
    [
        (r"\emph{a \textbf{b}} {\it c} d", "<em>a <strong>b</strong></em> <em>c</em> d"),
        (r"H\"older, Erd\H{o}s, \c c, na\"{\i}ve, \O re", "Hölder, Erdős, ç, naïve, Øre"),
        (r"``a''--b~\& 5\%", "“a”–b\u00a0&amp; 5%"),
        ("a % hidden\nb, 50% of c", "a b, 50% of c"),
        ("a\n\nb", 'a<span class="paragraph"></span>b'),
        (r"\term{a}b", "<em>a</em> (b)"),
        (r"\cite[p.~3]{a, b}", "<cite>[a, b, p.\u00a03]</cite>"),
        (
            r"\url{https://a.b/%20}",
            '<a href="https://a.b/%20" rel="noreferrer">https://a.b/%20</a>',
        ),
        (r"\href{javascript:go()}{here}", "here"),
        (r"\ref{old}", '<a href="#/statement/lem:a%20b">2.1</a>'),
        (r"\Cref{lem:a b}", '<a href="#/statement/lem:a%20b">Lemma 2.1</a>'),
        (r"\eqref{eq:in}", '<a href="#/statement/lem:a%20b">(eq:in)</a>'),
        (
            r"\begin{enumerate}[(i)]\item a\begin{itemize}\item b\end{itemize}\item c"
            r"\end{enumerate}",
            '<ol><li class="labelled"><span class="marker">(i)</span> a<ul><li>b</li></ul></li>'
            '<li class="labelled"><span class="marker">(ii)</span> c</li></ol>',
        ),
        (
            r"\begin{verbatim}n % 2 \R\end{verbatim}",
            r"<pre>n % 2 \R</pre>",
        ),
        (
            r"\begin{tabular}{cc}a & b\\\hline\end{tabular}",
            '<div class="display"><table><tr><td>a</td><td>b</td></tr></table></div>',
        ),
    ],
)
def test_text(latex, html):
    assert typeset(latex) == (html, [], [])


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"$\R$\(\C\)\C", "ℝℂℂ"),
        (r"$\size xy$", "‖x‖y"),
        (r"$a$$b$", "ab"),
        (r"$\mu*\nu$", "μ∗ν"),
        (r"$$a \text{ if $b$}$$", "a\u00a0if\u00a0b"),
        (r"\[a \tag{*}\]", "a(*)"),
        (r"\begin{equation}\label{e}\begin{split}a&=b\\&=c\end{split}\end{equation}", "a=b=c(e)"),
        (r"\begin{align}a&=b\nonumber\\c&=d\end{align}", "a=bc=d"),
        (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", "a=b"),
        (r"\begin{alignat}{2}a&=b\end{alignat}", "a=b"),
        (r"$\sum_{\substack{a\\b}}$", "∑ab"),
        (r"$\operatorname{\mathbb{E}}\limits_a ∅$", "𝔼a∅"),
        (r"$\left<a\right> \text{by \ref{old}}$", "⟨a⟩by\u00a02.1"),
    ],
)
def test_maths(latex, shown):
    markup, _, warnings = typeset(latex)
    parsed = Parsed(markup)
    assert (parsed.text.replace("\ufe00", ""), warnings) == (shown, [])
    assert "math" in parsed.tags


def listed(option, items=r"\item\item\label{k}"):
    return rf"\begin{{enumerate}}{option}{items}\end{{enumerate}}"


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (listed(""), "1. 2. 2"),
        (listed(r"[nosep, label=(\roman*)]"), "(i) (ii) (ii)"),
        (listed(r"[label={\bfseries [\Alph*],}, ref=\Alph*]"), "[A], [B], B"),
        (listed("[(a), start=3]"), "(c) (d) (d)"),
        (listed("[{A}1:]"), "A1: A2: A2:"),
        (listed("[noitemsep]", r"\item[($*$)]\label{k}\item"), "(∗) 1. (∗)"),
        (listed("[(a)]", r"\item") + listed("[resume]"), "(a) 2. 3. 3"),
        (listed("[(a)]", r"\item") + listed("[resume*]"), "(a) (b) (c) (c)"),
        (listed("[I,series=s]") + listed("") + listed("[resume*=s]"), "I II 1. 2. III IV IV"),
        (listed("", r"\item" + listed("")), "1. (a) (b) 1b"),
        (listed("", r"\item" + listed("", r"\item" + listed(""))), "1. (a) i. ii. 1(a)ii"),
        (listed("", r"\item" + listed(r"[label*=\arabic*.]")), "1. 1.1. 1.2. 1.2."),
    ],
)  # fmt: skip
def test_items_and_references_to_them_have_their_labels(latex, shown):
    markup, _, warnings = typeset(latex + r"\ref{k}")
    assert (Parsed(markup).text, warnings) == (shown, [])


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\[a\tag{H}\label{k}\]", "a(H)(H)"),
        (r"\begin{equation}\label{k}a\tag*{$\star$}\end{equation}", "a⋆(⋆)"),
        (r"\begin{align}a\tag{1}\\b\label{k}\tag{$\star$}\end{align}", "a(1)b(⋆)(⋆)"),
        (r"\[a\tag{H}\label{h}\]\[b\tag{\ref{h}'}\label{k}\]$\eqref{h}$", "a(H)b(H’)(H)(H’)"),
    ],
)
def test_a_reference_to_a_tagged_equation_shows_the_tag(latex, shown):
    markup, _, warnings = typeset(latex + r"\eqref{k}")
    assert (Parsed(markup).text, warnings) == (shown, [])


def test_an_outside_equation_comes_with_the_statement_that_cites_it():
    markup, [(label, equation)], _ = typeset(r"\eqref{eq:out}")
    assert markup == '<a href="#/statement/own?equation=eq%3Aout">(eq:out)</a>'
    assert (label, Parsed(equation).text) == ("eq:out", "e=2")


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"a $\nonsense<b>$ c", r"a \nonsense<b> c"),
        (r"a \nonsense{<b>} c", r"a \nonsense{<b>} c"),
        (r"a $b", r"a $b"),
        (r"$\loop$", r"$\loop$"),
        ("{" * 3000 + "}" * 3000, "{" * 3000 + "}" * 3000),
        (f"${'(' * 50_000}$", "(" * 50_000),
        (f"${'(' * 60}$", "(" * 60),
    ],
    ids=["formula", "command", "unclosed", "endless", "deep", "long formula", "open brackets"],
)
def test_what_cannot_be_typeset_shows_its_source_and_warns(latex, shown):
    markup, _, [warning] = typeset(latex)
    assert Parsed(markup).text == shown
    assert warning.startswith("blueprint/a.yaml:3: own: cannot typeset")


HOLES = [
    *("%s", "$%s$", r"$\text{%s}$", r"$\operatorname{%s}$", r"\ref{%s}", r"\cite{%s}", r"\'{%s}"),
    *(r"\href{https://a%s}{b}", r"\url{%s}", r"\verb|%s|", r"\[a\label{%s}\]", r"\[a\tag{%s}\]"),
    *(r"\begin{align}a\tag{%s}\end{align}", r"\begin{%s}", r"$\color{%s}a$", r"$\mathrm{%s}$"),
    *(listed("[label=%s]") + r"\ref{k}", r"\[a\tag{%s}\label{k}\]\eqref{k}"),
]


@pytest.mark.parametrize("hole", HOLES)
def test_markup_stays_text(hole):
    parsed = Parsed(typeset(hole % '" onx="y"><img src=x>')[0])
    assert "img" not in parsed.tags
    assert "onx" not in dict(parsed.attributes)


PIECES = [*"{}[]$&\\%~a \n", r"\begin{itemize}", r"\end{itemize}", r"\item", r"\text", r"\norm"]
PIECES += [r"\href", r"\ref", r"\verb", r"\[", r"\]", r"\'", r"\begin", r"\cite", "<img>"]
PIECES += [r"\begin{enumerate}", r"\end{enumerate}", r"\tag{", r"\label{k}", r"\ref{k}", "resume"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_can_be_shown(latex):
    assert "img" not in Parsed(typeset(latex)[0]).tags
