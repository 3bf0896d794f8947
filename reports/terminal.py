"""The report on the terminal: the table, the largest causes, the verdict."""

import textwrap
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from opconform.core.result import FAILURES, STATUSES, Finding, Result, Run
from opconform.execute.toolchain import short_name
from opconform.reports import costs, model, summary
from opconform.reports.code_coverage import summary as code_coverage
from opconform.reports.markup import aligned
from opconform.reports.table import Counts, counts_of
from opconform.text import counted, printable

FINDINGS_SHOWN = 5
XPASSES_SHOWN = 5
DEPARTURES_SHOWN = 5
LOG_LINES_SHOWN = 4
NAMES_SHOWN = 40
_WIDEST_TABLE = 160
_STYLES = {"pass": "green", "unsupported": "dim", "xfail": "yellow", "xpass": "yellow"} | dict.fromkeys(
    FAILURES, "bold red"
)
_NEXT_STEPS = (
    "For a bug report: opconform shrink CASE -b BACKEND -o smallest.yaml",
    "To reproduce it without opconform: opconform export CASE -o DIR",
)


def render(run: Run) -> str:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 240  # a log does not wrap
    lines = [
        *_chains(run, console.width),
        *_costs(run),
        *_code_coverage(run, console.width),
        *_findings(run, console.width),
        *_departures("CHANGED", summary.changed(run), console.width),
        *_departures("LOST", summary.lost(run), console.width),
        *_xfails(run, console.width),
        *_xpasses(run, console.width),
        *(line for text in run.warnings for line in _wrapped(f"Warning: {text}", console.width, "yellow", indent="")),
        *(Text(printable(problem), "bold red") for problem in run.problems),
        Text.assemble((summary.verdict(run), "bold green" if run.conforms else "bold red"), f": {summary.totals(run)}"),
    ]
    with console.capture() as capture:
        if run.model:
            console.print(Text("\n").join(_layers(run)), soft_wrap=True)
        else:
            console.print(_fitting_table(run, console))
        console.print()
        for line in lines:
            console.print(line, soft_wrap=True)  # a wrapped command would not paste
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def _fitting_table(run: Run, console: Console) -> Table:
    """A column for each backend while that fits, with a cell's counts on one line or else on several."""
    counts, unlimited = counts_of(run), console.options.update_width(10_000)
    for separator in (", ", "\n"):
        table = _by_operator(run, counts, separator)
        if console.measure(table, options=unlimited).maximum <= min(console.width, _WIDEST_TABLE) or not counts.rows:
            return table
    return _by_backend(run, counts)


