"""Stands in for a device: it runs the model with kernels of its own, and saves each layer's output in dumps/."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def windows(x):
    return sliding_window_view(np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)]), (3, 3), axis=(2, 3))


def conv(x, filters):
    return np.einsum("nchwij,ocij->nohw", windows(x), filters)


def average_pool(x):
    total = windows(x).sum(axis=(4, 5))
    count = 9
    return (total / count)[:, :, ::2, ::2]


weights = np.load("weights.npz")
layers = [
    lambda x: conv(x, weights["first"]),
    lambda x: np.maximum(x, 0),
    average_pool,
    lambda x: conv(x, weights["second"]),
    lambda x: x.mean(axis=(2, 3)),
    lambda x: x @ weights["classes"],
]
Path("dumps").mkdir(exist_ok=True)
x = np.load("image.npy")
for number, layer in enumerate(layers):
    x = layer(x)
    x.astype("<f4").tofile(f"dumps/{number}.bin")
