"""The HTML report: one file that needs no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from opconform.reports import summary
from opconform.result import Run

FAILURES_SHOWN = 2000


def render(run: Run) -> str:
    environment = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)
    failures = summary.varied_failures(run)
    return environment.get_template("report.html").render(
        run=run, summary=summary, failures=failures[:FAILURES_SHOWN], left_out=len(failures[FAILURES_SHOWN:])
    )
