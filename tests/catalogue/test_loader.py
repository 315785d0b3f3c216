import json
from pathlib import Path
from textwrap import dedent

import jsonschema
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.catalogue.loader import catalogue_files, find_root, load_catalogue
from harness.errors import HarnessError, InvalidFiles
from harness.language.printer import show

SAMPLE = dedent(r"""
    chapter: Sample
    variables: {a: '(0, L)', L: '(1, inf)', unused: real}
    define:
      twice(x): 2*f(x)
    statements:
      - id: second
        kind: Lemma
        number: 1.10
        statement: |
          $\nu > 0$ à Paris
        uses: [old]
        leanok: yes
        check:
          claim: twice(a) > a
          examples: {a: 1/2, L: 2}
      - id: first
        aliases: [old]
        kind: definition
        statement: no
        define:
          f(t): Integral(t, (a, 0, 1))
    """)


def entry(id_, *lines):
    return "\n  ".join([f"- id: {id_}", "kind: lemma", "statement: s", *lines]) + "\n"


@pytest.fixture
def load(project):
    def read(text, **others):
        files = {f"blueprint/{name}.yaml": text for name, text in {"a": text, **others}.items()}
        return load_catalogue(project(files))

    return read


@pytest.fixture
def problems(load):
    def read(text, **others):
        with pytest.raises(InvalidFiles) as caught:
            load(text, **others)
        return [str(problem) for problem in caught.value.problems]

    return read


def test_a_catalogue_is_ordered_resolved_and_kept_as_text(load):
    first, second = load(SAMPLE).statements.values()
    assert (first.id, first.statement) == ("first", "no")
    assert (second.kind, second.number, second.uses) == ("lemma", "1.10", ("first",))
    assert (second.leanok, second.mathlibok) == (True, None)
    claim = second.checks[0].claim.expanded()
    assert list(claim.variables) == ["L", "a"]
    assert show(claim.relations[0]) == "2*Integral(a, (a_1, 0, 1)) > a"


def test_a_file_saved_on_windows_reads_the_same(load):
    clean = load(SAMPLE).statements["second"]
    saved = load(SAMPLE.replace("\n", "\r\n").encode("utf-8-sig")).statements["second"]
    assert (saved.statement, saved.checks[0].text) == (clean.statement, clean.checks[0].text)
    assert saved.location == clean.location


def test_the_root_is_found_from_below(project):
    root = project({"blueprint/A.YML": SAMPLE, "blueprint/.#a.yaml": ":", "x/y/z.txt": ""})
    assert find_root(root / "x" / "y") == root
    assert len(load_catalogue(root).statements) == 2


def test_attachments_use_the_scope_of_their_own_file(load):
    attached = """
        variables: {x: '[1, 2]'}
        attach:
          old: {check: {claim: f(x) > 0}, tags: External, note: More.}
        """
    statement = load(SAMPLE, b=attached).statements["first"]
    assert str(statement.checks[0].location) == "blueprint/b.yaml:4"
    assert (statement.tags, statement.note, statement.is_excused) == (("external",), "More.", True)


def test_yaml_anchors_and_merges_are_honoured(load):
    checks = ["check:", "- &base {for: {x: real}, claim: x < 1}", "- {<<: *base, claim: x < 2}"]
    statement = load("statements:\n" + entry("p", *checks)).statements["p"]
    assert [check.text for check in statement.checks] == [
        "for x in real\nclaim x < 1",
        "for x in real\nclaim x < 2",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("usse: [p]", "Did you mean 'uses'?"),
        ("uses: [lem:targte]", "Did you mean 'lem:target'?"),
        ("uses: p", "dependency cycle: p -> p"),
        ("kind: again", "already given on line 6"),
        (r'title: "\nu"', r"turns \nu into a control character"),
        (r'title: "$\frac12$"', r"turns \frac into a control character"),
        (r'title: "\sigma"', "Write TeX in single quotes"),
        ("title: the size #A", "drops '#A' as a comment"),
        ("leanok: maybe", "must be true or false"),
        ("unchecked: false", "needs words"),
        ("aliases: lem:target", "already taken at blueprint/a.yaml:2"),
        ("check:", "nothing to check"),
        ("check: {for: {x: real}, claim: x^2 > 0}", "Write ** for a power"),
        ("check: {for: {x: (0, 1)}, claim: x > 0}", "split '(0, ...' at its comma"),
        ("check: {for: {x: [0, 1]}, claim: x > 0}", "as a list"),
        ("check: {for: {x: [0, 1)}, claim: x > 0}", "single quotes"),
        ("check: {claim: c > 0}", "'lem:target' defines it: add that to 'uses'"),
        ("check: {claim: 9**9**9**9 > 0}", "outside the limits"),
        ("check: {for: {x: real}, claim: x > 0, examples: {y: 1}}", "a value for each of x"),
        ("check: {python: missing.f}", "cannot read checks/missing.py"),
        ("define: {g(x): g(x)}", "in terms of itself"),
        ("define: {g(x): x + y}", "only its parameters"),
        ("define: {g(1): 2}", "cannot be defined"),
        ("note: " + "[" * 100 + "]" * 100, "nests deeper"),
    ],
    ids=lambda text: text[:24],
)
def test_a_slip_is_reported_once_with_its_line(problems, line, message):
    target = "- {id: 'lem:target', kind: lemma, statement: s, define: {c: 1}}\n\n\n"
    (problem,) = problems("statements:\n" + target + entry("p", line))
    assert problem.startswith("blueprint/a.yaml:8: ")
    assert message in problem


