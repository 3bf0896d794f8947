"""The backends of a run, each with the terms on which it is judged."""

import logging
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from opconform import ops
from opconform.arithmetic.profiles import parts_of, pinned, variants_of
from opconform.core.case import Tolerance
from opconform.core.dtypes import DTYPES
from opconform.core.result import BackendRecord, Reply
from opconform.errors import UserError, suggestion
from opconform.execute.config import BackendConfig, load_config, refuse_unread_backends
from opconform.execute.discovery import Source, find_backends
from opconform.execute.executors import Executors, Workers
from opconform.execute.serve import Loaded
from opconform.execute.worker import Worker
from opconform.judge.deviations import Deviation
from opconform.judge.deviations.reading import deviation_files
from opconform.judge.expected import Expectations
from opconform.judge.standard import Standard, standards
from opconform.run.origin import backend_origin
from opconform.run.plan import Plan

_SECONDS_OF_SILENCE = 3.0  # before a backend that is still loading is named


@dataclass(frozen=True)
class BackendUnderTest:
    source: Source
    timeout: float
    profile: str = "golden"
    tolerances: tuple[Tolerance, ...] = ()  # see `tolerance_overrides`
    deviations: tuple[Deviation, ...] = ()
    declined: Mapping[str, Reply] = field(default_factory=dict, compare=False)  # the operators that it declines whole
    counter: Source | None = None  # the instruments that measure it, with --count and --coverage
    profiler: Source | None = None

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def variant(self) -> str:
        """The profile's first. Once a run has settled on one, it is the only one."""
        return next(iter(variants_of(self.profile)))

    def pinned_to(self, variant: str) -> "BackendUnderTest":
        return replace(self, profile=pinned(self.profile, variant))

    def standards(self, expectations: Expectations) -> tuple[Standard, ...]:
        return standards(expectations, variants_of(self.profile)[self.variant], self.tolerances)

    def worker(self, workers: Workers) -> Worker:
        return workers.of(self.source, self.timeout)


def tolerance_overrides(plan: Plan, backend: BackendConfig | None = None) -> tuple[Tolerance, ...]:
    """List what wins over a case's own tolerance: the command line's, then the backend's, then the configuration's."""
    return (plan.tolerance, *(backend.all_tolerances() if backend else ()), *load_config(plan.config).tolerances)


def check_profile(profile: str) -> None:
    variants_of(profile)
    for name in (name for scope, _ in parts_of(profile.lower()) for name in scope.operators):
        if name not in ops.operators():
            raise UserError(f"there is no operator or type '{name}'; {suggestion(name, [*ops.operators(), *DTYPES])}")


def backends_of(plan: Plan) -> list[BackendUnderTest]:
    """Find the plan's backends. They lack the terms that only a loaded backend can tell."""
    check_profile(plan.profile or "golden")
    config = load_config(plan.config)
    if not (plan.backends or plan.config or config.backends):
        refuse_unread_backends(plan.spec_paths())
    sources = find_backends(plan.backends, config, plan.c_options())
    return [BackendUnderTest(each, plan.timeout, tolerances=tolerance_overrides(plan, each.config)) for each in sources]


def start_backends(
    executors: Executors, plan: Plan, found: Sequence[BackendUnderTest] = ()
) -> tuple[list[BackendUnderTest], list[BackendRecord]]:
    """Load each backend once, so that one that cannot start stops the run before any case."""
    found = found or backends_of(plan)
    executors.call(launch, found)
    pairs = [_with_terms(backend, wait_for(executors, backend), plan) for backend in found]
    return [backend for backend, _ in pairs], [record for _, record in pairs]


def launch(workers: Workers, backends: Sequence[BackendUnderTest]) -> None:
    """Let the backends begin to load, all at once."""
    ops.operators()  # before the forks, so that no worker imports them again
    for backend in backends:
        backend.worker(workers).launch()


def with_declined(executors: Executors, backend: BackendUnderTest, operators: Sequence[str]) -> BackendUnderTest:
    return replace(backend, declined=executors.call(_declined, (backend, operators)))


def _declined(workers: Workers, task: tuple[BackendUnderTest, Sequence[str]]) -> Mapping[str, Reply]:
    backend, operators = task
    return backend.worker(workers).declined(operators)


def wait_for(executors: Executors, backend: BackendUnderTest) -> Loaded:
    """Wait until it has loaded, and say so meanwhile: a first build can take minutes, and would look like a hang."""
    note = "Building %s; later runs compile only what changed." if backend.source.is_compiled else "Loading %s."
    timer = threading.Timer(_SECONDS_OF_SILENCE, logging.getLogger(__name__).info, [note, backend.name])
    try:
        timer.start()
        return executors.call(_load, backend)
    finally:
        timer.cancel()


def _load(workers: Workers, backend: BackendUnderTest) -> Loaded:
    return backend.worker(workers).load()


def _with_terms(backend: BackendUnderTest, loaded: Loaded, plan: Plan) -> tuple[BackendUnderTest, BackendRecord]:
    """Add the profile and the deviations. The command line wins over the configuration, and that over the backend."""
    config = backend.source.config
    own = loaded.record.profile
    try:
        profile = (plan.profile or (config.whole_profile(own) if config else own)).lower()
        check_profile(profile)
    except UserError as error:
        if config and (config.profile or config.overrides):
            raise config.options.error(str(error)) from None
        raise UserError(f"backend {backend.name}: {error}") from None
    if not plan.profile and (variant := plan.variants.get(backend.name)) in variants_of(profile):
        profile = pinned(profile, variant or "")
    paths = filter(None, [config.deviations if config else None, loaded.deviations])
    files = [file for path in paths for file in deviation_files(path)]
    deviations = tuple(deviation for file in files for deviation in file.deviations)
    records = tuple(deviation.record() for deviation in deviations)
    origin = backend_origin(backend.source, loaded, backend.tolerances[1:], files)
    return (
        replace(backend, profile=profile, deviations=deviations),
        replace(loaded.record, profile=profile, deviations=records, origin=origin),
    )
