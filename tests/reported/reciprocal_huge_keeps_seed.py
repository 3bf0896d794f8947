"""reciprocal has only seven bits for huge inputs."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/55797"
OPS = ("reciprocal",)
TRIGGER = "a magnitude from 2^119 to 2^126, and some magnitudes from 2^111 on"
MECHANISM = "a 7-bit estimate is refined by adding a correction, which is subnormal there and is flushed to zero"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    with np.errstate(all="ignore"):
        magnitude, exact = np.abs(x.wide), 1 / x.wide
        fraction, exponent = np.frexp(exact)
        seed = np.ldexp(np.rint(fraction * 128) / 128, exponent)
        flushed = (magnitude >= 2.0**111) & (magnitude < 2.0**126) & (np.abs(exact - seed) < 2.0**-126)
        return [np.where(flushed, seed, y).astype(np.float32)]
