"""A run's baseline and strictness, applied to its results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opconform.core.result import BackendRecord, Result
from opconform.errors import UserError
from opconform.files import check_writable
from opconform.judge.baseline import ANY, Baseline
from opconform.judge.baseline.file import read_baseline, read_baseline_or_empty, update_baseline
from opconform.run.batch import Judged
from opconform.run.plan import Plan
from opconform.run.results import BackendResults
from opconform.text import counted


@dataclass(frozen=True)
class Gate:
    baseline: Baseline | None = None
    strict: bool = False
    builds: Mapping[str, str] = field(default_factory=dict)  # what the baseline calls each backend of the run

    def for_backends(self, records: Sequence[BackendRecord]) -> "Gate":
        if self.baseline is None:
            return self
        return replace(self, builds={record.name: self.baseline.name_for(record) for record in records})

    def apply(self, result: Result) -> Result:
        if self.baseline:
            result = self.baseline.apply(result, self.builds[result.backend])
        return replace(result, fatal=True) if self.strict and result.status == "xpass" else result

    def stops(self, judged: Judged) -> bool:
        """Say whether it fails whichever variant of the profile is right."""
        return all(self.apply(result).fails_gate for result in judged.results)

    def warnings(self, results: Sequence[Result]) -> Iterator[str]:
        """Say where the baseline guards less than it seems to."""
        if self.baseline is None:
            return
        recorded, builds = self.baseline.builds(), self.builds.values()
        for build in (build for build in builds if build not in recorded):
            others = f", only for {', '.join(sorted(recorded))}" if recorded else ""
            yield (
                f"the baseline has no entry for {build}{others}, so a case that loses its support there goes "
                "unnoticed; record it with --update-baseline"
            )
        if unknown := self._specs_without_entries(self.baseline, results):
            yield (
                f"the baseline has no entry for spec {unknown[0]}, so it cannot tell whether its unsupported cases "
                "ran before; record it with --update-baseline"
            )
        if vague := [key for key, entry in self.baseline.failures.items() if entry.is_open and key[1] in builds]:
            outdated = any(ANY in self.baseline.failures[key].symptoms for key in vague)
            yield (
                f"the baseline excuses any output or any symptom in {counted(len(vague), 'case')}, such as "
                f"{' on '.join(vague[0])}{'; --update-baseline records what fails' if outdated else ''}"
            )

    def _specs_without_entries(self, baseline: Baseline, results: Sequence[Result]) -> list[str]:
        """Find those, as after a renaming, of which a recorded build runs some cases and declines others."""
        known = {(case.partition("/")[0], build) for case, build in (*baseline.failures, *baseline.ran)}
        declined: dict[tuple[str, str], set[bool]] = defaultdict(set)
        for result in results:
            declined[result.case.partition("/")[0], self.builds[result.backend]].add(result.status == "unsupported")
        recorded = baseline.builds()
        return [
            key[0] for key, kinds in declined.items() if len(kinds) == 2 and key not in known and key[1] in recorded
        ]


def open_gate(plan: Plan) -> Gate:
    """Read the baseline, so that a bad one costs no run. While it is being recorded, failures stay failures."""
    if not plan.update_baseline:
        return Gate(read_baseline(plan.baseline) if plan.baseline else None, plan.strict)
    if plan.baseline is None:
        raise UserError("--update-baseline needs a file; name it with --baseline, or as `baseline` in opconform.yaml")
    if plan.fail_fast:
        raise UserError("--fail-fast would leave the baseline half recorded; drop it or --update-baseline")
    read_baseline_or_empty(plan.baseline)
    check_writable(plan.baseline)
    return Gate()


def known_before(plan: Plan, gate: Gate, records: Sequence[BackendRecord]) -> Gate:
    """Give the gate that chooses among variants. An update of a few cases keeps to the variant of the other entries."""
    if plan.update_baseline and plan.baseline and _is_filtered(plan):
        return Gate(read_baseline_or_empty(plan.baseline)).for_backends(records)
    return gate


def _is_filtered(plan: Plan) -> bool:
    return bool(plan.select or plan.sample or plan.shard or plan.only is not None)


def record_baseline(plan: Plan, records: Sequence[BackendRecord], by_backend: Sequence[BackendResults]) -> Gate:
    """Write the results into the baseline, and return the gate that it now makes."""
    assert plan.baseline is not None

    def with_results(baseline: Baseline) -> Baseline:
        baseline = baseline.migrated(records)
        for record, results in zip(records, (each.results for each in by_backend), strict=True):
            if any(result.status != "unsupported" for result in results):  # else the run fails, and vouches for nothing
                baseline = baseline.updated(record, results, whole=not _is_filtered(plan))
        return baseline

    return Gate(update_baseline(plan.baseline, with_results), plan.strict).for_backends(records)
