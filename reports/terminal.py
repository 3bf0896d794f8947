"""The report on the terminal: the table, the first failures, the verdict."""

import textwrap

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from opconform.reports import summary
from opconform.result import FAILURES, Result, Run
from opconform.text import counted, printable

FAILURES_SHOWN = 5
LOG_LINES_SHOWN = 4
_STYLES = {"pass": "green", "unsupported": "dim", "xfail": "yellow", "xpass": "yellow"} | dict.fromkeys(
    FAILURES, "bold red"
)


def render(run: Run) -> str:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 240  # a log does not wrap
    failures = summary.varied_failures(run)
    lines = [line for result in failures[:FAILURES_SHOWN] for line in _failure(run, result, console.width)]
    if len(failures) > FAILURES_SHOWN:
        lines += [Text(f"And {counted(len(failures) - FAILURES_SHOWN, 'more failure')}."), Text()]
    lines += [Text(printable(problem), "bold red") for problem in run.problems]
    lines.append(
        Text.assemble((summary.verdict(run), "bold green" if run.conforms else "bold red"), f": {summary.totals(run)}")
    )
    with console.capture() as capture:
        console.print(_table(run))
        console.print()
        for line in lines:
            console.print(line, soft_wrap=True)  # a wrapped command would not paste
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def _table(run: Run) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("operator")
    for backend in run.backends:
        table.add_column(Text(printable(backend.name)), overflow="fold")
    for title, cells in summary.table(run).items():
        texts = [Text(", ").join(Text(f"{n:,} {status}", _STYLES[status]) for status, n in cell) for cell in cells]
        table.add_row(title, *texts, style="bold" if title == "total" else "")
    return table


def _failure(run: Run, result: Result, width: int) -> list[Text]:
    # The terminal's own wrapping would part a number from its sign.
    message = textwrap.wrap(printable(result.message), max(width - 2, 20), break_on_hyphens=False)
    log = printable(result.log).splitlines()[-LOG_LINES_SHOWN:] if result.status in ("crash", "timeout") else []
    return [
        Text.assemble((result.status.upper(), "bold red"), printable(f" {result.case} on {result.backend}")),
        *(Text(f"  {line}") for line in message),
        *(Text(f"  | {line[-200:]}", "dim") for line in log),
        Text(f"  $ {printable(run.rerun_command(result))}", "cyan"),
        Text(),
    ]
