"""conv pads with zeros where it should reflect."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/Tencent/ncnn/issues/4835"
OPS = ("conv",)
TRIGGER = "a float conv with padding in reflect mode"
MECHANISM = "the amounts of padding reach the kernel but the mode does not, so the border is filled with zeros"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if "float" not in case.inputs[0].dtype or case.attrs.get("pad_mode") != "reflect":
        return list(ops.references(case))
    attrs = {**case.attrs, "pad_mode": "constant", "value": 0}
    return list(ops.references(dataclasses.replace(case, attrs=attrs)))
