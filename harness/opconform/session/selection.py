"""Which cases a plan runs."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.errors import UserError
from opconform.judge.goldens import Golden, golden_path, read_goldens
from opconform.session.plan import Plan, select_specs
from opconform.session.results_file import read_run
from opconform.spec.draft import Draft
from opconform.spec.suite import BUILT_IN, Spec
from opconform.text import counted


@dataclass(frozen=True)
class Selection:
    specs: Sequence[Spec] = ()  # with only the selected cases
    digest: str = ""  # of the cases before sharding, to tell shards of different suites apart

    @property
    def drafts(self) -> list[Draft]:
        return [draft for spec in self.specs for draft in spec.drafts]


def select(plan: Plan) -> Selection:
    specs = select_specs(plan.spec_paths(), plan.select)
    if plan.only is not None and not (specs := _keep(specs, plan.only)):
        raise UserError("none of the cases that failed last time is among these; run without --last-failed")
    ids = [draft.id for spec in specs for draft in spec.drafts]
    if plan.shard is None:
        return Selection(specs)
    index, count = plan.shard
    if index > len(ids):
        raise UserError(
            f"shard {index}/{count} is empty, as the selection has {counted(len(ids), 'case')}; use fewer shards"
        )
    # Dealt out in turn, so that each shard gets its share of every spec, cheap or costly.
    return Selection(_keep(specs, frozenset(ids[index - 1 :: count])), _digest(specs, ids))


def stored_goldens(specs: Sequence[Spec]) -> dict[str, Golden]:
    return {id: golden for spec in specs for id, golden in read_goldens(golden_path(spec.path)).goldens.items()}


def last_failed(plan: Plan, results: Path) -> Plan:
    """The plan for only the cases that failed in these results; by default from their specs, on their backends."""
    if not results.exists():
        raise UserError(f"{results}: there are no results yet; run once without --last-failed")
    run = read_run(results)
    if not (failed := [result for result in run.results if result.fails_gate]):
        raise UserError(f"{results}: no case failed last time; run without --last-failed")
    names, specs = {result.backend for result in failed}, {result.case.partition("/")[0] for result in failed}
    return replace(
        plan,
        only=frozenset(result.case for result in failed),
        specs=plan.specs or [Path(spec.path or BUILT_IN) for spec in run.specs if spec.name in specs],
        backends=plan.backends or [backend.argument for backend in run.backends if backend.name in names],
    )


def _keep(specs: Sequence[Spec], ids: frozenset[str]) -> list[Spec]:
    kept = (replace(spec, drafts=tuple(draft for draft in spec.drafts if draft.id in ids)) for spec in specs)
    return [spec for spec in kept if spec.drafts]


def _digest(specs: Sequence[Spec], ids: Sequence[str]) -> str:
    """An explicit case's id says nothing of its content, so the files count too, line endings aside."""
    digest = hashlib.sha256("\n".join(ids).encode(errors="backslashreplace"))
    for spec in specs:
        digest.update(spec.path.read_bytes().replace(b"\r", b""))
        for tensor in (
            x for draft in spec.drafts for x in (*draft.case.inputs, draft.case.output) if x.data is not None
        ):
            digest.update(tensor.values.tobytes())
    return digest.hexdigest()[:12]
