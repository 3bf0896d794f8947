"""Fresh valid cases: random rows of an operator's matrix, in which each parameter draws its own value."""

import math
from collections.abc import Mapping
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.errors import HarnessFault, InvalidCase
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate
from opconform.ops.base import Operator, Parameter
from opconform.ops.parameters import Row
from opconform.ops.rules import dtype_of
from opconform.ops.sampling import RANKS, Sampler
from opconform.registry import our_fault, table
from opconform.spec.models import matrix_axes

MOST_ELEMENTS = 40_000  # of a case's tensors together
_MOST_WORK = 2**20
_ROWS = 2000
_REPAIRS = 30
_USUAL_DTYPES = ("float32", "float32", "int8", "int8", "int8", "uint8", "int16", "int16", "int32")


def fuzz_template(op: Operator, seed: int, number: int) -> CaseTemplate:
    """Draw a template from the arguments alone, so that other operators and earlier cases have no part in it."""
    return fuzz_row(op, seed, number)[1]


def fuzz_row(op: Operator, seed: int, number: int) -> tuple[Row, CaseTemplate]:
    """Give that template after its row."""
    id = f"{op.name}_{seed}_{number}/drawn"
    rng = RandomGenerator(f"row of {id}")
    for _ in range(_ROWS):
        sampler = _sampler(rng)
        for name, parameter in drawn_axes(op).items():
            with our_fault(f"draw {name} of {op.name}"):
                sampler.row[name] = parameter.sample(sampler)
        if (template := repaired(op, sampler)) and suits(template.case):
            return sampler.row, replace(template, case=replace(template.case, id=id))
    raise HarnessFault(f"cannot fuzz {op.name}: no random row of its matrix is valid; give its parameters a `draw`")


def suits(case: Case, room: int = 1) -> bool:
    """Whether a case has one right answer, and is no more than `room` times as large as a drawn one may be."""
    op = ops.operator(case.op)
    return case.elements <= room * MOST_ELEMENTS and op.work(case) <= room * _MOST_WORK and op.suits_fuzzing(case)


def _sampler(rng: RandomGenerator) -> Sampler:
    """Draw the main input's shape, and how bold the rest of the row is."""
    blank = Sampler(rng, (), 0)
    shape = [blank.length() for _ in range(blank.pick(RANKS))]
    if len(shape) >= 4 and blank.chance(0.6):  # a batch
        shape[0] = 1
    while math.prod(shape) > MOST_ELEMENTS // 4:
        axis = rng.integer(0, len(shape) - 1)
        shape[axis] = (shape[axis] + 1) // 2
    return Sampler(rng, tuple(shape), blank.pick((0.2, 0.4, 0.8)))


def repaired(op: Operator, sampler: Sampler) -> CaseTemplate | None:
    """Make the sampler's row a template, drawing again any attribute that takes the blame.

    A whole new row would favour the simplest shapes.
    """
    parameters, row = drawn_axes(op), sampler.row
    for _ in range(_REPAIRS):
        try:
            return template_of_row("", op, row, ())
        except InvalidCase as error:
            if error.where[:1] != ("attrs",) or (name := str(error.where[-1])) not in parameters:
                break
            row[name] = parameters[name].sample(sampler)
    return None


@table
def drawn_axes(op: Operator) -> Mapping[str, Parameter]:
    """The matrix's axes, without the three that say what `shape` does."""
    others = dict.fromkeys(dtype for dtype in map(dtype_of, op.main_types) if dtype not in _USUAL_DTYPES)
    axes = {name: each for name, each in matrix_axes(op).items() if name not in ("size", "batch", "channels")}
    return axes | {
        "dtype": replace(axes["dtype"], draw=lambda sampler: sampler.pick((*_USUAL_DTYPES, *others))),
        "shape": replace(axes["shape"], draw=lambda sampler: sampler.shape),
        "layout": replace(axes["layout"], draw=_layout),
    }


def _layout(sampler: Sampler) -> str:
    return "channels_first" if sampler.chance(sampler.boldness / 2) else "channels_last"
