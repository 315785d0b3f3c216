"""One formula to MathML."""

import re

from math_core import LatexError, LatexToMathML

from harness.report.site.latex.scanner import Unreadable


class Formulas:
    def __init__(self) -> None:
        self._converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

    def convert(self, latex: str, *, display: bool) -> str:
        try:
            return self._converter.convert_with_local_state(latex, displaystyle=display)
        except LatexError as error:
            raise Unreadable(re.sub(r"^\d+: ", "", str(error))) from error
