"""The backends of a run, each with the terms on which it is judged."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.profiles import Pick, pinned, variants_of
from opconform.core.case import Case, Tolerance
from opconform.core.result import BackendRecord
from opconform.errors import UserError
from opconform.execute.config import load_config, refuse_unread_backends
from opconform.execute.discovery import Source, find_backends
from opconform.execute.executors import Executors, Workers
from opconform.execute.serve import Loaded
from opconform.judge.deviations import Deviation
from opconform.judge.deviations.reading import read_deviations
from opconform.judge.tolerance import governing
from opconform.run.origin import backend_origin
from opconform.run.plan import Plan

_SECONDS_OF_SILENCE = 3.0  # before a backend that is still loading is named


@dataclass(frozen=True)
class Subject:
    source: Source
    timeout: float
    profile: str = "golden"
    tolerances: tuple[Tolerance, ...] = ()  # the first wins, and all over the case's
    deviations: tuple[Deviation, ...] = ()

    @property
    def variant(self) -> str:
        """The profile's first. Once a run has settled on one, it is the only one."""
        return next(iter(variants_of(self.profile)))

    @property
    def pick(self) -> Pick:
        return variants_of(self.profile)[self.variant]

    def arithmetic(self, case: Case) -> Arithmetic:
        return self.pick(case, ops.operator(case.op).arithmetic(case))

    def tolerance(self, case: Case) -> Tolerance | None:
        return governing(case.output, (*self.tolerances, *case.tolerances))


def find_subjects(plan: Plan) -> list[Subject]:
    """With none of the terms that only a loaded backend can tell."""
    variants_of(plan.profile or "golden")
    config = load_config(plan.config)
    if not (plan.backends or plan.config or config.backends):
        refuse_unread_backends(plan.spec_paths())
    sources = find_backends(plan.backends, config, plan.c_options())
    return [Subject(source, plan.timeout, tolerances=config.tolerances) for source in sources]


def start_backends(executors: Executors, plan: Plan) -> tuple[list[Subject], list[BackendRecord]]:
    """Load each backend once, so that one that cannot start stops the run before any case."""
    bare = find_subjects(plan)
    executors.call(launch, bare)
    pairs = [_with_terms(subject, _wait_for(executors, subject), plan) for subject in bare]
    return [subject for subject, _ in pairs], [record for _, record in pairs]


def launch(workers: Workers, subjects: Sequence[Subject]) -> None:
    """Let the backends begin to load, all at once."""
    ops.operators()  # before the forks, so that no worker imports them again
    for subject in subjects:
        workers.of(subject.source, subject.timeout).launch()


def _wait_for(executors: Executors, subject: Subject) -> Loaded:
    """A first build can take minutes, and would look like a hang."""
    source = subject.source
    note = "Building %s; later runs compile only what changed." if source.is_c else "Loading %s."
    timer = threading.Timer(_SECONDS_OF_SILENCE, logging.getLogger(__name__).info, [note, source.name])
    try:
        timer.start()
        return executors.call(_load, subject)
    finally:
        timer.cancel()


def _load(workers: Workers, subject: Subject) -> Loaded:
    return workers.of(subject.source, subject.timeout).load()


def _with_terms(subject: Subject, loaded: Loaded, plan: Plan) -> tuple[Subject, BackendRecord]:
    """The command line wins over the configuration, and that over what the backend says of itself."""
    config = subject.source.config
    profile = (plan.profile or (config and config.profile) or loaded.record.profile).lower()
    try:
        variants_of(profile)
    except UserError as error:
        if config and config.profile:
            raise config.options.error(str(error)) from None
        raise UserError(f"backend {subject.source.name}: {error}") from None
    if not plan.profile and (variant := plan.variants.get(subject.source.name)) in variants_of(profile):
        profile = pinned(profile, variant or "")
    files = list(filter(None, [config.deviations if config else None, loaded.deviations]))
    deviations = tuple(deviation for file in files for deviation in read_deviations(file))
    tolerances = (plan.tolerance, *(config.tolerances if config else ()), *subject.tolerances)
    records = tuple(deviation.record() for deviation in deviations)
    origin = backend_origin(subject.source, loaded, tolerances[1:], files)
    return (
        replace(subject, profile=profile, tolerances=tolerances, deviations=deviations),
        replace(loaded.record, profile=profile, deviations=records, origin=origin),
    )
