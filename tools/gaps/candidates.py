"""Random rows of an operator's matrix that are plain in all but a few ways, as the cases of a fast path are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from opconform.core.case import replaced
from opconform.core.random import RandomGenerator
from opconform.errors import HarnessFault, InvalidCase
from opconform.generate.cases import generate_case
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate
from opconform.ops.base import REQUIRED, Operator
from opconform.ops.elementwise import Elementwise
from opconform.ops.movement import Movement
from opconform.ops.parameters import Row
from opconform.ops.rules import dtype_of
from opconform.ops.sampling import RANKS, Sampler
from opconform.spec.models import matrix_axes

HUGE = 2**16 + 3
_SHORT = (1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8)
_LONG = (9, 12, 16, 16, 17, 19, 32, 33, 64, 67, 131, 260, 261, 1030)
_MOST_ELEMENTS, _MOST_WORK = 4096, 2**17
_MOST_HUGE_ELEMENTS = 5 * HUGE
_FURTHER_VALUES = (
    *("0..0", "1..1", "0..1", "-2..2", "100..101", "10000..10001", "non_finite", "non_finite"),
    *(f"-{end}..{end}" for end in ("0.000000001", "0.001", "100", "20000", "1000000000")),
)
_UNSTATED = ("seed", "output_scale", "quantized_multiplier", "shift", "gate_scales")  # other specs hold their extremes
_ALWAYS = ("dtype", "shape")
_OF_QUANTIZATION = ("scale", "zero_point", "multiplier")


class Candidate(NamedTuple):
    row: Row  # only what differs from the defaults
    template: CaseTemplate


class _Length(NamedTuple):
    axis: str  # of the matrix
    place: int  # in its value
    number: int


@dataclass(frozen=True)
class _ShortSampler(Sampler):
    """Lengths are few, so that they often coincide, as where a kernel is as large as its image."""

    def length(self) -> int:
        return self.pick(_LONG if self.chance(0.08) else _SHORT)


def candidates(op: Operator, spec: str) -> Iterator[Candidate]:
    """Draw small valid rows without end. Each comes as it is, and again with some of its lengths made long."""
    rng = RandomGenerator(spec)
    while True:
        if plain := _plain(op, spec, sampler := _drawn_row(op, rng)):
            row = plain.row
            for _ in range(sampler.pick((1, 1, 2))):
                row = _stretched(op, row, sampler.pick(_LONG), sampler)
            longer = _candidate(op, spec, row)
            huge = _candidate(op, spec, _with_a_huge_length(op, plain.row, sampler))
            yield from (each for each in (plain, longer) if each and _fits(op, each, _MOST_ELEMENTS) and _draws(each))
            yield from [huge] if huge and _fits(op, huge, _MOST_HUGE_ELEMENTS) else []


def _drawn_row(op: Operator, rng: RandomGenerator) -> Sampler:
    blank = _ShortSampler(rng, (), 0)
    ranks = [rank for rank in RANKS if op.ranks[0] <= rank <= op.ranks[1]]
    shape = [blank.length() for _ in range(blank.pick(ranks))]
    while math.prod(shape) > _MOST_ELEMENTS // 4:
        shape[rng.integer(0, len(shape) - 1)] = 1
    dtypes = [dtype for dtype in dict.fromkeys(map(dtype_of, op.main_types)) for _ in range(how_common(dtype))]
    row: dict[str, Any] = {"dtype": blank.pick(dtypes), "shape": tuple(shape)}
    sampler = _ShortSampler(rng, tuple(shape), blank.pick((0.4, 0.8)), row)
    sampler.row["layout"] = blank.pick(("channels_last", "channels_first"))
    for name, parameter in matrix_axes(op).items():
        if name not in sampler.row and name not in ("size", "batch", "channels"):
            is_further = name.endswith("values") and sampler.chance(0.6)
            sampler.row[name] = sampler.pick(_FURTHER_VALUES) if is_further else parameter.sample(sampler)
    return sampler


def how_common(dtype: str) -> int:
    """About how often bug reports name a type."""
    return {"float32": 6, "int8": 3, "float16": 2, "uint8": 2}.get(dtype, 1)


def _plain(op: Operator, spec: str, sampler: Sampler) -> Candidate | None:
    """Put all but a few options back to their defaults, as far as the row stays valid."""
    row: Row = {name: value for name, value in sampler.row.items() if _is_worth_stating(name, value, op)}
    options = [name for name in row if not _shapes_the_case(name, row[name], op)]
    of_values = [name for name in options if name.endswith("values")]
    of_scales = [name for name in options if name.endswith(_OF_QUANTIZATION)]
    others = [name for name in options if name not in of_values + of_scales]
    for names, counts in ((of_values, [0, 0, 1, 1, 2]), (of_scales, [0, 0, 1, 2])):
        row = _without(row, _in_any_order(names, sampler)[sampler.pick(counts) :])
    row, others = _with_finite_weights(op, row), _in_any_order(others, sampler)
    for kept in range(min(sampler.pick((0, 1, 2, 2, 3, 3, 5)), len(others)), len(others) + 1):
        if found := _candidate(op, spec, _without(row, others[kept:])):
            return found
    return None


def _with_finite_weights(op: Operator, row: Row) -> Row:
    """Let only the main input of a layer leave the finite numbers, and only beside one or two others.

    Kernels fold weights into each other, and multiply them by padding or skip it. With an infinity, each way is right
    and gives another answer. So it is for the other shares in a softmax.
    """
    further = [name for name in matrix_axes(op) if name.endswith("_values")]
    if isinstance(op, Elementwise | Movement) or "non_finite" not in row.values():
        return row
    if row.get("values") == "non_finite" and len(further) <= 2 and not op.name.endswith("softmax"):
        return {**row, **dict.fromkeys(further, "random")}
    return _without(row, ["values", *further])


def _in_any_order(names: Sequence[str], sampler: Sampler) -> list[str]:
    return [names[place] for place in sampler.shuffled(range(len(names)))]


def _without(row: Row, names: Sequence[str]) -> Row:
    return {name: value for name, value in row.items() if name not in names}


def _is_worth_stating(name: str, value: Any, op: Operator) -> bool:
    is_drawn_number = name.endswith(_OF_QUANTIZATION) and not isinstance(value, str)
    is_usual = name not in _ALWAYS and value == matrix_axes(op)[name].default
    return name not in _UNSTATED and not is_drawn_number and not is_usual


def _shapes_the_case(name: str, value: Any, op: Operator) -> bool:
    """Whether an axis gives the type or a length, which every case has, and not an option that most leave alone."""
    parameter = matrix_axes(op)[name]
    is_length = isinstance(value, int | tuple) and not isinstance(value, bool) and name not in op.attributes
    return name == "dtype" or parameter.default is REQUIRED or is_length


def _lengths(op: Operator, row: Row) -> list[_Length]:
    return [
        _Length(name, place, number)
        for name, value in row.items()
        if name not in op.attributes or name.endswith(("size", "sizes"))
        for place, number in enumerate(value if isinstance(value, tuple) else (value,))
        if type(number) is int and not name.endswith(("broadcast", "axis", "axes"))
    ]


def _with_lengths(row: Row, lengths: Iterable[_Length]) -> Row:
    changed = dict(row)
    for name, place, number in lengths:
        changed[name] = replaced(changed[name], place, number) if isinstance(changed[name], tuple) else number
    return changed


def _stretched(op: Operator, row: Row, number: int, sampler: Sampler) -> Row:
    """Set one length of the row to `number`: alone, or wherever it occurs, since lengths must often agree."""
    if not (lengths := _lengths(op, row)):
        return row
    chosen = sampler.pick(lengths)
    alike = [each for each in lengths if each.number == chosen.number > 1] if sampler.chance(0.5) else []
    return _with_lengths(row, (each._replace(number=number) for each in (chosen, *alike)))


def _with_a_huge_length(op: Operator, row: Row, sampler: Sampler) -> Row:
    """Make room by setting most lengths to 1. Values and scales stay plain, and no kernel is that long."""
    row = _without(row, [name for name in row if name.endswith(("values", *_OF_QUANTIZATION))])
    row = _with_lengths(row, (each._replace(number=1 + sampler.chance(0.3)) for each in _lengths(op, row)))
    return {**row, **_stretched(op, _without(row, ["kernel"]), HUGE, sampler)}


def _candidate(op: Operator, spec: str, row: Row) -> Candidate | None:
    axes = matrix_axes(op)
    is_within_reach = math.prod(row["shape"]) <= _MOST_HUGE_ELEMENTS
    if is_within_reach and all(axes[name].takes_value(value) for name, value in row.items()):
        with suppress(InvalidCase):
            whole = {name: row.get(name, parameter.default) for name, parameter in axes.items()}
            return Candidate(row, template_of_row(spec, op, whole, ()))
    return None


def without_idle_axes(op: Operator, spec: str, found: Candidate) -> Candidate:
    """Drop what makes no difference to the case, such as a float's zero point."""
    for name in [name for name in found.row if matrix_axes(op)[name].default is not REQUIRED and name not in _ALWAYS]:
        shorter = _candidate(op, spec, _without(found.row, [name]))
        if shorter and shorter.template.id == found.template.id:
            found = shorter
    return found


def _draws(found: Candidate) -> bool:
    """Whether its values suit it. Infinities do not suit a layer that fits a scale to its input."""
    with suppress(HarnessFault):
        return "non_finite" not in found.row.values() or bool(generate_case(found.template))
    return False


def _fits(op: Operator, found: Candidate, elements: int) -> bool:
    case = found.template.case
    return case.elements <= elements and op.work(case) <= max(_MOST_WORK, 4 * elements) and op.suits_fuzzing(case)
