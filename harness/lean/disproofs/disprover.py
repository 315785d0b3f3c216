"""Writing the disproofs of many refutations, and having Lean check them."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from harness.language.verdicts import Verdict
from harness.lean.disproofs.drafts import Draft, draft_of
from harness.lean.disproofs.folder import Folder
from harness.lean.disproofs.toolchain import Toolchain, command_in
from harness.lean.entries import finding_of
from harness.lean.results import Disproof
from harness.lean.task import decide_in_worker
from harness.lean_source.checkouts import project_root
from harness.lean_source.declarations import Theorem
from harness.lean_source.statements import Statement
from harness.lean_source.terms import Term
from harness.runner.pool import Failure, Pool, open_pool, usable_cores
from harness.search.lean.findings import Finding
from harness.search.outcome import Effort

# Of the searches for one disproof. The first that runs out of time is also the last.
MAX_QUESTIONS, QUESTION_TIMEOUT = 60, 10.0


class Disprover:
    """A context manager. Leaving it kills whatever still runs."""

    def __init__(
        self,
        folder: Path | None,
        confirm: bool = False,
        jobs: int | None = None,
        inputs: Iterable[Path] = (),
    ) -> None:
        """With no folder nothing is saved. `inputs` are the files that hold the theorems.

        Raises HarnessError if the folder cannot be made, or if Lean is needed and missing.
        """
        inputs = list(inputs)
        for each in ({path.parent for path in inputs} or {Path()}) if confirm else ():
            command_in(project_root(each))
        self._folder = None if folder is None else Folder(folder, inputs)
        self._confirm, self._toolchain = confirm, Toolchain()
        self._threads = ThreadPoolExecutor(jobs or usable_cores())
        self._resources = ExitStack()
        self._resources.callback(self._threads.shutdown, cancel_futures=True)
        self._resources.callback(self._toolchain.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def submit(
        self,
        theorem: Theorem,
        witness: Mapping[str, str],
        name: str | None = None,
        file: Path | None = None,
    ) -> Future[Disproof]:
        """Writes the file now, and leaves Lean to run in the background.

        `name` is for the file, and `file` tells the project; both default to the theorem's own.
        """
        done = Future[Disproof]()
        try:
            draft = self._draft(theorem, witness)
        except Exception as error:  # the refutation stands
            cause = f"no disproof could be written: {finding_of(error).reason}"
            done.set_result(Disproof(confirmed=False if self._confirm else None, error=cause))
            return done
        path = str(self._folder.write(name or theorem.name, draft.text)) if self._folder else None
        if not self._confirm:
            done.set_result(Disproof(path))
            return done
        root = project_root((file or Path(theorem.module.source.path)).parent)
        return self._threads.submit(self._confirmed, draft, path, root)

    def _confirmed(self, draft: Draft, path: str | None, root: Path | None) -> Disproof:
        objection = self._toolchain.objection(draft, root)
        return Disproof(path, objection is None, objection)

    def _draft(self, theorem: Theorem, witness: Mapping[str, str]) -> Draft:
        left = MAX_QUESTIONS

        def ask(term: Term) -> Finding:
            nonlocal left
            if left > 0:
                task = decide_in_worker, Statement(term), Effort(quick=True)
                reply = self._pool.submit(*task, timeout=QUESTION_TIMEOUT).result()
                left = 0 if isinstance(reply, Failure) else left - 1
                if not isinstance(reply, Failure):
                    return reply.value
            return Finding(verdict=Verdict.INCONCLUSIVE)

        return draft_of(theorem, witness, ask)

    @cached_property
    def _pool(self) -> Pool:
        """Most disproofs need no search."""
        root = self._resources.enter_context(TemporaryDirectory(prefix="harness-"))
        return self._resources.enter_context(open_pool(Path(root), 1))
