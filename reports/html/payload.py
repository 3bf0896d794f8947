"""The data that the page's scripts read: JSON, compressed, as base64. `scripts/payload.js` unpacks it."""

import base64
import gzip
import json
from collections.abc import Iterable, Set
from dataclasses import fields, is_dataclass
from typing import Any

from opconform.core.dtypes import DTYPES
from opconform.core.result import FAILURES, RERUN_REPORTS, STATUSES, Result, Run
from opconform.reports import summary
from opconform.text import printable

LOG_BYTES = 2_000_000  # of different logs together


def logs_left_out(run: Run) -> set[tuple[str, str]]:
    """By case and backend. Findings' examples keep their logs first, then other failures in turn."""
    examples = [example for _, example in summary.examples(run)]
    kept, left, dropped = {""}, LOG_BYTES, set()
    for result in (*examples, *summary.varied_failures(run), *(r for r in run.results if not r.failed)):
        if result.log in kept:
            continue
        if (cost := len(printable(result.log).encode())) <= left:
            kept.add(result.log)
            left -= cost
        else:
            dropped.add((result.case, result.backend))
    return dropped


def pack(run: Run, without_log: Set[tuple[str, str]]) -> str:
    results = run.results
    as_they_are = (field.name for field in fields(Result) if field.name not in ("log", "parameters"))
    columns = {name: _column(getattr(r, name) for r in results) for name in as_they_are}
    columns["log"] = _column("" if (r.case, r.backend) in without_log else r.log for r in results)
    # Results before format 4 have parameters only where they failed. No text is packed twice.
    columns["parameters"] = _column(r.parameters if r.case in run.cases else "" for r in results)
    listings = [run.cases.get(result.case, ("", result.parameters)) for result in results]
    columns |= {name: _column(each[i] for each in listings) for i, name in enumerate(("dtype", "listing"))}
    content = {
        "columns": columns | {"logLeftOut": _column((r.case, r.backend) in without_log for r in results)},
        "failing": FAILURES,
        "statuses": STATUSES,
        "dtypes": list(DTYPES),
        "families": {_plain(op): family for op, family in run.families.items()},
        "isWhole": not run.tallies and sum(spec.cases for spec in run.specs) * len(run.backends) <= len(results),
        "debugFlags": _plain(run.debug_flags),
        **{name: _plain(getattr(run, name)) for name in ("specs", "backends", "findings", "exhibits")},
        "flags": [_plain(run.flags_for(backend)) for backend in run.backends],
        "rerunFlags": _plain((*run.gate_flags, *RERUN_REPORTS)),
    }
    text = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _column(cells: Iterable[Any]) -> dict[str, list[Any]]:
    """Each different value once, and for each row its place among them."""
    places: dict[Any, int] = {}
    rows = [places.setdefault(cell, len(places)) for cell in cells]
    return {"values": [_plain(value) for value in places], "rows": rows}


def _plain(value: Any) -> Any:
    """As JSON can hold it, with control characters spelled out as in the rest of the page."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        return {name: _plain(item) for name, item in vars(value).items()}
    return value
