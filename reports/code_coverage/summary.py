"""What every report says of code coverage."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opconform.core.result import Run
from opconform.core.result.code_coverage import CodeCoverage, Function, SourceFile
from opconform.errors import UserError


class Share(NamedTuple):
    ran: int
    total: int

    @classmethod
    def of(cls, counts: Iterable[int]) -> "Share":
        listed = list(counts)
        return cls(sum(map(bool, listed)), len(listed))

    @property
    def percent(self) -> str:
        """Rounded down, so that only all of them make 100%."""
        return f"{1000 * self.ran // self.total / 10:g}%" if self.total else "–"

    def in_words(self, noun: str) -> str:
        return f"{self.ran:,} of {self.total:,} {noun}" + (f" ({self.percent})" if self.total else "")


class Totals(NamedTuple):
    lines: Share
    branches: Share
    functions: Share


def require_coverage(run: Run) -> tuple[CodeCoverage, ...]:
    if not run.code_coverage:
        raise UserError("these results have no coverage; run again with --coverage")
    return run.code_coverage


def totals(files: Iterable[SourceFile], *, entered_only: bool = False) -> Totals:
    chosen = [(file, _left_out(file) if entered_only else set()) for file in files]
    return Totals(
        Share.of(count for file, out in chosen for line, count in file.lines.items() if line not in out),
        Share.of(n for file, out in chosen for line, taken in file.branches.items() if line not in out for n in taken),
        Share.of(function.calls for file, _ in chosen for function in file.functions),
    )


def _left_out(file: SourceFile) -> set[int]:
    """Find the lines that belong only to functions that were never entered."""

    def lines_of(is_entered: bool) -> set[int]:
        functions = (each for each in file.functions if bool(each.calls) is is_entered)
        return {line for each in functions for line in range(each.first_line, each.last_line + 1)}

    return lines_of(False) - lines_of(True)


def never_entered(coverage: CodeCoverage) -> list[tuple[SourceFile, Function]]:
    return [(file, function) for file in coverage.files for function in file.functions if not function.calls]


def without_code(coverage: CodeCoverage) -> list[str]:
    return [file.path for file in coverage.files if not file.lines]


def title(run: Run, coverage: CodeCoverage) -> str:
    (record,) = (each for each in run.backends if each.name == coverage.backend)
    return f"{record.name} on {record.details.get('target', 'host')}"


def sentences(coverage: CodeCoverage) -> Iterator[str]:
    lines, branches, functions = totals(coverage.files)
    yield f"{lines.in_words('lines')}, {branches.in_words('branches')} and {functions.in_words('functions')} ran."
    if 0 < functions.ran < functions.total:
        lines, branches, _ = totals(coverage.files, entered_only=True)
        yield f"In the functions entered: {lines.in_words('lines')} and {branches.in_words('branches')}."
