"""Saving the fuzzer's failures as specs, next to whatever the folder holds already."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from opconform.core.case import Case
from opconform.core.result import Finding, Result, Run, SpecRecord
from opconform.files import write_atomically
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.spec.write import spec_text

LISTED = 3  # failures of one finding and operator
_WHOLE = "drawn"  # the subfolder for the cases that reports name


def save_failures(run: Run, templates: Sequence[CaseTemplate], folder: Path) -> tuple[Run, list[Path]]:
    """Save the smallest failures and each finding as specs. Return the run with only those, and the findings' specs."""
    by_id = {template.id: template for template in templates}
    results = _smallest_failures(run, {id: template.case.elements for id, template in by_id.items()})
    specs = []
    for id in dict.fromkeys(result.case for result in results):
        name = id.partition("/")[0]
        path = save_cases(folder / _WHOLE, name, [generate_case(by_id[id])], "Drawn by `opconform fuzz`.")
        specs.append(SpecRecord(name, str(path), 1, 0))
    listed = {(result.case, result.backend) for result in results}
    diffs = tuple(each for each in run.exhibits if (each.case, each.backend) in listed)
    saved = [_save_finding(finding, by_id[finding.example], folder) for finding in run.findings]
    cases = {result.case: run.cases[result.case] for result in results}
    return replace(run, specs=tuple(specs), results=results, exhibits=diffs, cases=cases), saved


def _smallest_failures(run: Run, elements: dict[str, int]) -> tuple[Result, ...]:
    """Choose a few failures of each kind. A finding's example is among them, being the first of its smallest."""
    seen: Counter[tuple[str, ...]] = Counter()
    chosen = []
    for result in sorted((result for result in run.results if result.failed), key=lambda r: elements[r.case]):
        seen[kind := (result.backend, result.status, result.cause, result.op)] += 1
        chosen += [result] if seen[kind] <= LISTED else []
    return tuple(chosen)


def _save_finding(finding: Finding, example: CaseTemplate, folder: Path) -> Path:
    name = finding.example.partition("/")[0]
    if finding.smallest:
        return _write_new(folder, f"{name}_smallest", finding.smallest.spec)
    comment = f"{finding.example}, not shrunk. On {finding.backend}: {finding.status}"
    comment += f"\nCause: {finding.cause}" if finding.cause else ""
    return save_cases(folder, f"{name}_whole", [generate_case(example)], comment)


def save_cases(folder: Path, name: str, cases: Sequence[Case], comment: str) -> Path:
    return _write_new(folder, name, spec_text(cases, comment))


def _write_new(folder: Path, name: str, text: str) -> Path:
    """Write a spec. If another file has the name, a number goes before it: `-k name/case` still finds the case."""
    content = text.encode(errors="backslashreplace")
    paths = (folder / (f"{number}_{name}.yaml" if number > 1 else f"{name}.yaml") for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, content))
    if not path.exists():
        write_atomically(path, content)
    return path


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content
