"""Put statements to Lean, many in one process, and remember its answers."""

import hashlib
import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

PROGRAM = "".join(
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("StandIn.lean", "Driver.lean")
)
BATCH = 1000  # enough to outweigh the seconds that Lean takes to start


class Truth(StrEnum):
    TRUE = "true"
    VACUOUS = "vacuous"  # true, and nothing meets its hypotheses
    FALSE = "false"
    REJECTED = "rejected"
    UNDECIDABLE = "undecidable"  # accepted, but beyond the stand-in

    @property
    def is_known(self) -> bool:
        return self not in (Truth.REJECTED, Truth.UNDECIDABLE)


class Answer(NamedTuple):
    truth: Truth
    left: Fraction | None  # the value of the left side, if the statement is an equation


def theorem(signature: str) -> str:
    return f"theorem t {signature} := sorry"


class Lean:
    """The `lean` on PATH. A file of answers holds until the stand-in or the driver changes."""

    def __init__(self, answers: Path | None = None, jobs: int = 1) -> None:
        self._path, self._jobs = answers, jobs
        self._version = hashlib.sha256(PROGRAM.encode()).hexdigest()
        kept = json.loads(answers.read_bytes()) if answers and answers.exists() else {}
        self._lines: dict[str, str] = kept.get(self._version, {})

    def ask(self, signatures: list[str]) -> list[Answer]:
        if new := [text for text in dict.fromkeys(signatures) if text not in self._lines]:
            self._learn(new)
        return [_parse(self._lines[text]) for text in signatures]

    def _learn(self, signatures: list[str]) -> None:
        batches = [signatures[i : i + BATCH] for i in range(0, len(signatures), BATCH)]
        with ThreadPoolExecutor(self._jobs) as pool:
            for batch, lines in zip(batches, pool.map(_run, batches), strict=True):
                self._lines.update(zip(batch, lines, strict=True))
        if self._path:
            self._path.write_text(json.dumps({self._version: self._lines}), encoding="utf-8")


def _run(signatures: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        questions = json.dumps([theorem(text) for text in signatures], ensure_ascii=False)
        (folder / "questions.json").write_text(questions, encoding="utf-8")
        (folder / "Oracle.lean").write_text(PROGRAM, encoding="utf-8")
        result = subprocess.run(
            ["lean", "Oracle.lean"], cwd=folder, capture_output=True, encoding="utf-8", timeout=600
        )
        if result.returncode:
            raise RuntimeError(f"Lean failed:\n{result.stdout}{result.stderr}")
        return (folder / "answers.txt").read_text(encoding="utf-8").splitlines()


def _parse(line: str) -> Answer:
    truth, _, left = line.partition(" ")
    return Answer(Truth(truth), Fraction(left) if left else None)