def _by_operator(run: Run, counts: Counts, separator: str) -> Table:
    table = Table("operator", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for backend in run.backends:
        table.add_column(Text(printable(backend.name)), overflow="fold")
    for row in counts.with_total:
        texts = [
            Text(separator).join(Text(f"{n:,} {status}", _STYLES[status]) for status, n in cell) for cell in row.cells
        ]
        table.add_row(printable(row.title), *texts, style="bold" if row is counts.total else "")
    return table


def _by_backend(run: Run, found: Counts) -> Table:
    """All kinds of failure share a column, so that the names keep their room."""
    totals = [dict(cell) for cell in found.total.cells]
    columns = {"pass": ("pass",), "failed": FAILURES} | {s: (s,) for s in STATUSES if s not in ("pass", *FAILURES)}
    counts = {title: [sum(total.get(s, 0) for s in members) for total in totals] for title, members in columns.items()}
    counts = {title: column for title, column in counts.items() if any(column)}
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("backend", overflow="fold")
    for title in counts:
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("fails in" if "failed" in counts else "", overflow="fold", max_width=60)
    for i, backend in enumerate(run.backends):
        failing = [row.title for row in found.operators if any(status in FAILURES for status, _ in row.cells[i])]
        named = ", ".join(failing) if len(failing) <= 3 else counted(len(failing), "operator")
        numbers = [Text(f"{n[i]:,}" if n[i] else "", _STYLES[columns[title][0]]) for title, n in counts.items()]
        table.add_row(Text(printable(backend.name)), *numbers, Text(printable(named), "red"))
    return table


def _layers(run: Run) -> Iterator[Text]:
    """A line for each layer. A reason follows the verdicts or takes their place, which a rich table cannot do."""
    lines = [[Text("layer"), *(Text(printable(backend.name)) for backend in run.backends), Text()]]
    subgraph = 0
    for layer, cells in model.rows(run):
        if layer.subgraph != subgraph:
            lines.append([Text(f"subgraph {(subgraph := layer.subgraph)}", "bold")])
        reason = Text(printable(model.why_not(layer)), "dim" if layer.folded else "yellow")
        title = Text(f"{layer.position:>3} {' '.join(printable(layer.operator).split())}")
        verdicts = [_layer_cell(cell) for cell in cells] if any(cell.status for cell in cells) else []
        lines.append([title, *verdicts, Text() if layer.spec else reason])
    columns = range(len(run.backends) + 1)
    widths = [max(len(line[i]) for line in lines if i < len(line) - 1) for i in columns]
    for *texts, last in lines:
        yield Text.assemble(
            *(cell + " " * (width + 3 - len(cell)) for cell, width in zip(texts, widths, strict=False)), last
        )


def _layer_cell(cell: model.Cell) -> Text:
    verdict = Text(cell.label, _STYLES.get(cell.status, "yellow"))
    drift = f", drift {model.amount(cell.link.drift)}" if cell.link and cell.link.drift.differing else ""
    cost = f", {counted(cell.cost.instructions, 'instruction')}" if cell.cost else ""
    return Text.assemble(verdict, (drift, "dim"), cost)


def _chains(run: Run, width: int) -> Iterator[Text]:
    if run.model is None:
        return
    yield from _wrapped(model.headline(run.model), width, indent="")
    for note in run.model.notes:
        yield from _wrapped(note, width)
    for chain in run.model.chains:
        yield Text(printable(chain.backend), "bold")
        for sentence in model.outcome(run, chain):
            yield from _wrapped(sentence, width)
    yield Text()


def _costs(run: Run) -> Iterator[Text]:
    if not (found := costs.by_operator(run)):
        return
    if not run.model:
        rows = [(printable(each.backend), printable(each.op), *(f"{n:,}" for n in each[2:])) for each in found]
        head = ("backend", "operator", "cases", "instructions", "scratch bytes", "stack bytes")
        yield from map(Text, aligned([head, *rows], words=2))
    yield from (Text(costs.NOT_CYCLES, "dim"), Text())


def _code_coverage(run: Run, width: int) -> Iterator[Text]:
    for coverage in run.code_coverage:
        yield Text(printable(f"Coverage of {code_coverage.title(run, coverage)}"), "bold")
        for sentence in code_coverage.sentences(coverage):
            yield from _wrapped(sentence, width)
        never = list(dict.fromkeys(short_name(each.name) for _, each in code_coverage.never_entered(coverage)))
        for label, names in (
            ("Never entered", never),
            ("No code on this target", code_coverage.without_code(coverage)),
        ):
            more = f", and {len(names) - NAMES_SHOWN:,} more on the page" if names[NAMES_SHOWN:] else ""
            yield from _wrapped(f"{label}: {', '.join(names[:NAMES_SHOWN])}{more}", width, "yellow") if names else ()
        yield Text()


def _findings(run: Run, width: int) -> Iterator[Text]:
    findings = summary.examples(run)
    for finding, example in findings[:FINDINGS_SHOWN]:
        yield from _finding(run, finding, example, width)
    if rest := findings[FINDINGS_SHOWN:]:
        yield Text(f"{counted(len(rest), 'more group')}; the HTML report has their cases:", "bold")
        yield from (*(_in_one_line(finding, example, width) for finding, example in rest), Text())
    if findings and not (run.model and run.model.dumps):  # these would need the device
        yield from (*(Text(step, "dim") for step in _NEXT_STEPS), Text())


def _in_one_line(finding: Finding, example: Result, width: int) -> Text:
    operators = ", ".join(finding.ops) if len(finding.ops) <= 3 else counted(len(finding.ops), "operator")
    why = (f"in {example.place}: " if example.place else "") + (finding.cause or f"no cause found; {example.message}")
    line = Text.assemble(
        (f"{finding.count:>6,} {finding.status} ", "red"), printable(f"{operators} on {finding.backend}: ")
    )
    line.append(" ".join(printable(why).split()))
    line.truncate(width, overflow="ellipsis")
    return line


def _finding(run: Run, finding: Finding, example: Result, width: int) -> Iterator[Text]:
    heading = f"{counted(finding.count, 'failure')} of {', '.join(finding.ops)} on {finding.backend}"
    yield from _wrapped(heading, width, "bold red", indent="")
    yield from _wrapped(f"Cause: {finding.cause}" if finding.cause else summary.NO_CAUSE, width, "bold")
    if finding.smallest:
        yield from _wrapped(f"Smallest case: {finding.smallest.parameters}", width)
        yield from _wrapped(f"There, {finding.smallest.message}", width)
    yield Text.assemble("  ", (example.status.upper(), "red"), printable(f" {example.case} on {example.backend}"))
    yield from _wrapped(example.message, width)
    if example.place:
        yield from _wrapped(f"In {example.place}", width, "bold")
    if len(example.symptoms) > 1:
        yield from _wrapped(f"All its memory faults: {'; '.join(example.symptoms)}", width)
    if example.status in ("crash", "timeout") or example.message.startswith("opc_run returned"):
        yield from (
            Text(f"  | {line[-200:]}", "dim") for line in printable(example.log).splitlines()[-LOG_LINES_SHOWN:]
        )
    yield Text(f"  $ {printable(run.rerun_command(example))}", "cyan")
    if example.place:
        yield Text(f"  $ {printable(run.debug_command(example))}", "cyan")
    yield Text()


def _departures(label: str, results: list[Result], width: int) -> Iterator[Text]:
    """From the baseline."""
    for result in results[:DEPARTURES_SHOWN]:
        how = result.baseline.removeprefix("changed: ")
        yield from _wrapped(f"{label} {result.case} on {result.backend}: {how}", width, "red", indent="")
    if rest := results[DEPARTURES_SHOWN:]:
        yield Text(f"The HTML report has {len(rest):,} more {label.lower()}.", "red")
    if results:
        yield Text()


def _xfails(run: Run, width: int) -> Iterator[Text]:
    """The baseline's most frequent reasons."""
    known = sorted((each for each in summary.excused(run) if each.baseline and each.xfail), key=lambda e: -e.xfail)
    for each in known[:DEPARTURES_SHOWN]:
        sentence = f"XFAIL {counted(each.xfail, 'case')} on {each.backend}, in the baseline: {each.baseline}"
        yield from _wrapped(sentence, width, "dim", indent="")
    if rest := known[DEPARTURES_SHOWN:]:
        yield Text(f"The HTML report has {counted(len(rest), 'more reason')}.", "dim")
    if known:
        yield Text()


def _xpasses(run: Run, width: int) -> Iterator[Text]:
    """A model's owner has no use for them."""
    passing = [each for each in summary.excused(run) if each.xpass and not run.model]
    for each in passing[:XPASSES_SHOWN]:
        excuse = f"known deviation {each.deviation.name}" if each.deviation else f"the baseline ({each.baseline})"
        remark = "it may be too wide" if each.xfail else "it may be out of date"
        remark = remark if each.deviation else "run with --update-baseline to drop what is fixed"
        sentence = f"XPASS {counted(each.xpass, 'case')} on {each.backend} passed in spite of {excuse}; {remark}."
        yield from _wrapped(sentence, width, "yellow", indent="")
    if rest := passing[XPASSES_SHOWN:]:
        yield Text(f"The HTML report has {sum(each.xpass for each in rest):,} more xpass.", "yellow")
    if passing:
        yield Text()


def _wrapped(words: str, width: int, style: str = "", indent: str = "  ") -> Iterator[Text]:
    """The terminal's own wrapping would part a number from its sign."""
    lines = textwrap.wrap(
        printable(words), max(width, 22), initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )
    return (Text(line, style) for line in lines)
