"""The HTML report: one file that needs no network.

Templates in `sections/` write what is said of the whole run. Scripts in `scripts/` draw the list of results and one
case from the data that `payload` packs into the page.
"""

from opconform.core.result import FAILURES, STATUSES, Run
from opconform.reports import model, summary
from opconform.reports.html import drift
from opconform.reports.html.page import render_page
from opconform.reports.html.payload import LOG_BYTES, logs_left_out, pack

STYLES = ("base", "overview", "results", "heatmap", "model")
SCRIPTS = ("dom", "payload", "crop", "colors", "heatmap", "input", "tensor_diff", "case", "results", "main")


def render(run: Run) -> str:
    dropped = logs_left_out(run)
    present = {result.status for result in run.results}
    return render_page(
        "report.html",
        STYLES,
        SCRIPTS,
        run=run,
        summary=summary,
        model=model,
        drift=drift,
        rows=summary.table(run),
        statuses=[status for status in STATUSES if status in present],
        failing_statuses=FAILURES,
        failures=sum(result.failed for result in run.results),
        logs_left_out=len(dropped),
        log_bytes=LOG_BYTES,
        payload=pack(run, dropped),
    )
