"""The HTML report: one file that needs no network.

Templates in `sections/` write what is said of the whole run. Scripts in `scripts/` draw the list of results and one
case from the data that `payload` packs into the page.
"""

from opconform.core.dtypes import DTYPES
from opconform.core.result import FAILURES, STATUSES, Run
from opconform.reports import costs, model, summary
from opconform.reports.code_coverage import summary as code_coverage
from opconform.reports.html import drift
from opconform.reports.html.page import render_page
from opconform.reports.html.payload import LOG_BYTES, logs_left_out, pack
from opconform.reports.table import counts_of

STYLES = ("base", "overview", "results", "heatmap", "model")
OF_A_CASE = (
    "dom",
    "payload",
    "crop",
    "colors",
    "heatmap",
    "input",
    "planes",
    "layers",
    "tensor_diff",
    "support",
    "case",
)
SCRIPTS = (*OF_A_CASE, "search", "results", "main")


def render(run: Run) -> str:
    dropped = logs_left_out(run)
    present = {result.status for result in run.results}
    dtypes = {dtype for dtype, _ in run.cases.values()}
    return render_page(
        "report.html",
        STYLES,
        SCRIPTS,
        run=run,
        summary=summary,
        model=model,
        drift=drift,
        costs=costs,
        code_coverage=code_coverage,
        counts=counts_of(run),
        statuses=[status for status in STATUSES if status in present],
        dtypes=[dtype for dtype in DTYPES if dtype in dtypes],
        failing_statuses=FAILURES,
        failures=sum(result.failed for result in run.results),
        logs_left_out=len(dropped),
        log_bytes=LOG_BYTES,
        payload=pack(run, dropped),
    )
