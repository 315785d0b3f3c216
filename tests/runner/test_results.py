import pytest

from harness.catalogue.loader import load_catalogue
from harness.catalogue.model import Check
from harness.errors import Location
from harness.language.verdicts import Verdict
from harness.runner.results import (
    MAX_RESTS_ON,
    StatementResult,
    failures_below,
    judge,
    overall_verdict,
)
from harness.search.outcome import Outcome


@pytest.mark.parametrize(
    ("checks", "verdict", "fails"),
    [
        ("", "unchecked", False),
        ("proved tested", "tested", False),
        ("proved inconclusive refuted", "refuted", True),
        ("known:refuted proved", "proved", False),
        ("known:suspect known:ill-posed", "ill-posed", False),
        ("known:refuted refuted", "refuted", True),
        ("known:tested proved", "error", True),
        ("known:inconclusive proved", "error", True),
        ("known:error", "error", True),
    ],
)
def test_the_verdict_of_a_statement(checks, verdict, fails):
    results = [
        judge(
            Check(location=Location("a.yaml", 1), known=known or None),
            Outcome(verdict=Verdict(outcome), method="any"),
        )
        for known, _, outcome in (word.rpartition(":") for word in checks.split())
    ]
    assert overall_verdict(results) == verdict
    assert any(result.fails_run for result in results) is fails


def test_a_chain_of_failures_lists_the_nearest(blueprint):
    root = blueprint({f"s{i}": {"uses": [f"s{i - 1}"] if i else []} for i in range(200)})
    results = {f"s{i}": StatementResult(id=f"s{i}", verdict=Verdict.REFUTED) for i in range(100)}
    below = failures_below(load_catalogue(root), results)
    assert below["s2"] == ["s1", "s0"]
    assert below["s199"] == [f"s{99 - i}" for i in range(MAX_RESTS_ON)]
