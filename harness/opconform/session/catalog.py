"""What there is to run: cases, backends and operators."""

from collections.abc import Sequence
from pathlib import Path

from opconform.case import Case
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends, installed
from opconform.execute.lanes import Lanes, Workers
from opconform.judge.expected import Expectations
from opconform.ops.describe import spell, stated_attributes
from opconform.result import BackendRecord
from opconform.session.plan import Plan, select_specs
from opconform.session.run import stored_goldens
from opconform.session.subjects import Subject
from opconform.spec.draft import Draft
from opconform.spec.fill import fill


def find_case(text: str, paths: Sequence[Path]) -> tuple[Case, Expectations | None]:
    """The case with this id, or the only one whose id contains it, and what it should give."""
    specs = select_specs(paths, text)
    drafts = [draft for spec in specs for draft in spec.drafts]
    exact = [draft for draft in drafts if draft.id == text]
    if not exact and len(drafts) > 1:
        raise UserError(f"{len(drafts):,} ids contain '{text}'; name one, such as {drafts[0].id}")
    case = fill((exact or drafts)[0])
    return case, None if case.reject else Expectations(case, stored_goldens(specs).get(case.id))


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
