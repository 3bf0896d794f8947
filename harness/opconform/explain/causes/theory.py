"""A theory is what the diagnosis tests: one hypothesis, two at once, or one that holds only in a region."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.explain.causes.arithmetics import arithmetic_hypotheses, profile_hypotheses
from opconform.explain.causes.hypothesis import Alternative, Hypothesis
from opconform.explain.causes.regions import REGIONS
from opconform.ops.misreadings import Edit, all_misreadings
from opconform.registry import table

_WRONG_SPEC = Hypothesis(
    "the spec's stated output is not the reference's; the backend gives the reference's, in its profile's arithmetic",
    lambda case, arithmetic: [] if case.output.data is None else [(case, arithmetic)],
)


@table
def hypotheses(op: str) -> Mapping[str, Hypothesis]:
    """List an operator's hypotheses by cause. Of several that fit alike, the first is named first."""
    edits = all_misreadings(ops.operator(op))
    misreadings = [Hypothesis(cause, partial(_misread, edit)) for cause, edit in edits.items()]
    return {each.cause: each for each in (_WRONG_SPEC, *misreadings, *arithmetic_hypotheses(), *profile_hypotheses())}


def _misread(edit: Edit, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    return ((other, arithmetic) for other in edit(case))


@dataclass(frozen=True)
class Theory:
    """It holds only names, so that it can be sent to another process. The same fault in two operators is equal."""

    faults: tuple[str, ...] = ()  # with none, it says only where the errors lie
    region: str = ""
    op: str = field(default="", compare=False)

    @property
    def hypothesis(self) -> Hypothesis:
        first, *others = (hypotheses(self.op)[fault] for fault in self.faults)
        for second in others:
            first = Hypothesis(self.text, partial(_both, first, second), exact=first.exact or second.exact)
        return replace(first, region=REGIONS[self.region]) if self.region else first

    @property
    def order(self) -> list[int]:
        return [list(hypotheses(self.op)).index(fault) for fault in self.faults]

    @property
    def text(self) -> str:
        faults = ("two faults at once: " if len(self.faults) > 1 else "") + ", and ".join(self.faults)
        return f"{faults}, but only {self.region}" if self.region else faults


def single_faults(op: str) -> list[Theory]:
    return [Theory((fault,), op=op) for fault in hypotheses(op)]


def bare_regions() -> list[Theory]:
    return [Theory(region=region) for region in REGIONS]


def with_second_fault(theory: Theory) -> list[Theory]:
    faults = [
        fault for fault, each in hypotheses(theory.op).items() if not each.last_resort and each is not _WRONG_SPEC
    ]
    if theory.faults[0] not in faults:
        return []
    pairs = (sorted([*theory.faults, other], key=faults.index) for other in faults if other not in theory.faults)
    return [Theory(tuple(pair), op=theory.op) for pair in pairs]


def _both(first: Hypothesis, second: Hypothesis, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    for alternative in first.valid_alternatives(case, arithmetic):
        yield from second.alternatives(*alternative)
