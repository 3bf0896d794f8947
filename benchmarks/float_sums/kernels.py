"""Float32 sums as kernels write them, right and wrong, and the data that is hard on them."""

from collections.abc import Callable, Iterator

import numpy as np

from opconform.core.tensor import Array, Shape

F32 = np.float32


def sequential(terms: Array) -> Array:
    return np.add.accumulate(terms, axis=-1, dtype=terms.dtype)[..., -1]


def _folded(terms: Array, width: int) -> Array:
    """`[..., n / width, width]`, filled up with zeros."""
    padded = np.pad(terms, [*[(0, 0)] * (terms.ndim - 1), (0, -terms.shape[-1] % width)])
    return padded.reshape(*terms.shape[:-1], -1, width)


def pairwise(terms: Array) -> Array:
    while terms.shape[-1] > 1:
        terms = sequential(_folded(terms, 2))
    return terms[..., 0]


def in_lanes(width: int) -> Callable[[Array], Array]:
    return lambda terms: sequential(sequential(_folded(terms, width).swapaxes(-1, -2)))


ORDERS: dict[str, Callable[[Array], Array]] = {
    "sequential": sequential,
    "reversed": lambda terms: sequential(terms[..., ::-1]),
    "pairwise": pairwise,
    "blocks of 256": lambda terms: sequential(sequential(_folded(terms, 256))),
    **{f"{width} lanes": in_lanes(width) for width in (2, 3, 4, 16)},
}


def fused(products: Array) -> Array:
    """Add exact float64 products with one rounding each, as a chain of fused multiply-adds does."""
    total = np.zeros(products.shape[:-1], F32)
    for product in np.moveaxis(products, -1, 0):
        total = (total + product).astype(F32)
    return total


def bfloat16(x: Array) -> Array:
    bits = x.view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).view(F32)


def float16(x: Array) -> Array:
    return x.astype(np.float16).astype(F32)


def kinds_of_data(random: np.random.Generator, shape: Shape) -> dict[str, Array]:
    """By name, float32 arrays of `[sum, height, width, channel]`. Each sum has a scale of its own."""
    sums, count = shape[0], int(np.prod(shape[1:]))
    signed, index = random.uniform(-1, 1, (sums, count)), np.arange(count)

    def for_each_sum(low: float, high: float) -> Array:
        return random.uniform(low, high, (sums, 1))

    def along(axis: int) -> Array:
        values = random.uniform(-1, 1, [n if i in (0, axis) else 1 for i, n in enumerate(shape)])
        return np.broadcast_to(values, shape).reshape(sums, count)

    spike = 10 ** for_each_sum(2, 9)
    kinds = {
        "random": signed,
        "positive": np.abs(signed),
        "after a relu": np.maximum(random.normal(size=signed.shape), 0),
        "constant": np.ones(count),
        "nearly constant": 1 + signed * 10 ** for_each_sum(-7, -1),
        "few values": np.rint(signed * 4),
        "few positive values": np.ceil(np.abs(signed) * for_each_sum(2, 40)),
        "pixels": np.rint(np.abs(signed) * 255) / 255,
        "sorted": np.sort(signed),
        "sorted positive": np.sort(np.abs(signed)),
        "ramp": index / count + for_each_sum(0, 2),
        "positive, then negative": np.where(index < count // 2, 1, -1),
        "neighbours that cancel": 1e4 * (-1.0) ** index + signed,
        "mirrored": 1e4 * (signed - signed[:, ::-1]) + signed,
        "ends that cancel": np.abs(signed) + spike * (index == 0) - spike * (index == count - 1),
        "one large, the rest constant": 1 + spike * (index == 0),
        "many magnitudes": np.exp(random.normal(size=signed.shape) * for_each_sum(0.1, 5)),
        "wave": np.sin(index * 10 ** for_each_sum(-4, 0.5)),
        **{f"alike along axis {axis}": along(axis) + 0.01 * signed for axis in (1, 2, 3)},
    }
    return {name: (x * np.exp(for_each_sum(-2, 2))).astype(F32).reshape(shape) for name, x in kinds.items()}


def right_sums(terms: Array) -> Iterator[tuple[str, Array]]:
    """By name, float32 sums of `[sum, height, width, channel]`: in each order, and with each axis outermost."""
    for layout, axes in (("HWC", (0, 1, 2, 3)), ("CHW", (0, 3, 1, 2)), ("WHC", (0, 2, 1, 3))):
        rows = terms.transpose(axes).reshape(len(terms), -1)
        for name, add in ORDERS.items():
            yield f"{name}, {layout}", add(rows)


def wrong_means(x: Array) -> dict[str, Array]:
    """Of `[1, height, width, channel]`, by name."""
    rows, width = x.reshape(-1, x.shape[-1]).T, x.shape[2]
    count = F32(rows.shape[1])
    return {
        "zeros": np.zeros(len(rows), F32),
        "bfloat16 inputs": sequential(bfloat16(rows)) / count,
        "float16 inputs": sequential(float16(rows)) / count,
        "float16 accumulator": sequential((rows / count).astype(np.float16)).astype(F32),
        "dropped term": sequential(rows[:, :-1]) / count,
        "dropped row": sequential(rows[:, :-width]) / count,
        "divisor off by a row": sequential(rows) / (count - width),
    }
