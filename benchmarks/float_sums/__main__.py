"""python -m benchmarks.float_sums SEED: how near right sums come to their bound, and how often wrong ones leave it."""

import math
import sys
from collections import defaultdict

import numpy as np
from benchmarks.float_sums.kernels import F32, kinds_of_data, right_sums, wrong_means

from opconform.arithmetic.sums import bound_of_sums
from opconform.core.tensor import Floats

SHAPES = ((4000, 3, 3, 8), (1000, 3, 3, 64), (100, 3, 3, 512), (10, 224, 224, 1), (2, 512, 512, 1))
IMAGES = ((1, 56, 56, 200), (1, 224, 224, 100), (1, 512, 512, 40))


def measure_right_sums(random: np.random.Generator) -> None:
    shares: dict[str, list[Floats]] = defaultdict(list)
    for shape in SHAPES:
        count = math.prod(shape[1:])
        for kind, x in kinds_of_data(random, shape).items():
            terms = x.reshape(len(x), count).astype(np.float64) / count
            exact, bound = terms.sum(axis=1), bound_of_sums(terms, count)
            shares[kind] += [np.abs(total / F32(count) - exact) / bound for _, total in right_sums(x)]
            shares[kind] += [np.abs(mean - exact) / bound for _, mean in right_sums(x / F32(count))]
    for kind, parts in shares.items():
        print(f"{kind:30} uses up to {np.concatenate(parts).max():.0%} of the bound")
    every = np.concatenate([part for parts in shares.values() for part in parts])
    print(f"{np.count_nonzero(every > 1)} of {every.size:,} right means fail")


def measure_wrong_means(random: np.random.Generator) -> None:
    for shape in IMAGES:
        for low in (-1, 0):
            x = random.uniform(low, 1, shape).astype(F32)
            count = math.prod(shape[:-1])
            terms = np.ascontiguousarray(x.reshape(count, -1).T, np.float64) / count
            exact, bound = terms.sum(axis=1), bound_of_sums(terms, count)
            print(f"\nElements that fail, for means of {shape[1]} × {shape[2]} values from {low} to 1:")
            for fault, mean in wrong_means(x).items():
                print(f"{fault:30} {np.mean(np.abs(mean - exact) > bound):.0%}")


if __name__ == "__main__":
    generator = np.random.default_rng(int(sys.argv[1]))
    measure_right_sums(generator)
    measure_wrong_means(generator)
