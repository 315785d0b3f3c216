"""Deciding what is worth asking SymPy, which is slow to load, about the binders of one claim."""

from harness.language.functions import record_of
from harness.language.tree import Call, Constant, Expr, Name, Node, Number, walk
from harness.rigorous.prover.hints import Indefinite
from harness.search.hints.allowance import Allowance


class SympyPrimitives:
    def __init__(self) -> None:
        self._allowance = Allowance()
        self._answers: dict[Indefinite, Expr | None] = {}

    def __call__(self, question: Indefinite) -> Expr | None:
        if question not in self._answers:
            self._answers[question] = self._answer(question)
        return self._answers[question]

    def _answer(self, question: Indefinite) -> Expr | None:
        if self._allowance.left <= 0 or not all(
            _is_smooth(n, question) for n in walk(question.body)
        ):
            return None
        from harness.search.hints.sympy_primitives import primitive

        return self._allowance.run(lambda: primitive(question))


def _is_smooth(node: Node, question: Indefinite) -> bool:
    """The prover could verify no answer about kinks, jumps, primes or further binders."""
    if not isinstance(node, Call):
        return isinstance(node, Name | Number | Constant)
    is_analytic = node.function == "pow" or record_of(node.function).is_analytic
    return is_analytic or question.variable not in node.free
