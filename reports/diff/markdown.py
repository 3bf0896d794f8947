"""A comparison for a job page or a pull-request comment, under 60,000 bytes."""

from opconform.core.comparison import Comparison
from opconform.reports import markup
from opconform.reports.diff import summary
from opconform.reports.markup import brief, bullets, fenced_within, fitting, left_out, paragraphs
from opconform.text import counted

CASES_SHOWN = 10
_LIST_BYTES = 3_000  # for each of the problems, the notes and the costs
_SECTIONS_BYTES = 46_000  # shared evenly
_COMMAND_BYTES = 1_000


def render(comparison: Comparison) -> str:
    sections = summary.sections(comparison)
    return paragraphs(
        f"## {'❌' if comparison.regressed else '✅'} opconform diff: {summary.verdict(comparison)}\n",
        f"{summary.totals(comparison)}\n",
        bullets([f"In the new run: {problem}" for problem in comparison.problems], _LIST_BYTES, "problem"),
        bullets(list(summary.notes(comparison)), _LIST_BYTES, "note"),
        *(_section(comparison, section, _SECTIONS_BYTES // len(sections)) for section in sections),
        _costs(comparison),
    )


def _costs(comparison: Comparison) -> str:
    if not (table := summary.cost_table(comparison)):
        return summary.cost_note(comparison) and f"{summary.cost_note(comparison)}\n"
    head, *rows = ([brief(cell, 80) for cell in row] for row in table)
    lines = markup.table(head, rows).splitlines(keepends=True)
    kept = fitting(lines, _LIST_BYTES)
    note = f"{summary.cost_note(comparison)}\n"
    return paragraphs("### Costs\n", "".join(kept), left_out(len(lines) - len(kept), "row"), note)


def _section(comparison: Comparison, section: summary.Section, room: int) -> str:
    kept = fitting((_group(comparison, group) for group in section.groups), room)
    rest = sum(len(group.changes) for group in section.groups[len(kept) :])
    return paragraphs(f"### {section.kind.capitalize()} ({section.count:,})\n", *kept, left_out(rest, "result"))


def _group(comparison: Comparison, group: summary.Group) -> str:
    extent = f"{counted(len(group.changes), 'case')} of {brief(group.ops, 200)} on {brief(group.backend, 80)}"
    cause = f" Cause: {brief(group.cause)}" if group.cause else ""
    first, *others = group.changes[:CASES_SHOWN]
    items = [
        f"- {brief(first.latest.case, 200)}\n",
        *(f"  - {label}: {brief(message, 200)}\n" for label, message in summary.messages(first)),
        *(f"- {brief(change.latest.case, 200)}\n" for change in others),
    ]
    command = comparison.new.rerun_command(group.example) if group.regression else ""
    return paragraphs(
        f"{'❌ ' if group.regression else ''}**{group.transition}**: {extent}.{cause}\n",
        "".join(items),
        left_out(len(group.changes[CASES_SHOWN:]), "case"),
        command and fenced_within(_COMMAND_BYTES, command, "sh", "command"),
    )
