from contextlib import closing

import pytest
import yaml

from harness.catalogue.loader import load_catalogue
from harness.runner.scheduler import Runner, Settings


@pytest.fixture
def blueprint(project):
    """Write a catalogue from a mapping of id to the statement's other keys."""

    def write(statements, checks=None):
        entries = [
            {"id": id_, "kind": "lemma", "statement": "Text."} | keys
            for id_, keys in statements.items()
        ]
        code = {"checks/m.py": checks} if checks else {}
        return project({"blueprint/a.yaml": yaml.safe_dump({"statements": entries})} | code)

    return write


@pytest.fixture
def check_all(tmp_path):
    """Results by id, in the order in which they finished."""

    def run(**settings):
        catalogue = load_catalogue(tmp_path)
        with closing(Runner(catalogue, Settings(**{"jobs": 1} | settings))) as runner:
            return {result.id: result for result in runner.run(catalogue.statements)}

    return run
