"""Joining the results of shards."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, zip_longest
from pathlib import Path

from opconform.core.result import BackendRecord, Finding, Run, SpecRecord
from opconform.core.result.code_coverage import CodeCoverage, added_up
from opconform.errors import UserError
from opconform.execute.origin import without_paths
from opconform.judge.gate import with_problems
from opconform.judge.origins import differences
from opconform.judge.warnings import warnings_of
from opconform.run.last_failed import INHERITED, open_failures, still_pending
from opconform.run.report_files import require_current
from opconform.run.results_file import read_run
from opconform.run.tensor_diffs import within_budget
from opconform.run.variants import fitting_every_part
from opconform.text import counted

_SHOWN = 8  # differences between two shards


def merge(paths: Sequence[Path]) -> Run:
    """Join shards into the run that one machine would have made, times and causes aside."""
    for path in paths:
        require_current(path)
    runs = _all_shards([(path, read_run(path)) for path in paths])
    by_case = ([list(group) for _, group in groupby(run.results, key=lambda result: result.case)] for run in runs)
    results = tuple(chain.from_iterable(filter(None, chain.from_iterable(zip_longest(*by_case)))))
    diffs = filter(None, chain.from_iterable(zip_longest(*(run.exhibits for run in runs))))
    listed = {id: each for run in runs for id, each in run.cases.items()}
    merged = replace(
        runs[0],
        shard=None,
        seconds=round(sum(run.seconds for run in runs), 2),
        complete=all(run.complete for run in runs),
        specs=_specs(runs),
        backends=tuple(map(_backend, zip(*(run.backends for run in runs), strict=True))),
        results=results,
        findings=_findings(runs),
        exhibits=within_budget(diffs),
        cases={id: listed[id] for id in dict.fromkeys(result.case for result in results) if id in listed},
        families=dict(sorted(pair for run in runs for pair in run.families.items())),
        code_coverage=_code_coverage(runs),
        warnings=(*warnings_of(runs[0].backends, results), *dict.fromkeys(chain.from_iterable(map(_warnings, runs)))),
        origin=None if any(run.origin is None for run in runs) else runs[0].origin,
    )
    merged = with_problems(
        replace(merged, pending=still_pending([each for run in runs for each in run.pending], merged))
    )
    inherited = dict.fromkeys(problem for run in runs for problem in run.problems if problem.startswith(INHERITED))
    return replace(merged, problems=(*merged.problems, *open_failures(merged), *inherited))


def _warnings(shard: Run) -> Iterator[str]:
    """Yield a shard's warnings, without those that count its results, which the whole run counts anew."""
    partial = warnings_of(shard.backends, shard.results)
    yield from (warning for warning in shard.warnings if warning not in partial)
    if shard.origin is None:
        yield "the origin of shards in results format 1 is not recorded, so their code and terms may differ"
    elif "--update-baseline" in shard.origin:
        yield "the shards ran with --update-baseline, which excuses every failure"


def _all_shards(files: Sequence[tuple[Path, Run]]) -> list[Run]:
    first_path, first = files[0]
    seen: dict[int, tuple[Path, Run]] = {}
    for path, run in files:
        if run.shard is None or first.shard is None:
            raise UserError(f"{path}: these results are not of a shard; run with --shard I/N")
        if not run.backends:
            raise UserError(f"{path}: this shard was interrupted before it began; run it again")
        # Where the first does not record its origin, the others must still agree.
        for other_path, other in {first_path: first, **dict(seen.values())}.items():
            if found := list(_differences(other, run)):
                more = [f"and {counted(len(found) - _SHOWN, 'other thing')}"] if len(found) > _SHOWN else []
                heading = f"{other_path} and {path} are shards of different runs; run them again on the same terms:"
                raise UserError("\n  ".join([heading, *found[:_SHOWN], *more]))
        if (index := run.shard[0]) in seen:
            raise UserError(f"{path}: shard {index}/{run.shard[1]} is repeated, from {seen[index][0]}; give each once")
        seen[index] = path, run
    count = first.shard[1] if first.shard else 0
    if len(seen) < count:
        missing = next(index for index in range(1, count + 1) if index not in seen)
        raise UserError(f"shard {missing}/{count} is missing: there are only {len(seen)} of the {count}; give them all")
    return [seen[index][1] for index in sorted(seen)]


def _differences(first: Run, second: Run) -> Iterator[str]:
    has_origins = first.origin is not None and second.origin is not None
    one, other = _identity(first, has_origins), _identity(second, has_origins)
    for what in (what for what in one if one[what] != other[what]):
        yield f"their {what} differ: {one[what] or 'none'} against {other[what] or 'none'}"
    yield from (f"they differ in {what}: {old} against {new}" for what, old, new in differences(first, second))


def _identity(run: Run, has_origins: bool) -> Mapping[str, object]:
    flags = list(run.flags)
    if has_origins and "--config" in flags:  # the origins hold what it says, wherever it lies
        del flags[flags.index("--config") : flags.index("--config") + 2]
    builds = [] if has_origins else [backend.details.get("flags", "") for backend in run.backends]
    return {
        "numbers of shards": run.shard and run.shard[1],
        "versions of opconform": run.opconform,
        "suites": run.suite,
        "backends": ", ".join(" ".join(filter(None, [each.name, each.version, each.profile])) for each in run.backends),
        "tolerances or other flags": without_paths(flags),
        "compilers' flags": without_paths(word for build in builds for word in build.split()),
    }


def _code_coverage(runs: Sequence[Run]) -> tuple[CodeCoverage, ...]:
    """Add up the shards' counts, if each has some."""
    return tuple(
        added_up(parts[0].backend, (file for part in parts for file in part.files))
        for parts in zip(*(run.code_coverage for run in runs), strict=False)
    )


def _specs(runs: Sequence[Run]) -> tuple[SpecRecord, ...]:
    cases: Counter[str] = Counter()
    for spec in (spec for run in runs for spec in run.specs):
        cases[spec.name] += spec.cases
    specs = {spec.name: spec for run in runs for spec in run.specs}
    return tuple(replace(specs[name], cases=cases[name]) for name in sorted(specs))


def _backend(records: Sequence[BackendRecord]) -> BackendRecord:
    common = fitting_every_part([record.variants for record in records])
    return replace(records[0], variant=common[0] if common else records[0].variant, variants=common)


def _findings(runs: Sequence[Run]) -> tuple[Finding, ...]:
    groups = defaultdict(list)
    for finding in (finding for run in runs for finding in run.findings):
        groups[finding.backend, finding.status, finding.cause or finding.ops].append(finding)
    joined = (
        replace(
            min(group, key=lambda finding: finding.smallest.elements if finding.smallest else math.inf),
            count=sum(finding.count for finding in group),
            ops=tuple(sorted({op for finding in group for op in finding.ops})),
        )
        for group in groups.values()
    )
    return tuple(sorted(joined, key=lambda finding: -finding.count))
