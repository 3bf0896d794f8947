"""Kernels under the sanitizers. Those end the program at the first fault, so a plain build supplies the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from opconform.backends.c.kernel_set import KernelSet, runner_sources
from opconform.backends.c.targets.programs import SANITIZED, Platform, program_backend
from opconform.case import Case
from opconform.execute.backend import Backend, Clock
from opconform.result import Reply

_PLAIN = Platform("host", None, (), runner_sources("stream", "process", "posix"))


def sanitized_backend(kernels: KernelSet) -> Backend:
    sanitized, plain = program_backend(kernels, SANITIZED), cache(partial(program_backend, kernels, _PLAIN))
    return replace(sanitized, run_batch=partial(_run_batch, sanitized, plain))


def _run_batch(sanitized: Backend, plain: Callable[[], Backend], cases: Sequence[Case]) -> Iterator[Reply | Clock]:
    assert sanitized.run_batch
    waiting = iter(cases)
    for message in sanitized.run_batch(cases):
        if isinstance(message, Clock):
            yield message
        elif (case := next(waiting)) and message.kind == "fault" and message.faulty_output is None:
            yield from _with_plain_run(message, plain, case)
        else:
            yield message


def _with_plain_run(fault: Reply, plain: Callable[[], Backend], case: Case) -> Iterator[Reply | Clock]:
    yield Clock.STOP  # for the first one, it is built
    run_batch = plain().run_batch
    assert run_batch
    for message in run_batch([case]):
        if isinstance(message, Clock):
            yield message
        else:
            output = message.faulty_output if message.output is None else message.output
            yield replace(fault, misuses=tuple(sorted({*fault.misuses, *message.misuses})), faulty_output=output)
