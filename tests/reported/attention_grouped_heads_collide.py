"""Grouped attention leaves heads undone unless there are as many groups as heads in each."""

from opconform import ops

SOURCE = "https://github.com/HazyResearch/HipKittens/pull/22"
OPS = ("attention",)
TRIGGER = "several query heads share each head of keys, and their number differs from the number of heads of keys"
MECHANISM = (
    "work is dealt to the heads with the group's size as both modulus and stride, so some heads get no work and keep "
    "zeros"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    heads, key_heads = case.inputs[0].shape[1], case.inputs[1].shape[1]
    group = heads // key_heads
    y = ops.reference(case)
    done = {block % group * group + block // group for block in range(heads)}
    for head in set(range(heads)) - done:
        y[:, head] = 0
    return [y]
