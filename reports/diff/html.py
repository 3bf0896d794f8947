"""A comparison as one page, in the look of the HTML report. A change opens into both runs' views of its case."""

from collections.abc import Set
from dataclasses import replace

from opconform.core.comparison import Comparison
from opconform.core.result import Run
from opconform.reports.diff import summary
from opconform.reports.html import OF_A_CASE
from opconform.reports.html.page import render_page
from opconform.reports.html.payload import logs_left_out, pack

CASES_IN_FULL = 100  # of each group; the others are only named


def render(comparison: Comparison) -> str:
    sections = summary.sections(comparison)
    shown = (change for section in sections for group in section.groups for change in group.changes[:CASES_IN_FULL])
    keys = {(change.latest.case, change.latest.backend) for change in shown}
    return render_page(
        "diff.html",
        styles=("base", "overview", "results", "heatmap", "diff"),
        scripts=(*OF_A_CASE, "changes"),
        comparison=comparison,
        summary=summary,
        sections=sections,
        in_full=CASES_IN_FULL,
        payloads={"old": _packed(comparison.old, keys), "new": _packed(comparison.new, keys)},
    )


def _packed(run: Run, keys: Set[tuple[str, str]]) -> str:
    part = replace(
        run,
        results=tuple(each for each in run.results if (each.case, each.backend) in keys),
        exhibits=tuple(each for each in run.exhibits if (each.case, each.backend) in keys),
        findings=(),
    )
    return pack(part, logs_left_out(part))
