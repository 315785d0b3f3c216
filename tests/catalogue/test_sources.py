"""Which edits to checks/ make a check run again."""

import pytest

from harness.catalogue.sources import Sources

MODULE = """
from harness import wrapper
from checks.models.kernel import gram
LIMIT = 10
def helper(): return 11
def unused(): return 12
def target(case): return helper() + gram() + LIMIT + 13
@wrapper(size=14)
def sibling(case):
    from checks import late
    return 15
"""
FILES = {
    "checks/__init__.py": "a = 20",
    "checks/models/__init__.py": "b = 21",
    "checks/models/kernel.py": "from . import base\ndef gram(): return 22",
    "checks/models/base.py": "c = 23",
    "checks/models/other.py": "d = 24",
    "checks/late.py": "e = 25",
    "checks/table.csv": "26",
    "checks/.m.py.swp": "27",
}


def notices(project, edited, extra=""):
    files = FILES | {"checks/m.py": MODULE + extra}
    before = Sources(project(files)).digest("m.target")
    assert sum(edited in text for text in files.values()) == 1
    after = Sources(project({name: text.replace(edited, "99") for name, text in files.items()}))
    return after.digest("m.target") != before


@pytest.mark.parametrize("edited", ["10", "11", "13", "20", "21", "22", "23", "26"])
def test_an_edit_that_the_check_can_reach(project, edited):
    assert notices(project, edited)


@pytest.mark.parametrize("edited", ["12", "14", "15", "24", "25", "27"])
def test_an_edit_out_of_its_reach(project, edited):
    assert not notices(project, edited)


@pytest.mark.parametrize(
    ("edited", "extra"),
    [
        ("12", "TABLE = {'f': unused}"),
        ("12", "def helper(): return globals()['un' + 'used']()"),
        ("12", "def helper(): return __import__('sys').modules[__name__].unused()"),
        ("12", "def helper():\n from checks import m\n return m.unused()"),
        ("12", "def spare(x=unused()): pass"),
        ("12", "def register(f): return f\n@register\ndef spare(): return unused()"),
        ("12", "def wrapper(f): return f()\n@wrapper\ndef spare(): return unused()"),
        ("12", "class Model:\n def f(self): return unused()"),
        ("24", "import importlib"),
        ("24", "from importlib import import_module as load"),
        ("24", "import checks.late"),
        ("24", "from checks import models"),
        ("24", "from checks.models import *"),
        ("25", "def helper(): return sibling(None)"),
        ("31", "def abs(x): return 31\ndef helper(): return abs(1)"),
        ("31", "def broken(: 31"),
    ],
)
def test_indirect_routes_err_towards_running_again(project, edited, extra):
    assert notices(project, edited, extra)


def test_line_endings_and_a_new_sibling_change_nothing(project):
    before = Sources(project({"checks/m.py": MODULE})).digest("m.target")
    longer = f"def new(case: Case) -> Relation: pass\n{MODULE}".replace("\n", "\r\n")
    assert Sources(project({"checks/m.py": longer.encode()})).digest("m.target") == before
