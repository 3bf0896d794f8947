"""Write invalid/rules/: each way in which one small change makes a plain case break a rule of its operator.

Usage: python -m tools.invalid [OP]...
"""

import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case, replaced
from opconform.core.tensor import Shape, Tensor
from opconform.errors import InvalidCase, TooLarge
from opconform.generate.cases import generate_case
from opconform.ops.attributes import Axes, Axis
from opconform.spec.suite import INVALID
from opconform.spec.write import spec_text
from tools.gaps.candidates import candidates

FOLDER = INVALID / "rules"
_CANDIDATES, _STARTS = 600, 40
_MOST_ELEMENTS = 300
_MOST_INPUTS = 6  # of a case, that are changed
# Runtimes commonly give these a meaning, so to answer them is no fault.
_ONLY_OUR_RULES = (
    *("no element", "keeps none", "leave nothing", "cuts off the whole"),  # an empty output
    *("holds nothing", "goes neither", "different places"),
)

Changes = Iterator[tuple[str, Case]]  # each with a name for what has changed


def invalid_cases(op: str) -> Iterator[Case]:
    """Give one case for each kind of change and each rule that it breaks."""
    seen, names = set(), Counter[str]()
    for name, case in (change for start in _starts(op) for change in _changes(start)):
        if (rule := _broken_rule(case)) and (name, rule) not in seen:
            seen.add((name, rule))
            names[name] += 1
            yield replace(case, id=f"/{name}" + (f"_{names[name]}" if names[name] > 1 else ""), reject=True)


def _starts(op: str) -> list[Case]:
    """Draw small valid cases, the plainest first. Only integers without a scale keep their values."""
    drawn = islice(candidates(ops.operator(op), f"{op}_rules"), _CANDIDATES)
    small = [each for each in drawn if each.template.case.elements <= _MOST_ELEMENTS]
    small = [each for each in small if all(x.quantization.is_per_tensor for x in each.template.case.inputs)]
    small.sort(key=lambda each: (each.row["dtype"] != "float32", 1 in each.row["shape"], len(each.row)))
    cases = [generate_case(each.template) for each in small[:_STARTS]]
    cases = [case for case in cases if not _broken_rule(case)]  # it may need its output stated
    return [_without_real_values(case) for case in sorted(cases, key=lambda case: 1 in case.inputs[0].shape)]


def _without_real_values(case: Case) -> Case:
    return replace(case, inputs=tuple(x if _is_index(x) else replace(x, data=None) for x in case.inputs))


def _is_index(x: Tensor) -> bool:
    return x.dtype in ("int32", "int64") and not x.is_quantized


def _changes(case: Case) -> Changes:
    op = ops.operator(case.op)
    for position, (operand, x) in islice(enumerate(zip(op.operands(case), case.inputs, strict=True)), _MOST_INPUTS):
        for words, shape in _other_shapes(x.shape, is_main=position == op.main_position(case)):
            values = None if x.data is None else np.resize(x.data, shape)
            yield f"{operand.name}_{words}", case.with_input(position, replace(x, shape=shape, data=values))
        if operand.values and _is_index(x):
            low, high = operand.values(case)
            for words, value in (("past_the_end", high + 1), ("too_negative", 2 * low - high - 2), ("far", 10**6)):
                if x.bounds[0] <= value <= x.bounds[1]:
                    values = x.values.copy()
                    values.flat[-1] = value
                    yield f"{operand.name}_{words}", case.with_input(position, x.with_values(values))
    for name, own in case.attrs.items():
        parameter, shape = op.attributes[name], op.main_input(case).shape
        beyond = len(shape) if isinstance(parameter, Axis | Axes) else max(shape, default=1) + 1
        beyond = max(beyond, 1)
        for words, value in _other_values(own, beyond):
            if parameter.takes_value(value) and not parameter.is_default(value):  # a spec would leave a default out
                yield f"{name}_{words}", case.with_attrs(**{name: value})


def _other_shapes(shape: Shape, *, is_main: bool) -> Iterator[tuple[str, Shape]]:
    """No length becomes 1, which many runtimes broadcast. Many also take more axes than the main input may have."""
    for axis, length in enumerate(shape):
        yield "longer", replaced(shape, axis, length + 1)
        yield from [("shorter", replaced(shape, axis, length - 1))] if length > 2 else []
    if is_main:
        yield "without_axes", ()
    else:
        yield "with_an_axis_more", (2, *shape)
        yield from [("with_an_axis_less", shape[1:])] if len(shape) > 1 and shape[0] > 1 else []


def _other_values(own: Any, beyond: int) -> Iterator[tuple[str, Any]]:
    if type(own) is int:
        yield from (("one_more", own + 1), ("too_large", beyond), ("too_negative", -beyond - 1))
        yield "twice_too_negative", own % beyond - 2 * beyond  # adding the rank twice makes it right again
    elif isinstance(own, tuple) and own:
        for place, entry in enumerate(own):
            yield from ((words, replaced(own, place, value)) for words, value in _other_values(entry, beyond))
        yield from (("with_an_entry_more", (*own, own[-1])), ("with_an_entry_less", own[1:]))
        if len(own) > 1 and type(own[0]) is int:
            yield "with_an_entry_twice", (own[1], *own[1:])
            yield "with_the_same_sum", (-2, own[0] + own[1] + 2, *own[2:])


def _broken_rule(case: Case) -> tuple[object, ...] | None:
    """Tell rules apart by the lines that check them."""
    try:
        ops.shaped(ops.assemble("", ops.operator(case.op), case.attrs, case.operands))  # a spec states no output
    except InvalidCase as error:
        if not isinstance(error, TooLarge) and not any(words in str(error) for words in _ONLY_OUR_RULES):
            return tuple((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__))
    return None


def main(names: Sequence[str]) -> None:
    FOLDER.mkdir(exist_ok=True)
    for op in names:
        path = FOLDER / f"{op}_rules.yaml"
        path.unlink(missing_ok=True)
        if cases := list(invalid_cases(op)):
            comment = "One small change to a valid case each. Written by `python -m tools.invalid`."
            path.write_text(spec_text(cases, comment), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:] or list(ops.operators()))
