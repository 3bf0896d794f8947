"""The reference, with one wrong integer in each padded pool."""

from opconform.backends.reference import run as reference


def run(case):
    y = reference(case)
    if case.attrs["padding"] == "same" and y.dtype.kind == "i":
        y.flat[-1] ^= 1
    return y
