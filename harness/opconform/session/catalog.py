"""What there is to run: cases, backends and operators."""

from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends, installed
from opconform.execute.lanes import Lanes, Workers
from opconform.ops.describe import spell, stated_attributes
from opconform.result import BackendRecord
from opconform.session.plan import Plan
from opconform.session.subjects import Subject
from opconform.spec.draft import Draft


def describe_draft(draft: Draft) -> str:
    """What is known of a case before its values and scales are drawn."""
    case = draft.case
    words = [case.op, case.inputs[0].dtype, *(" ".join(filter(None, [spell(x.shape), x.layout])) for x in case.inputs)]
    words += [f"{name}={spell(value)}" for name, value in stated_attributes(case).items()]
    kinds = {"values": (draft.inputs[0].values, "random"), "multiplier": (draft.multiplier, "fit")}
    return " ".join(words + [f"{name}={kind}" for name, (kind, default) in kinds.items() if kind != default])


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
