"""Coverage as an lcov tracefile, with a test name for each backend."""

import re
from collections.abc import Iterator

from opconform.core.result import Run
from opconform.core.result.code_coverage import SourceFile
from opconform.reports.code_coverage import summary


def render(run: Run) -> str:
    lines = [
        line
        for coverage in summary.require_coverage(run)
        for file in coverage.files
        if file.lines
        for line in _record(re.sub(r"\W", "_", coverage.backend, flags=re.ASCII), file)
    ]
    return "".join(f"{' '.join(line.splitlines())}\n" for line in lines)


def _record(test: str, file: SourceFile) -> Iterator[str]:
    lines, branches, functions = summary.totals([file])
    yield from (f"TN:{test}", f"SF:{file.path}")
    yield from (f"FN:{each.first_line},{each.name}" for each in file.functions)
    yield from (f"FNDA:{each.calls},{each.name}" for each in file.functions)
    yield from (f"FNF:{functions.total}", f"FNH:{functions.ran}")
    for line, taken in file.branches.items():
        yield from (f"BRDA:{line},0,{i},{count if any(taken) else '-'}" for i, count in enumerate(taken))
    yield from (f"BRF:{branches.total}", f"BRH:{branches.ran}")
    yield from (f"DA:{line},{count}" for line, count in file.lines.items())
    yield from (f"LF:{lines.total}", f"LH:{lines.ran}", "end_of_record")
