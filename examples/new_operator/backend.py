"""bag_of_rows in plain loops. It truncates where the golden arithmetic rounds, so it names that profile."""

import math

import numpy as np

from opconform.plugin import Array, Case

PROFILE = "truncating"


def run(case: Case) -> list[Array]:
    if case.op != "bag_of_rows":
        raise NotImplementedError("only bag_of_rows")
    (table, indices), y = case.inputs, case.output
    scales, zero_points = (np.broadcast_to(each, table.shape[0]) for each in (table.scales, table.zero_points))
    sums, places = np.empty(y.shape, y.dtype), np.empty(y.shape, np.int32)
    for bag, column in np.ndindex(y.shape):
        terms = [(table.values[row, column].item() - zero_points[row], scales[row]) for row in indices.values[bag]]
        reals = [value * scale for value, scale in terms]
        places[bag, column] = reals.index(max(reals))
        if y.is_float:
            sums[bag, column] = sum(reals)
        else:
            total = y.zero_point + sum(math.trunc(value * (scale / y.scale)) for value, scale in terms)
            sums[bag, column] = min(max(total, -128), 127)
    return [sums, places]
