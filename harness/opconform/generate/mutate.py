"""New valid cases from old ones: by a few random changes, or by one that aims at a comparison in the kernels."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case, replaced
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Shape
from opconform.errors import InvalidCase
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import drawn_axes, repaired, suits
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate
from opconform.ops.base import Operator
from opconform.ops.parameters import Row
from opconform.ops.sampling import Sampler

Path = tuple[Any, ...]  # to a number in a row: its axis, and then indices

_ROOM, _LONG = 8, 4096  # a comparison with a number beyond that may need a larger case than any that is drawn
_TRIES = 12
_LARGEST = 2**20  # of a number that goes into a case; larger ones are addresses, or would overflow sums
_SMALLEST = 2.0**-20


class Goal(NamedTuple):
    """The kernels compared `seen` with another number, and would have gone another way had it been `wanted`."""

    seen: float
    wanted: float


@dataclass(frozen=True)
class Seed:
    """All that it takes to draw a case again. Its values follow `draw`, so a changed row keeps what it can of them."""

    op: str
    row: Row
    draw: str
    elements: int
    patches: tuple[tuple[int, int, float], ...] = ()  # an input, a flat index, and the value that it is given

    def case(self, id: str) -> Case:
        """Raises `InvalidCase`."""
        template = template_of_row("", ops.operator(self.op), self.row, ())
        case = generate_case(replace(template, case=replace(template.case, id=self.draw)))
        for position, index, value in self.patches:
            if position < len(case.inputs) and index < case.inputs[position].size and _admits(case, position, value):
                values = case.inputs[position].values.copy()
                values.flat[index] = value
                case = case.with_input(position, case.inputs[position].with_values(values))
        if self.patches:
            ops.check(case)
        return replace(case, id=id)


def mutant(parent: Seed, goal: Goal | None, id: str) -> tuple[Seed, Case] | None:
    """Make a valid case from this one, if a few tries give any."""
    op, rng = ops.operator(parent.op), RandomGenerator(f"mutant {id}")
    before = template_of_row("", op, parent.row, ()).case
    # One stride may stand for that of each axis.
    row = {**parent.row, **{name: own for name, own in before.attrs.items() if isinstance(parent.row[name], int)}}
    for _ in range(_TRIES):
        sampler = Sampler(rng, row["shape"], 0.4, dict(row))
        seed = _aimed(op, parent, sampler, goal) if goal else _changed_at_random(op, parent, sampler, id)
        if seed is None or (sampler.row == row and seed == parent) or math.prod(sampler.row["shape"]) > _LARGEST:
            continue
        template = _mended(op, replace(sampler, shape=sampler.row["shape"]), row)
        if template and suits(template.case, _ROOM if goal and goal.wanted > _LONG else 1):
            with suppress(InvalidCase):
                seed = replace(seed, row=sampler.row, elements=template.case.elements)
                return seed, seed.case(id)
    return None


def _mended(op: Operator, sampler: Sampler, before: Row) -> CaseTemplate | None:
    """Make the row a template. Lists that must suit what has changed, such as another shape, are drawn again."""
    row, axes = sampler.row, drawn_axes(op)
    lists = [
        name for name, value in row.items() if isinstance(value, tuple) and value == before[name] and name != "shape"
    ]
    for position in sampler.shuffled(range(len(lists))):
        if template := repaired(op, sampler):
            return template
        row[lists[position]] = axes[lists[position]].sample(sampler)
    return repaired(op, sampler)


def _changed_at_random(op: Operator, parent: Seed, sampler: Sampler, id: str) -> Seed:
    axes, row = drawn_axes(op), sampler.row
    for _ in range(sampler.pick((1, 1, 2, 2, 3, 5))):
        numbers = [(path, value) for path, value in _numbers(row) if isinstance(value, int) and path[0] != "seed"]
        if numbers and sampler.chance(0.6):
            path, value = sampler.pick(numbers)
            choices = (value + 1, value - 1, 2 * value, value // 2, 1, sampler.length(), sampler.pick(numbers)[1])
            _put(op, row, path, sampler.pick(choices))
        else:
            name = sampler.pick([name for name in axes if name != "shape"])
            row[name] = axes[name].sample(replace(sampler, shape=row["shape"]))
    return replace(parent, draw=id, patches=()) if sampler.chance(0.3) else parent


def _aimed(op: Operator, parent: Seed, sampler: Sampler, goal: Goal) -> Seed | None:
    """Guess which number of the case the kernels saw, and move it. One that equals what they saw is likeliest."""
    row, (seen, wanted) = sampler.row, goal
    if wanted and not _SMALLEST <= abs(wanted) <= _LARGEST:
        return None
    numbers = [(path, value) for path, value in _numbers(row) if path[0] != "seed"]
    equal = [(path, math.copysign(1, value * seen) * wanted) for path, value in numbers if _is_near(value, seen)]
    if equal and sampler.chance(0.6):
        for path, value in equal if sampler.chance(0.2) else [sampler.pick(equal)]:
            _put(op, row, path, value)
    elif sampler.chance(0.5) and (shapes := list(_with_product(row["shape"], goal))):
        row["shape"] = sampler.pick(shapes)
    elif sampler.chance(0.7 if not equal else 0.3):
        return _aimed_at_drawn(op, parent, sampler, goal) or _shifted(op, parent, sampler, goal)
    else:
        return _shifted(op, parent, sampler, goal)
    return parent


def _with_product(shape: Shape, goal: Goal) -> Iterator[Shape]:
    """Where the lengths of some neighbouring axes multiply to what was seen, have one of them carry what is wanted."""
    shape, wanted = shape or (1,), int(goal.wanted)
    for start, end in combinations(range(len(shape) + 1), 2) if wanted > 0 else ():
        for axis in range(start, end) if math.prod(shape[start:end]) == goal.seen else ():
            rest = int(goal.seen) // shape[axis]
            ones = (*shape[:start], *(1,) * (end - start), *shape[end:])
            yield replaced(ones, axis, wanted) if wanted % rest else replaced(shape, axis, wanted // rest)


def _aimed_at_drawn(op: Operator, parent: Seed, sampler: Sampler, goal: Goal) -> Seed | None:
    """Look for the number among what the row leaves to chance: zero points, scales and values."""
    case, (seen, wanted) = parent.case(""), goal
    quantized = [x for x in case.tensors if x.is_quantized]
    for kind in ("zero_point", "scale"):
        found = [value for x in quantized if _is_near(value := float(np.ravel(getattr(x, kind))[0]), seen)]
        if found and (names := [name for name in sampler.row if name.endswith(kind)]) and sampler.chance(0.8):
            sign = (
                math.copysign(1, found[0] * seen) if seen else sampler.pick((1, -1))
            )  # an offset is minus a zero point
            _put(op, sampler.row, (sampler.pick(names),), sign * wanted)
            return parent
    position = sampler.rng.integer(0, len(case.inputs) - 1)
    x = case.inputs[position]
    offset = sampler.pick((0, int(x.zero_points[0]))) if x.is_quantized else 0
    if _admits(case, position, wanted + offset) and (hits := np.flatnonzero(x.wide == seen + offset)).size:
        return replace(parent, patches=(*parent.patches, (position, int(hits[0]), wanted + offset)))
    return None


def _shifted(op: Operator, parent: Seed, sampler: Sampler, goal: Goal) -> Seed | None:
    """Take what was seen for a sum, a remainder, a product or a quotient of the case's numbers, and move one."""
    numbers = [(path, value) for path, value in _numbers(sampler.row) if isinstance(value, int) and path[0] != "seed"]
    if not numbers or not (goal.seen.is_integer() and goal.wanted.is_integer()):
        return None
    lengths = [pair for pair in numbers if pair[0][0] == "shape"]
    path, value = sampler.pick(lengths if lengths and sampler.chance(0.6) else numbers)
    step = goal.wanted - goal.seen
    rest = goal.seen / value if value and goal.seen else 1
    choices = [value + step, value + step, value - step, value + sampler.pick((2, 3, 4, 8)) * step]
    _put(op, sampler.row, path, sampler.pick([*choices, *[math.ceil(goal.wanted / rest)] * 2]))
    return parent


