"""The table of counts by operator and backend. What fails comes first, and a long rest is folded by family."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from opconform.core.result import FAILURES, STATUSES, Run, Status
from opconform.text import counted

MOST_UNFOLDED = 12  # operators

Cell = list[tuple[Status, int]]


@dataclass(frozen=True)
class Row:
    title: str
    cells: Sequence[Cell]  # for each backend
    family: str = ""  # that it stands for
    members: Sequence["Row"] = ()

    @property
    def failures(self) -> int:
        return sum(map(_failures, self.cells))


@dataclass(frozen=True)
class Counts:
    rows: Sequence[Row]  # each operator is in one, or among its members
    total: Row

    @cached_property
    def columns(self) -> list[int]:
        """The backends' places in a row's cells, with those that fail first."""
        cells = self.total.cells
        return sorted(range(len(cells)), key=lambda i: not _failures(cells[i]))

    @property
    def operators(self) -> list[Row]:
        return [each for row in self.rows for each in row.members or [row]]

    @property
    def with_total(self) -> list[Row]:
        return [*self.rows, self.total] if len(self.rows) > 1 else list(self.rows)


def counts_of(run: Run) -> Counts:
    counts = run.counts()
    operators = [
        Row(op, [_cell({status: counts[op, backend.name, status] for status in STATUSES}) for backend in run.backends])
        for op in sorted({op for op, _, _ in counts})
    ]
    operators.sort(key=lambda row: -row.failures)
    total = Row("total", _added(operators, len(run.backends)))
    if len(operators) <= MOST_UNFOLDED or not run.families:
        return Counts(operators, total)
    first = [row for row in operators[:MOST_UNFOLDED] if row.failures]
    families = defaultdict(list)
    for row in operators[len(first) :]:
        families[run.families.get(row.title, "others")].append(row)
    failing = {run.families.get(row.title) for row in first}
    folded = []
    for name, rows in sorted(families.items()):
        extent = counted(len(rows), "other operator" if name in failing else "operator")
        folded.append(Row(f"{name} ({extent})", _added(rows, len(run.backends)), name, rows))
    return Counts([*first, *sorted(folded, key=lambda row: -row.failures)], total)


def _added(rows: Sequence[Row], backends: int) -> list[Cell]:
    return [_cell(sum((Counter(dict(row.cells[i])) for row in rows), Counter())) for i in range(backends)]


def _cell(counts: Mapping[Status, int]) -> Cell:
    return [(status, counts[status]) for status in STATUSES if counts.get(status)]


def _failures(cell: Cell) -> int:
    return sum(count for status, count in cell if status in FAILURES)
