"""Grouped attention lines up the batch axis of its mask with the heads of the keys."""

from opconform import ops

SOURCE = "https://github.com/ml-explore/mlx-lm/pull/1903"
OPS = ("attention",)
TRIGGER = "heads that share their keys, and a mask of shape [batch, 1, queries, keys] with a batch above 1"
MECHANISM = (
    "the scores get a fifth axis for the groups and the mask does not, so broadcasting fails, or picks the mask by "
    "key head where there are as many of those as items in the batch"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    query, key = case.inputs[:2]
    if len(case.inputs) < 4 or query.shape[1] == key.shape[1]:
        return list(ops.references(case))
    mask, (batch, heads) = case.inputs[3], query.shape[:2]
    if len(mask.shape) != 4 or mask.shape[0] == 1 or mask.shape[1] != 1:
        return list(ops.references(case))
    if key.shape[1] != batch:
        raise RuntimeError("the mask does not broadcast to the grouped scores")
    seen = mask.values.swapaxes(0, 1).repeat(heads // batch, axis=1)
    return list(ops.references(case.with_input(3, mask.with_values(seen))))
