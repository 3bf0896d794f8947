"""The operators. Any module here that sets `OPERATORS` adds them; there is no list to keep."""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import keep_subnormals
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.errors import InvalidCase, suggestion
from opconform.ops import rules
from opconform.ops.base import Operator


@cache
def operators() -> Mapping[str, Operator]:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    found = {op.name: op for module in modules for op in getattr(module, "OPERATORS", ())}
    return dict(sorted(found.items()))


def operator(name: str) -> Operator:
    """The operator of this name, ours or TFLite's, in any letter case."""
    if name in operators():
        return operators()[name]
    names = {alias: op for op in operators().values() for alias in (op.name, *op.aliases)}
    if name.lower() not in names:
        raise InvalidCase(f"there is no operator '{name}'; {suggestion(name.lower(), operators())}", "op")
    return names[name.lower()]


def assemble(
    id: str, op: Operator, attrs: Mapping[str, Any], inputs: Sequence[Tensor], output: Mapping[str, Any]
) -> Case:
    """A case, valid or not, from what a spec says. Unless `output` states a shape it has the first input's."""
    least = 1 if op.variadic else len(op.inputs) - op.has_weights
    if not least <= len(inputs) <= len(op.inputs):
        takes = f"1 to {len(op.inputs)} inputs" if op.variadic else f"the inputs {', '.join(op.inputs)}"
        raise InvalidCase(f"{op.name} takes {takes}; found {len(inputs)}", "inputs")
    defaults = {name: parameter.default for name, parameter in op.attributes.items()}
    y = op.default_output(inputs[0])
    if "scale" in output or output.get("dtype", y.dtype) != y.dtype:
        y = replace(y, scale=None, zero_point=0)
    return op.complete(Case(id, op.name, {**defaults, **attrs}, tuple(inputs), (replace(y, **output),)))


def shaped(case: Case) -> Case:
    """The case with the output shape that its operator gives. Raises `InvalidCase`."""
    op = operator(case.op)
    for where, tensor in rules.located(case):
        rules.require_within(tensor.size, rules.MAX_ELEMENTS, "elements", *where, "shape")
        rules.require_within(len(tensor.shape), rules.MAX_RANK, "axes", *where, "shape")
        takes_lists = op.has_weights and where[1:] in ((1,), (2,))
        if not takes_lists and (isinstance(tensor.scale, tuple) or isinstance(tensor.zero_point, tuple)):
            raise InvalidCase("only weights and their bias are quantized per channel; give one number", *where, "scale")
    op.check(case)
    output = replace(case.output, shape=op.output_shape(case))
    rules.require_within(output.size, rules.MAX_ELEMENTS, "output elements", "output")
    return replace(case, outputs=(output,))


def check(case: Case) -> None:
    """Raise `InvalidCase` unless the case is valid."""
    if (shape := shaped(case).output.shape) != case.output.shape:
        raise InvalidCase(f"the output has shape {list(shape)}, not {list(case.output.shape)}", "output", "shape")


def is_valid(case: Case) -> bool:
    try:
        check(case)
    except InvalidCase:
        return False
    return True


def wide_reference(case: Case, arithmetic: Arithmetic | None = None) -> Array:
    """The output of a valid case as int64 or float64, in the golden arithmetic unless another is given."""
    op = operator(case.op)
    arithmetic = arithmetic or op.arithmetic(case)
    if arithmetic.tail:
        leftover, other = arithmetic.tail
        body = wide_reference(case, replace(arithmetic, tail=None))
        return np.where(leftover.mask(case), wide_reference(case, other), body)
    with np.errstate(all="ignore"):
        if arithmetic.subnormals is not keep_subnormals:
            inputs = (replace(x, data=arithmetic.subnormals(x.values)) if x.is_float else x for x in case.inputs)
            case = replace(case, inputs=tuple(inputs))
        output = np.reshape(op.reference(case, arithmetic), case.output.shape)
        return arithmetic.subnormals(output) if case.output.is_float else output


def reference(case: Case, arithmetic: Arithmetic | None = None) -> Array:
    """The output of a valid case, in the output's dtype."""
    with np.errstate(all="ignore"):
        return wide_reference(case, arithmetic).astype(case.output.dtype, order="C")
