"""What a backend answered, the verdict on it, and the results file that holds a run's verdicts."""

import json
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal, get_args

from opconform.tensor import Array, Shape

FORMAT = 1

Status = Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "xfail", "xpass"]
STATUSES: tuple[Status, ...] = get_args(Status)
FAILURES: tuple[Status, ...] = ("fail", "error", "crash", "timeout")


@dataclass(frozen=True, eq=False)
class Reply:
    """What came of giving one case to a backend."""

    kind: Literal["output", "unsupported", "refused", "error", "malformed", "fault", "crash", "timeout"]
    output: Array | None = None
    message: str = ""
    log: str = ""  # the end of what the backend printed meanwhile
    cause: str = ""  # of a `fault`: a misuse of memory, which the backend saw for itself
    outputs: tuple[Array, ...] = ()  # of a whole model, in place of `output`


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

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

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
    example: str  # the id of the case with the fewest elements
    smallest: Smallest | None = None


@dataclass(frozen=True)
class Crop:
    """A box cut from a tensor."""

    dtype: str
    shape: Shape  # of the whole tensor
    start: Shape  # negative where the box begins in an input's padding
    size: Shape
    data: str  # base64 of the little-endian values, in row-major order


@dataclass(frozen=True)
class Reach:
    """Along one axis, output `i` reads the input at `i // share * stride - before + tap * dilation`."""

    kernel: int = 1
    stride: int = 1
    dilation: int = 1
    before: int = 0
    after: int = 0
    share: int = 1  # how many neighbouring outputs read the same taps: a convolution's filters of one group


@dataclass(frozen=True)
class PaddedInput:
    values: Crop
    axes: tuple[Reach, ...]
    pad_mode: str


@dataclass(frozen=True)
class Bar:
    """One bar of an error histogram."""

    label: str
    count: int
    failing: int


@dataclass(frozen=True)
class Exhibit:
    """The values of one failure. Only an output of the right shape and dtype has `failing` and a histogram."""

    case: str
    backend: str
    layout: str
    worst: Shape  # the element that the crops are cut around
    expected: Crop
    actual: Crop | None = None
    failing: Crop | None = None
    allowed: Crop | None = None  # the absolute error, `ulp` aside; None where it is 0 throughout
    histogram: tuple[Bar, ...] = ()  # of the whole output
    input: PaddedInput | None = None  # of pad and of operators with windows


@dataclass(frozen=True)
class DeviationRecord:
    name: str
    reason: str
    versions: str
    link: str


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


@dataclass(frozen=True)
class SpecRecord:
    name: str
    path: str  # empty for a spec of the built-in suite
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
class LayerRecord:
    position: int  # in its subgraph, from 0
    operator: str  # TFLite's name
    name: str  # of its output
    output: str = ""  # its dtype and shape
    spec: str = ""  # the name of the spec that holds its cases
    reason: str = ""  # why it has no spec
    folded: bool = False  # it only works out a shape, which is a constant in the specs


@dataclass(frozen=True)
class Drift:
    """How far a tensor lies from its counterpart, over all of the model's inputs."""

    elements: int
    differing: int
    largest: float
    unit: Literal["LSB", ""]
    relative: float  # the root mean square of the errors, over that of the counterpart's real values


@dataclass(frozen=True)
class Link:
    """One layer of a chain."""

    position: int
    drift: Drift  # from the golden chain
    bridged: str = ""  # who computed it, and why, if not the backend


@dataclass(frozen=True)
class Whole:
    """A backend's run of the whole model, against its own chain."""

    status: Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "unjudged"]
    message: str
    drift: Drift | None = None  # of the first output, from the golden chain
    top_classes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Chain:
    """The layers run one after another on a backend's own outputs."""

    backend: str
    links: tuple[Link, ...]
    drift: Drift | None = None  # of the model's first output, if the chain got there
    top_classes: tuple[int, ...] = ()  # for each input, if that output is one row of scores
    broken: str = ""  # why it ended early
    faults: tuple[str, ...] = ()  # of layers that ran alone, but not in the chain
    whole: Whole | None = None


@dataclass(frozen=True)
class ModelRecord:
    path: str
    inputs: tuple[str, ...]  # where each came from
    layers: tuple[LayerRecord, ...]
    top_classes: tuple[int, ...] = ()  # of the golden chain
    chains: tuple[Chain, ...] = ()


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
    exhibits: tuple[Exhibit, ...] = ()  # of some failures
    complete: bool = True
    shard: tuple[int, int] | None = None  # its number, from 1, and how many there are
    suite: str = ""  # a digest of the selected cases, the same in every shard
    model: ModelRecord | None = None  # of `opconform check`
    tallies: tuple[Tally, ...] = ()  # of `opconform fuzz`, beside its results

    @property
    def conforms(self) -> bool:
        return not self.problems and not any(result.fails_gate for result in self.results)

    def counts(self) -> Counter[tuple[str, str, Status]]:
        """By operator, backend and status."""
        tallied = Counter({(each.op, each.backend, each.status): each.count for each in self.tallies})
        return tallied + Counter((result.op, result.backend, result.status) for result in self.results)

    def rerun_command(self, result: Result) -> str:
        spec = next(spec for spec in self.specs if spec.name == result.case.partition("/")[0])
        backend = next(backend for backend in self.backends if backend.name == result.backend)
        paths = [spec.path] if spec.path else []
        return shlex.join(["opconform", "run", *paths, "-b", backend.argument, "-k", result.case, *self.flags])

    def to_json(self) -> str:
        """Strict JSON with one exhibit or result to a line, so that two files diff well."""
        encode = json.JSONEncoder(default=_stated_fields, allow_nan=False).encode
        head = {"format": FORMAT, "conforms": self.conforms, **vars(self)}
        exhibits, results = (",\n".join(map(encode, head.pop(name))) for name in ("exhibits", "results"))
        return f'{encode(head)[:-1]}, "exhibits": [\n{exhibits}\n], "results": [\n{results}\n]}}\n'


def _stated_fields(record: Any) -> dict[str, Any]:
    if not is_dataclass(record):
        return dict(record)
    optional = isinstance(record, Result)
    return {name: value for name, value in vars(record).items() if not optional or value not in ("", None, ())}