def test_two_visible_definitions_of_a_name_clash_and_two_apart_do_not(load, problems):
    apart = "statements:\n" + entry("p", "define: {c: 1}") + entry("q", "define: {c: 2}")
    assert len(load(apart).statements) == 2
    (problem,) = problems(apart + entry("r", "uses: [p, q]") + entry("s", "uses: r"))
    assert problem.startswith("blueprint/a.yaml:9: 'c' is also defined at blueprint/a.yaml:5")


def test_a_misspelt_python_function_gets_a_suggestion(project, problems):
    project({"checks/m.py": "def weyl_bound(case): ..."})
    (problem,) = problems("statements:\n" + entry("p", "check: {python: m.wely_bound}"))
    assert "Did you mean 'weyl_bound'?" in problem


@pytest.mark.parametrize("name", ["checks/m.py", "checks/helper.py"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_python_in_utf_16_is_refused_by_name(project, problems, name, encoding):
    code = "def f(case): ..."
    project({"checks/m.py": code, name: code.encode(encoding)})
    (problem,) = problems("statements:\n" + entry("p", "check: {python: m.f}"))
    assert problem.startswith(f"{name}:1: the file is not UTF-8")


def test_nested_aliases_are_refused_before_they_multiply(problems):
    levels = [f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 10)}]" for n in range(12)]
    assert "aliases repeat more than" in problems("\n".join(["k0: &k0 text", *levels]))[0]


def test_other_encodings_and_newer_formats_are_refused(problems):
    assert problems(SAMPLE.encode("latin-1"))[0].startswith("blueprint/a.yaml:11: the file is not")
    assert "reads format 1, not 2" in problems("format: 2" + SAMPLE)[0]


def test_a_chain_5000_deep_loads(load):
    links = (entry(f"s{n}", f"uses: s{n + 1}", f"define: {{c{n}: 1}}") for n in range(5000))
    catalogue = load("statements:\n" + "".join(links) + entry("s5000"))
    assert list(catalogue.statements)[:2] == ["s5000", "s4999"]


def test_lint_reports_everything_at_once(project, harness):
    cycle = entry("p", "uses: q", "titel: t") + entry("q", "uses: p", "check: {claim: 2^3 > 1}")
    project({"blueprint/a.yaml": "statements:\n" + cycle, "blueprint/b.yaml": "a: b: c"})
    result = harness("lint")
    places = [line.split(": ")[0] for line in result.stderr.splitlines() if line[0] != " "]
    assert places == [*(f"blueprint/a.yaml:{line}" for line in (5, 6, 11)), "blueprint/b.yaml:1"]
    assert "p -> q -> p" in result.stderr
    assert result.returncode == 2


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    start=st.integers(0, len(SAMPLE)),
    length=st.integers(0, 12),
    junk=st.text("[]{}:,-'\"&*!|>#?\\\n\t \0\x85a1é", max_size=4),
)
def test_a_damaged_file_loads_or_is_explained(load, start, length, junk):
    try:
        catalogue = load((SAMPLE[:start] + junk + SAMPLE[start + length :]).encode())
    except HarnessError as error:
        assert str(error).startswith("blueprint/")
    else:
        assert all(p in catalogue.statements for s in catalogue.statements.values() for p in s.uses)


def test_the_schema_accepts_our_blueprint_and_rejects_a_misspelt_key(harness):
    validator = jsonschema.Draft7Validator(json.loads(harness("lint", "--schema").stdout))
    for path in catalogue_files(Path(__file__).parents[2]):
        validator.validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))
    assert not validator.is_valid(yaml.safe_load(SAMPLE.replace("examples", "exampels")))
    assert validator.is_valid(yaml.safe_load(SAMPLE.replace("statement: no", "statement: s")))
