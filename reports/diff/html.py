"""A comparison as one page, in the look of the HTML report. It needs no script."""

from opconform.core.comparison import Comparison
from opconform.reports.diff import summary
from opconform.reports.html.page import render_page

CASES_IN_FULL = 100  # of each group; the others are only named


def render(comparison: Comparison) -> str:
    return render_page(
        "diff.html",
        styles=("base", "overview", "diff"),
        scripts=(),
        comparison=comparison,
        summary=summary,
        sections=summary.sections(comparison),
        in_full=CASES_IN_FULL,
    )
