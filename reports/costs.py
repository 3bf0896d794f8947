"""What every report says of the costs that --count measured."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from opconform.core.result import Result, Run

NOT_CYCLES = "These are instructions on an emulator, not cycles: waits for memory and the pipeline do not count."


class OperatorCost(NamedTuple):
    backend: str
    op: str
    cases: int
    instructions: int  # of all cases together
    scratch_bytes: int  # these two at most
    stack_bytes: int


def by_operator(run: Run) -> list[OperatorCost]:
    groups = defaultdict(list)
    for result in (result for result in run.results if result.instructions):
        groups[result.backend, result.op].append(result)
    return [OperatorCost(*key, *_together(groups[key])) for key in sorted(groups)]


def _together(results: Iterable[Result]) -> tuple[int, int, int, int]:
    costs = [each.cost for each in results if each.cost]
    instructions, scratch, stack = zip(*costs, strict=True)
    return len(costs), sum(instructions), max(scratch), max(stack)
