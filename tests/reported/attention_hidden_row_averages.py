"""attention gives the mean of all values for a query that may see no key."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/28958"
OPS = ("attention", "cached_attention")
TRIGGER = "a bool mask that, alone or together with causal, hides every key from some query"
MECHANISM = (
    "hidden scores are set to a finite, hugely negative number, so the softmax of a wholly hidden row is uniform"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    results = list(ops.references(case))
    query, mask = case.inputs[0], case.inputs[-1]
    if mask.dtype != "bool":
        return results
    values = results[2] if case.op == "cached_attention" else case.inputs[2].values
    keys, seen = values.shape[2], mask.values
    if case.attrs["causal"]:
        seen = seen & np.tri(query.shape[2], keys, keys - case.inputs[2].shape[2], bool)
    means = values.mean(axis=2, keepdims=True).repeat(query.shape[1] // values.shape[1], axis=1)
    results[0] = np.where(seen.any(axis=-1, keepdims=True), results[0], means)
    return results
