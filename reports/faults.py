"""A Markdown page of the known faults of some backends, the worst first."""

import shlex
from collections import defaultdict
from collections.abc import Sequence

from opconform.reports.markup import fenced, paragraphs, table, text, url
from opconform.run.faults import Fault, Harm, Sighting
from opconform.text import counted

_INTRODUCTION = """# Faults of runtimes

These are the {count:,} [known deviations](../guides/deviations.md) of {runtimes}.
The cases of each were run from the smallest up. It is filed by the worst that they showed, with the smallest case that
showed that. Within a section, those whose conditions hold in more cases come first. Whether upstream knows of one is
not checked, unless it has a link.

`opconform faults` prints this page. Each `export` writes a script that fails, and that
[needs no opconform](../guides/reproducers.md).
"""
_TITLES = {
    Harm.WRONG: "Wrong results, with no warning",
    Harm.NO_RESULT: "Crashes, hangs, errors and misuse of memory",
    Harm.WRONG_AT_EXTREMES: "Wrong results beside NaN, infinities or huge floats",
    Harm.INEXACT: "Results that are one step or under 1% off",
}
_NOT_MET = """## Not met here

These need another processor or version, or a case that was not among those that ran.
"""


def render(faults: Sequence[Fault]) -> str:
    shared = defaultdict(list)  # runtimes that have the same kernels include the same file of deviations
    for fault in faults:
        shared[fault.deviation].append(fault)
    groups = sorted(shared.values(), key=lambda group: (-group[0].cases, group[0].deviation.name))
    runtimes = counted(len({fault.backend.name for fault in faults}), "backend")
    parts = [_INTRODUCTION.format(count=len(groups), runtimes=runtimes)]
    for harm, title in _TITLES.items():
        entries = [_entry(group, seen) for group in groups if (seen := _worst(group)) and seen.harm is harm]
        parts += [f"## {title}\n", *entries] if entries else []
    if rows := [_row(group) for group in groups if not _worst(group)]:
        parts += [_NOT_MET, table(["backends", "deviation", "versions", "reason"], rows)]
    return paragraphs(*parts)


def _worst(group: Sequence[Fault]) -> Sighting | None:
    seen = (fault.sighting for fault in group if fault.sighting)
    return min(seen, key=lambda each: (each.harm, not each.has_script, each.elements), default=None)


def _entry(group: Sequence[Fault], seen: Sighting) -> str:
    deviation, result, met = group[0].deviation, seen.result, [fault.backend for fault in group if fault.sighting]
    versions = ", ".join(f"{backend.name} {backend.version}".strip() for backend in met)
    link = f" [Upstream]({url(deviation.link)})" if deviation.link else ""
    selection = shlex.join([result.case, *next(fault.arguments for fault in group if fault.sighting is seen)])
    command = f"opconform export {selection} -o bug && python bug/reproduce.py"
    return paragraphs(
        f"### {text(result.backend)}: {text(deviation.name)}\n",
        f"{text(deviation.reason)}{link}\n",
        f"- Seen in: {text(versions)}\n- Case: {text(result.parameters)}\n- Result: {text(_outcome(seen))}\n",
        fenced(command if seen.has_script else f"opconform show {selection}", "sh"),
    )


def _outcome(seen: Sighting) -> str:
    """Leave out the tolerance, and what a runtime printed, which may name this machine's paths."""
    return ", ".join(seen.result.symptoms) or seen.result.message.partition(" (tolerance")[0].partition("\n")[0]


def _row(group: Sequence[Fault]) -> list[str]:
    deviation, backends = group[0].deviation, ", ".join(fault.backend.name for fault in group)
    return list(map(text, [backends, deviation.name, deviation.versions, deviation.reason]))
