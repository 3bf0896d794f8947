"""Kernels under the sanitizers, and in a plain build too.

AddressSanitizer ends the program at its first finding, and sees nothing of what archives or assembly do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from opconform.backends.c.kernel_set import KernelSet
from opconform.backends.c.targets.programs import HOST, SANITIZED, program_backend
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.execute.backend import Backend, Clock, RunBatch


def sanitized_backend(kernels: KernelSet) -> Backend:
    sanitized, plain = program_backend(kernels, SANITIZED), program_backend(kernels, HOST)
    assert sanitized.run_batch and plain.run_batch
    return replace(sanitized, run_batch=partial(_run_batch, sanitized.run_batch, plain.run_batch))


def _run_batch(sanitized: RunBatch, plain: RunBatch, cases: Sequence[Case]) -> Iterator[Reply | Clock]:
    waiting = iter(cases)
    for first in sanitized(cases):
        if isinstance(first, Reply) and (case := next(waiting)) and first.kind in ("output", "fault"):
            yield from (_joined(first, each) if isinstance(each, Reply) else each for each in plain([case]))
        else:
            yield first


def _joined(sanitized: Reply, plain: Reply) -> Reply:
    if sanitized.kind == "output":
        return sanitized if plain.kind == "output" else plain
    return replace(
        sanitized,
        misuses=tuple(sorted({*sanitized.misuses, *plain.misuses})),
        faulty_outputs=sanitized.faulty_outputs or plain.outputs or plain.faulty_outputs,
    )
