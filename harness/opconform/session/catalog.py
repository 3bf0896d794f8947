"""What there is to run: cases and backends."""

from collections.abc import Iterable

from opconform import ops
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends, installed
from opconform.execute.lanes import Lanes, Workers
from opconform.judge.degenerate import can_be_degenerate, is_degenerate
from opconform.ops.describe import spell, stated_attributes
from opconform.result import BackendRecord
from opconform.session.plan import Plan
from opconform.session.subjects import Subject
from opconform.spec.draft import Draft
from opconform.spec.fill import fill


def describe_draft(draft: Draft) -> str:
    """What is known of a case before its values and scales are drawn."""
    case = draft.case
    words = [case.op, case.inputs[0].dtype, *(" ".join(filter(None, [spell(x.shape), x.layout])) for x in case.inputs)]
    words += [f"{name}={spell(value)}" for name, value in stated_attributes(case).items()]
    kinds = {"values": (draft.inputs[0].values, "random"), "multiplier": (draft.multiplier, "fit")}
    return " ".join(words + [f"{name}={kind}" for name, (kind, default) in kinds.items() if kind != default])


def degenerate_ids(drafts: Iterable[Draft]) -> list[str]:
    """Of the cases whose quantized output is constant or nearly all saturated."""
    cases = (fill(draft) for draft in drafts if can_be_degenerate(draft.case))
    return [case.id for case in cases if is_degenerate(case, ops.reference(case))]


def probe_backends() -> dict[str, BackendRecord | str]:
    """Every installed or configured backend's record, or why it cannot start."""
    config = load_config()
    subjects = [Subject(source, Plan.timeout) for source in find_backends([*installed(), *config.backends], config)]
    with Lanes() as lanes:
        answers = dict(lanes.map(_probe, subjects))
    return {subject.source.name: answers[position] for position, subject in enumerate(subjects)}


def _probe(workers: Workers, subject: Subject) -> BackendRecord | str:
    worker = workers.of(subject.source, subject.timeout)
    try:
        return worker.load().record
    except UserError as error:
        return str(error).partition("cannot start: ")[2]
    finally:
        worker.stop()