def _is_near(value: float, seen: float) -> bool:
    return math.isclose(abs(value), abs(seen), rel_tol=2**-22)


def _admits(case: Case, position: int, value: float) -> bool:
    """Whether an input may hold any value of its type, this one among them. Weights, biases and indices may not."""
    x, operand = case.inputs[position], ops.operator(case.op).operands(case)[position]
    is_free = not (operand.constant or operand.values or operand.redraw) and x.type.kind != "bool"
    return is_free and x.bounds[0] <= value <= x.bounds[1] and (x.is_float or float(value).is_integer())


def _numbers(values: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(values, dict | tuple):
        for key, value in values.items() if isinstance(values, dict) else enumerate(values):
            yield from _numbers(value, (*path, key))
    elif isinstance(values, int | float) and not isinstance(values, bool):
        yield path, values


def _put(op: Operator, row: dict[str, Any], path: Path, number: float) -> None:
    """Change a number of the row, if its axis takes the result."""

    def with_number(value: Any, indices: Path) -> Any:
        if indices:
            return replaced(value, indices[0], with_number(value[indices[0]], indices[1:]))
        return int(number) if float(number).is_integer() else number

    parameter = drawn_axes(op)[path[0]]
    if abs(number) <= _LARGEST and parameter.takes_value(value := with_number(row[path[0]], path[1:])):
        row[path[0]] = parameter.adapter.validate_python(value)
