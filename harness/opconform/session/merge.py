"""Joining the results of shards."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, zip_longest
from pathlib import Path

from opconform.errors import UserError
from opconform.judge.gate import with_problems
from opconform.result import BackendRecord, Finding, Run, SpecRecord
from opconform.session.exhibits import within_budget
from opconform.session.results_file import read_run


def merge(paths: Sequence[Path]) -> Run:
    """The run that one machine would have made, times and causes aside."""
    runs = _all_shards([(path, read_run(path)) for path in paths])
    by_case = ([list(group) for _, group in groupby(run.results, key=lambda result: result.case)] for run in runs)
    results = tuple(chain.from_iterable(filter(None, chain.from_iterable(zip_longest(*by_case)))))
    exhibits = filter(None, chain.from_iterable(zip_longest(*(run.exhibits for run in runs))))
    merged = replace(
        runs[0],
        shard=None,
        seconds=round(sum(run.seconds for run in runs), 2),
        complete=all(run.complete for run in runs),
        specs=_specs(runs),
        backends=tuple(map(_backend, zip(*(run.backends for run in runs), strict=True))),
        results=results,
        findings=_findings(runs),
        exhibits=within_budget(exhibits),
    )
    return with_problems(merged)


def _all_shards(files: Sequence[tuple[Path, Run]]) -> list[Run]:
    first_path, first = files[0]
    seen: dict[int, tuple[Path, Run]] = {}
    for path, run in files:
        if run.shard is None or first.shard is None:
            raise UserError(f"{path}: these results are not of a shard; run with --shard I/N")
        if not run.backends:
            raise UserError(f"{path}: this shard was interrupted before it began; run it again")
        for what, value in _identity(run).items():
            if value != _identity(first)[what]:
                raise UserError(f"{path} and {first_path} are shards of different runs: their {what} differ")
        if (index := run.shard[0]) in seen:
            raise UserError(f"{path}: shard {index}/{run.shard[1]} is repeated, from {seen[index][0]}; give each once")
        seen[index] = path, run
    count = first.shard[1] if first.shard else 0
    if len(seen) < count:
        missing = next(index for index in range(1, count + 1) if index not in seen)
        raise UserError(f"shard {missing}/{count} is missing: there are only {len(seen)} of the {count}; give them all")
    return [seen[index][1] for index in sorted(seen)]


def _identity(run: Run) -> Mapping[str, object]:
    return {
        "numbers of shards": run.shard and run.shard[1],
        "versions of opconform": run.opconform,
        "suites": run.suite,
        "backends": [(backend.name, backend.version, backend.profile) for backend in run.backends],
        "tolerances or other flags": run.flags,
    }


def _specs(runs: Sequence[Run]) -> tuple[SpecRecord, ...]:
    cases: Counter[str] = Counter()
    for spec in (spec for run in runs for spec in run.specs):
        cases[spec.name] += spec.cases
    specs = {spec.name: spec for run in runs for spec in run.specs}
    return tuple(replace(specs[name], cases=cases[name]) for name in sorted(specs))


def _backend(records: Sequence[BackendRecord]) -> BackendRecord:
    """One variant of the profile must fit every shard."""
    common = tuple(variant for variant in records[0].variants if all(variant in record.variants for record in records))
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
