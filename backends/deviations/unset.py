"""Kernels whose output has no pattern that was found."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.judge.deviations.faults import Prediction, kernel


@kernel()
def memory_misread(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The kernel reads its operands in another arrangement, partly past their end, so any element may be anything."""
    return (replace(Prediction.of(case, arithmetic, i), unset=np.array(True)) for i in range(len(case.outputs)))


@kernel()
def output_not_written(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The output holds what an earlier case left there."""
    return memory_misread.predict(case, arithmetic)


FAULTY_KERNELS = (memory_misread, output_not_written)
