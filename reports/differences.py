"""A Markdown page of how each backend differs from the goldens, operator by operator."""

import html
from collections.abc import Iterator, Sequence
from itertools import groupby

from opconform.core.result import BackendRecord, Result, Run
from opconform.reports.markup import table, text, url
from opconform.reports.summary import Distance, together

_INTRODUCTION = """\
# How runtimes differ

Integer outputs of each runtime against the goldens, which hold TFLite Micro's reference arithmetic. opconform holds
each runtime exactly to its own arithmetic; this page shows how far apart those arithmetics are.
[Arithmetic](arithmetic.md) has the formula behind each name.

`make differences` generates this page from a run of the whole suite, and a test holds it against a fresh run of a part.
Shares count every integer element of the passing cases. The suite is rich in rounding ties on purpose, so they are
higher than on random data. Cases that meet a known deviation count only under that deviation.
"""


def render(run: Run) -> str:
    results = {
        backend.name: [result for result in run.results if result.backend == backend.name] for backend in run.backends
    }
    operators = sorted({result.op for result in run.results})
    overview = [
        [op, *(_share([result for result in results[backend.name] if result.op == op]) for backend in run.backends)]
        for op in operators
    ]
    parts = [
        _INTRODUCTION,
        "## Overview\n",
        "Share of elements that differ, and the largest distance in LSB. `=` is bit-exact; `·` has no integer case.\n",
        table(["operator", *(text(backend.name) for backend in run.backends)], overview),
        *(part for backend in run.backends for part in _backend(backend, results[backend.name])),
    ]
    return "\n".join(parts)


def _backend(backend: BackendRecord, results: Sequence[Result]) -> Iterator[str]:
    variant = f", variant {text(backend.variant)}" if backend.variant else ""
    yield f"## {text(backend.name)}\n\nVersion {text(backend.version)}, profile {text(backend.profile)}{variant}.\n"
    ran = sorted((result for result in results if result.status != "unsupported"), key=lambda result: result.op)
    rows = [_operator(op, list(group)) for op, group in groupby(ran, key=lambda result: result.op)]
    yield table(["operator", "cases", "integer arithmetic", "elements that differ", "known deviations"], rows)
    met = {result.deviation for result in results}
    entries = [
        f"- **{text(d.name)}** ({text(d.versions)}): {text(d.reason)}"
        + (f" [Upstream]({url(d.link)})" if d.link else "")
        for d in backend.deviations
        if d.name in met
    ]
    if entries:
        yield "\n".join(entries) + "\n"


def _operator(op: str, results: Sequence[Result]) -> list[str]:
    arithmetics = sorted({result.arithmetic for result in _counted(results)} - {"stated"})
    deviations = sorted({result.deviation for result in results} - {""})
    return [
        op,
        f"{len(results):,}",
        "<br>".join(f"`{name}`" for name in arithmetics),
        _share(results),
        ", ".join(map(text, deviations)),
    ]


def _counted(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.status == "pass" and result.distance is not None]


def _share(results: Sequence[Result]) -> str:
    counted = _counted(results)
    if not counted:
        return "·"
    whole = together(Distance(result.elements or 0, result.differing or 0, result.distance or 0) for result in counted)
    return f"{html.escape(whole.share)}, ±{whole.lsb}" if whole.differing else "="
