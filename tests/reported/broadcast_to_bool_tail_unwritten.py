"""broadcast_to and gather of bools leave the last one to three elements unwritten."""

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/18999"
OPS = ("broadcast_to", "gather")
TRIGGER = "bool, an output whose size is no multiple of 4, and a true among the elements after the last whole four"
MECHANISM = "bools are packed four to a word, and the number of words to write is rounded down"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.inputs[0].dtype != "bool":
        return [y]
    flat = y.flatten()
    flat[y.size // 4 * 4 :] = False
    return [flat.reshape(y.shape)]
