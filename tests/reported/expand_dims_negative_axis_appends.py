"""expand_dims puts its new axis last for every negative axis."""

from opconform import ops

SOURCE = "https://github.com/iree-org/iree/issues/6768"
OPS = ("expand_dims",)
TRIGGER = "an axis below -1, with an axis longer than 1 behind the place of the new one"
MECHANISM = "any negative axis is handled as -1"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] < -1:
        return [case.inputs[0].values[..., None].copy()]
    return list(ops.references(case))
