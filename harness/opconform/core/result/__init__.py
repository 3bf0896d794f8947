"""What a backend answered, the verdict on it, and the results file that holds a run's verdicts."""

import json
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args

from opconform.core.result.code_coverage import CodeCoverage
from opconform.core.result.model import ModelRecord
from opconform.core.result.tensor_diff import TensorDiff
from opconform.core.tensor import Array

FORMAT = 4
# A rerun of one case must leave the reports of the whole run alone.
RERUN_REPORTS = ("--json", "opconform-report/rerun.json", "--html", "opconform-report/rerun.html")
C_SWITCHES = ("--sanitize", "--misalign")  # an error where no backend is one of C kernels

Status = Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "xfail", "xpass"]
STATUSES: tuple[Status, ...] = get_args(Status)
FAILURES: tuple[Status, ...] = ("fail", "error", "crash", "timeout")


class Cost(NamedTuple):
    """What a call of `opc_run` took on an emulated Cortex-M."""

    instructions: int
    scratch_bytes: int
    stack_bytes: int  # at the peak


@dataclass(frozen=True, eq=False)
class Reply:
    """What came of giving one case to a backend."""

    kind: Literal["output", "unsupported", "refused", "error", "malformed", "fault", "crash", "timeout"]
    outputs: tuple[Array, ...] = ()  # of a case or of a whole model
    message: str = ""
    log: str = ""  # the end of what the backend printed meanwhile
    cause: str = ""  # of a `fault`: a misuse of memory, which the backend saw for itself
    misuses: tuple[str, ...] = ()  # of a `fault`: every misuse of memory, with its buffer
    faulty_outputs: tuple[Array, ...] = ()  # what the kernel gave in spite of them
    place: str = ""  # of a crash or a `fault` in C: the function, the file and the line
    cost: Cost | None = None


@dataclass(frozen=True)
class Sample:
    """One element that differs. Values are text, because strict JSON has no NaN."""

    element: str
    expected: str
    actual: str
    allowed: str


@dataclass(frozen=True)
class Result:
    case: str
    op: str
    backend: str
    status: Status
    expected_from: Literal["spec", "golden", "reference"]
    tolerance: str
    arithmetic: str = ""
    message: str = ""
    elements: int | None = None  # in the output, if it had the right shape and dtype
    differing: int | None = None  # elements that the golden arithmetic would not accept
    distance: int | None = None  # of an integer output from the golden, at most, in LSB
    cause: str = ""  # of a failure, where one was found
    deviation: str = ""  # the name of the known deviation that makes it xfail or xpass
    baseline: str = ""  # its reason for an xfail or xpass, or how the result departs from it
    fatal: bool | None = None  # it fails the gate although its status does not
    digest: str = ""  # of a wrong output
    parameters: str = ""  # of a case that failed
    samples: tuple[Sample, ...] = ()
    log: str = ""
    symptoms: tuple[str, ...] = ()  # what failed besides the values, in words that every run repeats, such as SIGSEGV
    tests_little: bool | None = None  # an output of zeros would have passed too
    place: str = ""  # of a crash or a misuse of memory in C: the function, the file and the line
    instructions: int | None = None  # these three are a `Cost`, with --count
    scratch_bytes: int | None = None
    stack_bytes: int | None = None

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

    @property
    def cost(self) -> Cost | None:
        return Cost(self.instructions, self.scratch_bytes or 0, self.stack_bytes or 0) if self.instructions else None

    @property
    def fails_gate(self) -> bool:
        return self.failed or bool(self.fatal)


@dataclass(frozen=True)
class Smallest:
    """A failing case, shrunk."""

    elements: int  # of its inputs
    parameters: str
    message: str
    spec: str


@dataclass(frozen=True)
class Finding:
    """The failures of one backend that have the same status and the same cause or, with none, the same operator."""

    backend: str
    status: Status
    cause: str
    count: int
    ops: tuple[str, ...]
    example: str  # the id of the case that was shrunk, or else of that with the fewest elements
    smallest: Smallest | None = None


@dataclass(frozen=True)
class DeviationRecord:
    name: str
    reason: str
    versions: str
    link: str
    excuses: str = ""  # which wrong outputs, in words
    open_to: tuple[str, ...] = ()  # those of "output", "error" and "crash" of which it excuses any


@dataclass(frozen=True)
class BackendRecord:
    name: str
    argument: str  # what follows -b
    version: str = ""
    profile: str = "golden"
    variant: str = ""  # of the profile
    variants: tuple[str, ...] = ("",)  # all that fit as well
    details: Mapping[str, str] = field(default_factory=dict)
    deviations: tuple[DeviationRecord, ...] = ()
    origin: Mapping[str, str] = field(default_factory=dict)  # its code and terms, by name, free of paths
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class SpecRecord:
    name: str
    path: str  # for the built-in suite, empty; or `built-in` where the configuration has specs
    cases: int
    invalid: int  # combinations that its matrix skipped


@dataclass(frozen=True)
class Tally:
    """Results that were counted and not kept."""

    op: str
    backend: str
    status: Status
    count: int


