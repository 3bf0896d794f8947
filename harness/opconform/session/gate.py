"""A run's baseline and strictness, applied to its results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from opconform.errors import UserError
from opconform.files import check_writable
from opconform.judge.baseline import Baseline, read_baseline, write_baseline
from opconform.result import Result
from opconform.session.attempts import Column
from opconform.session.batch import Judged
from opconform.session.plan import Plan


@dataclass(frozen=True)
class Gate:
    baseline: Baseline = field(default_factory=Baseline)
    strict: bool = False

    def apply(self, result: Result) -> Result:
        result = self.baseline.apply(result)
        return replace(result, fatal=True) if self.strict and result.status == "xpass" else result

    def stops(self, judged: Judged) -> bool:
        """Whether it fails whichever variant of the profile is right."""
        return all(self.apply(result).fails_gate for result in judged.results)


def open_gate(plan: Plan) -> Gate:
    """While a baseline is recorded, failures stay failures. It is still read now, so that a bad one costs no run."""
    if not plan.update_baseline:
        return Gate(read_baseline(plan.baseline) if plan.baseline else Baseline(), plan.strict)
    if plan.baseline is None:
        raise UserError("--update-baseline needs a file; name it with --baseline, or as `baseline` in opconform.yaml")
    if plan.fail_fast:
        raise UserError("--fail-fast would leave the baseline half recorded; drop it or --update-baseline")
    _current(plan)
    check_writable(plan.baseline)
    return Gate()


def record_baseline(plan: Plan, columns: Sequence[Column]) -> Gate:
    """Write the results into the baseline, and return the gate that it now makes."""
    assert plan.baseline is not None
    results = [attempt.result for column in columns for attempt in column.attempts]
    filtered = plan.select or plan.shard or plan.only is not None
    whole = set() if filtered else {(result.case.partition("/")[0], result.backend) for result in results}
    write_baseline(plan.baseline, baseline := _current(plan).updated(results, whole))
    return Gate(baseline, plan.strict)


def _current(plan: Plan) -> Baseline:
    exists = plan.baseline and plan.baseline.exists() and (plan.baseline.is_dir() or plan.baseline.stat().st_size)
    return read_baseline(plan.baseline) if plan.baseline and exists else Baseline()
