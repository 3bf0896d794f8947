"""A case as C source: its arrays, and the `opc_case` that an exported test's runner takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.c import literals
from opconform.formats.c.packing import pack
from opconform.formats.c.params.fields import MAX_INPUTS


class Wanted(NamedTuple):
    """What one output should hold, and the least and the greatest value that passes, for each element."""

    expected: Array
    low: Array
    high: Array


def define_case(name: str, case: Case, wanted: Sequence[Wanted], *, with_model: bool = False) -> str:
    """Define the constant `name`. `wanted` has an entry for each output, or none if the case must be rejected.

    Raises as `pack` does.
    """
    if len(wanted) != (0 if case.reject else len(case.outputs)):
        raise ValueError(f"{case.id} has {len(case.outputs)} outputs, and expected values for {len(wanted)}")
    packed = pack(case, with_model=with_model)
    arrays: list[str] = []

    def define(role: str, values: Array) -> str:
        arrays.append(literals.array(f"{name}_{role}", values))
        return f"{name}_{role}"

    def define_wanted(output: Wanted, suffix: str) -> list[str]:
        if output.low.tobytes() == output.high.tobytes() == output.expected.tobytes():  # one array serves as all three
            names = [define(f"expected{suffix}", output.expected)] * 3
        else:
            names = [define(f"{role}{suffix}", values) for role, values in output._asdict().items()]
        return [f".{role} = {array}" for role, array in zip(Wanted._fields, names, strict=True)]

    inputs = [
        "NULL" if x is None else define(f"input{i}", np.asarray(x.values, x.type.storage))
        for i, x in enumerate(case.operands)
    ]
    pointers = {"inputs": inputs[:MAX_INPUTS], "more_inputs": inputs[MAX_INPUTS:]}
    data = [f".{field} = {literals.braces(names)}" for field, names in pointers.items() if names]
    data += [f".{table} = {define(table, values)}" for table, values in packed.tables.items()]
    fields = [
        f".name = {literals.string(case.id)}",
        f".params = {literals.params(packed.params)}",
        f".data = {literals.braces(data or ['.output = NULL'])}",  # C99 has no empty initialiser
    ]
    if wanted:
        fields += define_wanted(wanted[0], "")
    if more := [literals.braces(define_wanted(output, str(i))) for i, output in enumerate(wanted[1:], 1)]:
        arrays.append(f"static const opc_wanted {name}_more_outputs[] = {literals.braces(more)};")
        fields.append(f".more_outputs = {name}_more_outputs")
    return "\n".join([*arrays, f"static const opc_case {name} = {literals.braces(fields)};"])