@dataclass(frozen=True)
class Pending:
    """Cases that `--last-failed` must run besides the failures: they were not reached, or failed and not run again."""

    spec: str  # its path, as in `SpecRecord`
    backend: str
    argument: str  # what follows -b
    cases: tuple[str, ...]
    failed: bool = False  # so that `unsupported` does not settle them


@dataclass(frozen=True)
class Run:
    """Everything that a report may show."""

    opconform: str
    seconds: float
    flags: tuple[str, ...]  # of the command line, as far as they change a verdict
    specs: tuple[SpecRecord, ...]
    backends: tuple[BackendRecord, ...]
    problems: tuple[str, ...]  # what fails the run apart from its results
    results: tuple[Result, ...]
    findings: tuple[Finding, ...] = ()  # the largest first
    exhibits: tuple[TensorDiff, ...] = ()  # of some failures; the name is the results format's
    complete: bool = True
    shard: tuple[int, int] | None = None  # its number, from 1, and how many there are
    suite: str = ""  # a digest of the selected cases, the same in every shard; of `opconform fuzz`, the seed
    model: ModelRecord | None = None  # of `opconform check`
    tallies: tuple[Tally, ...] = ()  # of `opconform fuzz`, beside its results
    warnings: tuple[str, ...] = ()  # what the verdict does not vouch for
    gate_flags: tuple[str, ...] = ()  # the baseline and strictness, even if they were configured
    origin: Mapping[str, str] | None = None  # the goldens and the gate, by name, free of paths; None in format 1
    pending: tuple[Pending, ...] = ()
    code_coverage: tuple[CodeCoverage, ...] = ()  # with --coverage, of each C backend
    cases: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # by id: the type, and the parameters
    families: Mapping[str, str] = field(default_factory=dict)  # by operator

    @property
    def conforms(self) -> bool:
        has_verdicts = bool(self.results or self.tallies or self.model)
        return has_verdicts and not self.problems and not any(result.fails_gate for result in self.results)

    @property
    def is_fuzzed(self) -> bool:
        """Whether `opconform fuzz` made it, which lists only a few failures and counts the rest."""
        return any(spec.name == "fuzz" and not spec.path for spec in self.specs)

    def counts(self) -> Counter[tuple[str, str, Status]]:
        """By operator, backend and status."""
        tallied = Counter({(each.op, each.backend, each.status): each.count for each in self.tallies})
        return tallied + Counter((result.op, result.backend, result.status) for result in self.results)

    def rerun_command(self, result: Result) -> str:
        paths, backend = self._whereabouts(result)
        selection = [*paths, "-b", backend.argument, "-k", result.case]
        return shlex.join(["opconform", "run", *selection, *self.flags_for(backend), *self.gate_flags, *RERUN_REPORTS])

    def debug_command(self, result: Result) -> str:
        """The command that runs the case of a C backend under gdb."""
        paths, backend = self._whereabouts(result)
        return shlex.join(["opconform", "debug", result.case, *paths, "-b", backend.argument, *self.debug_flags])

    @property
    def debug_flags(self) -> tuple[str, ...]:
        values = (word for pair in pairwise(self.flags) if pair[0] in ("--config", "--target") for word in pair)
        return (*values, *(flag for flag in self.flags if flag in C_SWITCHES))

    def _whereabouts(self, result: Result) -> tuple[list[str], BackendRecord]:
        spec = next(spec for spec in self.specs if spec.name == result.case.partition("/")[0])
        return [spec.path] if spec.path else [], next(each for each in self.backends if each.name == result.backend)

    def flags_for(self, backend: BackendRecord) -> tuple[str, ...]:
        """The flags that judge one case on this backend alone as the whole run did."""
        flags = [flag for flag in self.flags if "target" in backend.details or flag not in C_SWITCHES]
        if not backend.variant:
            return tuple(flags)
        # One case alone may fit another variant.
        start = flags.index("--profile") if "--profile" in flags else len(flags)
        flags[start : start + 2] = "--profile", f"{backend.profile.partition(':')[0]}:{backend.variant}"
        return tuple(flags)

    def to_json(self) -> str:
        """Strict JSON with one tensor diff or result to a line, so that two files diff well."""
        encode = json.JSONEncoder(default=_stated_fields, allow_nan=False).encode
        head = {"format": FORMAT, "conforms": self.conforms, **vars(self)}
        exhibits, results = (",\n".join(map(encode, head.pop(name))) for name in ("exhibits", "results"))
        cases = json.dumps(head.pop("cases"), separators=(",", ":")).replace('"],"', '"],\n"')
        return f'{encode(head)[:-1]}, "cases": {cases},\n"exhibits": [\n{exhibits}\n], "results": [\n{results}\n]}}\n'


def _stated_fields(record: Any) -> dict[str, Any]:
    if not is_dataclass(record):
        return dict(record)
    optional = isinstance(record, Result)
    return {name: value for name, value in vars(record).items() if not optional or value not in ("", None, ())}
