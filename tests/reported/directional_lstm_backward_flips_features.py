"""The backward direction of directional_lstm reverses the input's features and not its time steps."""

from opconform import ops

SOURCE = "https://github.com/kraiskil/onnx2c/issues/95"
OPS = ("directional_lstm",)
TRIGGER = "direction reverse or bidirectional, with more than one time step or more than one input feature"
MECHANISM = "the backward pass counts down the index of the features, and still walks through time from the front"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    outputs = list(ops.references(case))
    if case.attrs["direction"] == "forward":
        return outputs
    x = case.inputs[0]
    wrong = ops.references(case.with_input(0, x.with_values(x.values[::-1, :, ::-1].copy())))
    outputs[0][:, -1] = wrong[0][::-1, -1]
    for state, misled in zip(outputs[1:], wrong[1:], strict=True):
        state[-1] = misled[-1]
    return outputs
