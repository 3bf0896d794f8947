"""Turning a run into reports."""

from importlib.metadata import entry_points

from opconform.core.result import Run
from opconform.errors import UserError

GROUP = "opconform.reports"


def render(kind: str, subject: object) -> str:
    """Write a report of this kind: of a run, of a comparison of two, or of goldens."""
    if kind == "json" and isinstance(subject, Run):
        return subject.to_json()
    for point in entry_points(group=GROUP, name=kind):
        text: str = point.load()(subject)
        return text
    raise UserError(f"no '{kind}' report is installed; install opconform again with pip")
