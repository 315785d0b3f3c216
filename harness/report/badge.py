"""`reports/badge.svg`"""

from harness.report.coverage import Figure, Share, coverage
from harness.report.tables import headline
from harness.report.view import View

_LABEL = "blueprint"
_CHARACTER_WIDTH = 6.5  # the mean for Verdana at 11 px; textLength absorbs the rest
_PADDING = 6
_RED, _GREY, _AMBER, _GREEN = "#c62828", "#6b7280", "#9a6700", "#2e7d32"
_GREEN_FROM_PERCENT = 80


def badge(view: View) -> str:
    counts = coverage(view.entries.values())
    message = headline(counts.results, "result", rest=[Figure.THIN])
    # A thin search does not earn the green.
    thorough = Share(counts[Figure.PROVED] + counts[Figure.TESTED], counts[Figure.COUNTED])
    if failed := counts[Figure.FAILED]:
        message, colour = f"{message}; {failed} failing", _RED
    elif not counts[Figure.COVERED]:
        colour = _GREY
    else:
        colour = _GREEN if thorough.percent >= _GREEN_FROM_PERCENT else _AMBER
    if errata := counts[Figure.ERRATUM]:
        message += f"; {errata} {'erratum' if errata == 1 else 'errata'}"
    left, right = (round(len(text) * _CHARACTER_WIDTH) + 2 * _PADDING for text in (_LABEL, message))
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">
  <title>{_LABEL}: {message}</title>
  <clipPath id="corners"><rect width="{left + right}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#corners)">
    <rect width="{left}" height="20" fill="#444"/>
    <rect x="{left}" width="{right}" height="20" fill="{colour}"/>
  </g>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="{_PADDING}" y="14" textLength="{left - 2 * _PADDING}">{_LABEL}</text>
    <text x="{left + _PADDING}" y="14" textLength="{right - 2 * _PADDING}">{message}</text>
  </g>
</svg>
"""
