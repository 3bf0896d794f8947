"""cached_attention is causal even when it is told not to be."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/pull/37653"
OPS = ("cached_attention",)
TRIGGER = "causal is off and there are several new positions"
MECHANISM = "the attribute is never parsed, so the causal mask is always applied"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(dataclasses.replace(case, attrs={**case.attrs, "causal": True})))
