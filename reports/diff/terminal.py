"""A comparison on the terminal: the largest groups of each kind of change, then the verdict."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from opconform.core.comparison import Comparison
from opconform.reports.diff import summary
from opconform.reports.markup import aligned, clipped
from opconform.text import counted, printable

GROUPS_SHOWN = 8
CASES_SHOWN = 5
_STYLES = {"bad": "bold red", "odd": "bold yellow", "good": "bold green", "plain": "bold"}


def render(comparison: Comparison) -> str:
    verdict = summary.verdict(comparison), _STYLES["bad" if comparison.regressed else "good"]
    lines = [
        *(line for section in summary.sections(comparison) for line in _section(comparison, section)),
        *_costs(comparison),
        *(_line(note, "dim") for note in summary.notes(comparison)),
        *(_line(f"In the new run: {problem}", _STYLES["bad"]) for problem in comparison.problems),
        Text.assemble(verdict, f": {summary.totals(comparison)}"),
    ]
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as capture:
        for line in lines:
            console.print(line, soft_wrap=True)  # a wrapped command would not paste
    return capture.get().rstrip()


def _section(comparison: Comparison, section: summary.Section) -> Iterator[Text]:
    yield Text(f"{section.kind.capitalize()} ({section.count:,})", _STYLES[section.tone])
    for group in section.groups[:GROUPS_SHOWN]:
        heading = f"{counted(len(group.changes), 'case')} of {group.ops} on {group.backend}: {group.transition}"
        yield _line(heading, "red" if group.regression else "", indent=2)
        if group.cause:
            yield _line(f"Cause: {group.cause}", "bold", indent=4)
        yield from (_line(f"Before: {cause}", indent=4) for cause in group.earlier_causes[:2])
        first, *others = group.changes
        yield _line(first.latest.case, indent=4)
        yield from (_line(f"{label}: {message}", "dim", indent=6) for label, message in summary.messages(first))
        if group.regression:
            yield Text(f"      $ {printable(comparison.new.rerun_command(group.example))}", "cyan")
        yield from (_line(change.latest.case, indent=4) for change in others[: CASES_SHOWN - 1])
        if rest := group.changes[CASES_SHOWN:]:
            yield Text(f"    and {len(rest):,} more; --html lists them", "dim")
    if groups := section.groups[GROUPS_SHOWN:]:
        yield Text(f"  and {counted(len(groups), 'more group')}; --html lists them", "dim")
    yield Text()


def _costs(comparison: Comparison) -> Iterator[Text]:
    if table := summary.cost_table(comparison):
        styles = ["bold", *("red" if each.is_past_limit else "" for each in comparison.costs)]
        yield from map(Text, aligned([list(map(printable, row)) for row in table], words=3), styles)
    if note := summary.cost_note(comparison):
        yield from (Text(note, "dim"), Text())


def _line(words: str, style: str = "", indent: int = 0) -> Text:
    return Text(" " * indent + printable(clipped(" ".join(words.split()), 400)), style)
