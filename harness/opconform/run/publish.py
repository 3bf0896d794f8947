"""Turning a run into reports."""

from importlib.metadata import entry_points

from opconform.core.comparison import Comparison
from opconform.core.result import Run
from opconform.errors import UserError

GROUP = "opconform.reports"


def render(kind: str, run: Run | Comparison) -> str:
    if kind == "json" and isinstance(run, Run):
        return run.to_json()
    for point in entry_points(group=GROUP, name=kind):
        text: str = point.load()(run)
        return text
    raise UserError(f"no '{kind}' report is installed; install opconform again with pip")
