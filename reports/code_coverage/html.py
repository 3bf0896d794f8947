"""The user's sources, with how often each line ran, as one page. It needs no script."""

from collections.abc import Iterator
from typing import NamedTuple

from opconform.core.result import Run
from opconform.core.result.code_coverage import SourceFile
from opconform.reports.code_coverage import summary
from opconform.reports.html.page import render_page


class Line(NamedTuple):
    number: int
    text: str
    state: str  # ran, partly, missed; or nothing, if it has no code
    runs: str
    branches: str


def render(run: Run) -> str:
    coverages = summary.require_coverage(run)
    styles = ("base", "overview", "code_coverage")
    return render_page("code_coverage.html", styles, (), run=run, coverages=coverages, summary=summary, lines_of=_lines)


def _lines(file: SourceFile) -> Iterator[Line]:
    for number, text in enumerate(file.text.removesuffix("\n").split("\n"), 1):
        if (runs := file.lines.get(number)) is None:
            yield Line(number, text, "", "", "")
            continue
        taken, ways = summary.Share.of(file.branches.get(number, ()))
        state = "missed" if not runs else "partly" if taken < ways else "ran"
        yield Line(number, text, state, f"{runs:,}" if runs else "never", f"{taken} of {ways}" if ways else "")
