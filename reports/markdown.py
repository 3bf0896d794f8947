"""A summary for a job page or a pull-request comment.

GitHub takes a comment of up to 65,536 characters. Each part has a share of the room, so that the whole stays under
60,000 bytes and no part crowds out another.
"""

from opconform.core.result import FAILURES, Finding, Result, Run
from opconform.reports import markup, model, summary
from opconform.reports.code_coverage import summary as code_coverage
from opconform.reports.markup import brief, bullets, fenced_within, fitting, left_out, paragraphs
from opconform.reports.table import Cell, counts_of
from opconform.text import counted

_PROBLEMS_BYTES = 3_000
_WARNINGS_BYTES = 2_000
_TABLE_BYTES = 14_000
_CAUSES_BYTES = 26_000
_LIST_BYTES = 3_000  # for each of four lists
_CODE_BYTES = 3_000  # for one command, spec or log
_LOG_LINES = 8


def render(run: Run) -> str:
    flags = f" Judged with {brief(' '.join(run.flags), 200)}." if run.flags else ""
    shard = f" This is shard {run.shard[0]} of {run.shard[1]}." if run.shard else ""
    return paragraphs(
        f"## {'✅' if run.conforms else '❌'} opconform: {summary.verdict(run)}\n",
        f"{summary.totals(run)}{flags}{shard}\n",
        bullets([f"Problem: {problem}" for problem in run.problems], _PROBLEMS_BYTES, "problem"),
        bullets([f"Warning: {warning}" for warning in run.warnings], _WARNINGS_BYTES, "warning"),
        _model(run),
        _table(run),
        _code_coverage(run),
        _causes(run),
        _listed("Changed since the baseline", summary.changed(run)),
        _listed("No longer supported", summary.lost(run)),
        _listed("Passed where a failure was expected", [r for r in run.results if r.status == "xpass"]),
    )


def _model(run: Run) -> str:
    if run.model is None:
        return ""
    chains = [f"{chain.backend}: {' '.join(model.outcome(run, chain))}" for chain in run.model.chains]
    return paragraphs(
        f"{brief(model.headline(run.model))}\n",
        bullets([*run.model.notes, *chains, *model.left_out(run)], _LIST_BYTES, "line"),
    )


def _code_coverage(run: Run) -> str:
    lines = [
        f"Coverage of {code_coverage.title(run, each)}: {' '.join(code_coverage.sentences(each))}"
        for each in run.code_coverage
    ]
    return bullets(lines, _WARNINGS_BYTES, "backend")


def _table(run: Run) -> str:
    """By operator and backend if that fits, and else each backend's total."""
    counts = counts_of(run)
    if not counts.rows:
        return ""
    names = [brief(backend.name, 80) for backend in run.backends]
    rows = ([brief(row.title, 80), *map(_cell, row.cells)] for row in counts.with_total)
    whole = markup.table(["operator", *names], rows)
    if markup.size(whole) <= _TABLE_BYTES:
        return whole
    totals = markup.table(["backend", "results"], zip(names, map(_cell, counts.total.cells), strict=True))
    lines = totals.splitlines(keepends=True)
    kept = fitting(lines, _TABLE_BYTES)
    return paragraphs(
        "".join(kept),
        "*Left out for room: the counts of each operator.*\n",
        left_out(len(lines) - len(kept), "backend"),
    )


def _cell(cell: Cell) -> str:
    return ", ".join(f"**{n:,} {status}**" if status in FAILURES else f"{n:,} {status}" for status, n in cell)


def _causes(run: Run) -> str:
    findings = summary.examples(run)
    kept = fitting((_cause(run, finding, example) for finding, example in findings), _CAUSES_BYTES)
    if explained := sum(finding.count for finding, _ in findings[: len(kept)]):
        return paragraphs(*kept, left_out(sum(result.failed for result in run.results) - explained, "failure"))
    return _listed("Failures", summary.varied_failures(run), run)  # a run that was cut short has no findings


def _cause(run: Run, finding: Finding, example: Result) -> str:
    heading = f"{counted(finding.count, 'failure')} of {brief(', '.join(finding.ops))} on {brief(finding.backend, 80)}"
    log = "\n".join(example.log.splitlines()[-_LOG_LINES:]) if example.status in ("crash", "timeout") else ""
    blocks = [
        f"### {heading}\n",
        f"**Cause:** {brief(finding.cause)}\n" if finding.cause else f"{summary.NO_CAUSE}.\n",
        f"**{example.status}** {brief(example.case, 200)}: {brief(example.message)}\n",
        example.place and f"In {brief(example.place)}\n",
        log and fenced_within(_CODE_BYTES, log, "text", "log"),
        fenced_within(_CODE_BYTES, run.rerun_command(example), "sh", "command"),
    ]
    if smallest := finding.smallest:
        blocks += [
            f"**Smallest case:** {brief(smallest.parameters)}\n",
            "<details><summary>Its spec</summary>\n",
            fenced_within(_CODE_BYTES, smallest.spec, "yaml", "spec"),
            "</details>\n",
        ]
    return paragraphs(*blocks)


def _listed(title: str, results: list[Result], rerun_in: Run | None = None) -> str:
    if not results:
        return ""
    items = [f"{r.status} {r.case} on {r.backend}: {_remark(r)}" for r in results]
    command = fenced_within(_CODE_BYTES, rerun_in.rerun_command(results[0]), "sh", "command") if rerun_in else ""
    return paragraphs(f"### {title} ({len(results):,})\n", bullets(items, _LIST_BYTES, "result"), command)


def _remark(result: Result) -> str:
    deviation = result.deviation and f"known deviation {result.deviation}"
    return "; ".join(filter(None, [result.baseline, deviation, result.message]))
