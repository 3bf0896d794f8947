"""Inside a worker process: load one backend, then answer cases until told to stop."""

import os
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from types import TracebackType
from typing import Literal

import numpy as np

from opconform.core.case import Case
from opconform.core.result import BackendRecord, Reply
from opconform.core.tensor import Array
from opconform.errors import HarnessFault, Refused, UserError
from opconform.execute.adapters import WrongReturn
from opconform.execute.backend import MODEL_FUNCTIONS, Backend, Clock, ModelRequest
from opconform.execute.declined import Operators, declined_by_name
from opconform.execute.discovery import Source, load_backend
from opconform.execute.messages import to_bytes
from opconform.execute.origin import Parts, loaded_code

END_OF_CASE = b"\0opconform: end of case\0"  # in the log, so that each case gets its own part
_MESSAGE_LENGTH = 1000
_MISTAKES = (NameError, AttributeError, ImportError, SyntaxError)  # of the code itself: they reject no invalid case


@dataclass(frozen=True)
class Loaded:
    record: BackendRecord
    deviations: Path | None
    origin: Parts
    code: Sequence[Path]  # the user's own modules and libraries that came with it
    functions: frozenset[str] = frozenset()  # those of `MODEL_FUNCTIONS` that it has
    fallback_deviations: Path | None = None


def serve(source: Source, connection: Connection, log: int) -> None:
    """Send a `Loaded`, or a message that says why not; then one `Reply` for each case or model received."""
    before = set() if source.is_built_in else loaded_code()
    try:
        backend = load_backend(source)
    except Exception as error:
        connection.send(_why_not_loaded(error, source))
        return
    record = BackendRecord(
        source.name,
        source.argument,
        str(backend.version),
        str(backend.profile or "golden"),
        details={str(name): str(value) for name, value in backend.details.items()},
        warnings=tuple(backend.warnings),
    )
    os.write(log, END_OF_CASE)
    code = [] if source.is_built_in else sorted(loaded_code() - before)
    deviations = Path(backend.deviations) if backend.deviations else None
    functions = frozenset(name for name in MODEL_FUNCTIONS if getattr(backend, name))
    connection.send(Loaded(record, deviations, dict(backend.origin), code, functions, backend.fallback_deviations))
    while True:
        try:
            if isinstance(request := connection.recv(), Operators):
                declined = {op: reply for op in request.names if (reply := _declined(backend, op))}
                os.write(log, END_OF_CASE)
                connection.send(declined)
                continue
            for message in _answers(backend, request):
                if isinstance(message, Reply):
                    os.write(log, END_OF_CASE)
                connection.send_bytes(to_bytes(message))
        except HarnessFault as fault:
            connection.send(HarnessFault(str(fault)))


def _declined(backend: Backend, op: str) -> Reply | None:
    if backend.declines:
        return Reply("unsupported", message=reason) if (reason := backend.declines(op)) else None
    refusal = None if backend.run_batch else declined_by_name(backend.run, op)
    return _unsupported(refusal) if refusal else None


def _unsupported(refusal: NotImplementedError) -> Reply:
    reason = str(refusal)[:_MESSAGE_LENGTH] or "the backend does not implement it"
    return Reply("refused" if isinstance(refusal, Refused) else "unsupported", message=reason)


def _answers(backend: Backend, request: Sequence[Case] | ModelRequest) -> Iterable[Reply | Clock]:
    if isinstance(request, ModelRequest):
        return [_answer(partial(_run_model, backend, request))]
    if backend.run_batch:
        return backend.run_batch(request)
    return (_answer(partial(_run_case, backend, case)) for case in request)


def _run_case(backend: Backend, case: Case) -> Reply:
    returned = backend.run(case)
    is_list = isinstance(returned, list | tuple) and returned and isinstance(returned[0], np.ndarray | np.generic)
    return Reply("output", tuple(map(_as_array, returned if is_list else [returned])))


def _run_model(backend: Backend, request: ModelRequest) -> Reply:
    """Run a model. The reply has the outputs of one frame after those of another."""
    if (run := getattr(backend, request.function)) is None:
        raise NotImplementedError("the backend takes no such models")
    returned = _as_list(run(request.content, request.inputs))
    frames = map(_as_list, returned) if request.function.endswith("_frames") else [returned]
    return Reply("output", outputs=tuple(_as_array(y) for outputs in frames for y in outputs))


def _as_list(outputs: object) -> Sequence[object]:
    if not isinstance(outputs, list | tuple):
        raise WrongReturn(f"the backend returned {type(outputs).__name__}; return a list of the model's outputs")
    return outputs


def _answer(run: Callable[[], Reply]) -> Reply:
    try:
        return run()
    except HarnessFault:
        raise
    except NotImplementedError as refusal:
        return _unsupported(refusal)
    except WrongReturn as error:
        return Reply("malformed", message=str(error))
    except Exception as error:
        traceback.print_exception(type(error), error, _beyond_this_file(error.__traceback__))
        kind: Literal["malformed", "error"] = "malformed" if isinstance(error, _MISTAKES) else "error"
        return Reply(kind, message=f"{type(error).__name__}: {error}"[:_MESSAGE_LENGTH].removesuffix(": "))


def _beyond_this_file(frames: TracebackType | None) -> TracebackType | None:
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    return frames


def _as_array(output: object) -> Array:
    """Insist on a plain array: a subclass, or objects within, would run the backend's code in the executor."""
    if not isinstance(output, np.ndarray | np.generic):
        raise WrongReturn(f"the backend returned {type(output).__name__}; return a numpy array")
    if output.dtype.hasobject:
        raise WrongReturn("the backend returned an array of Python objects; return one of the output's dtype")
    return np.asarray(output)


def _why_not_loaded(error: Exception, source: Source) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {error.msg}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(source.file)]
    place = f"{source.argument}:{frames[-1].lineno}: " if frames else ""
    return f"{place}{type(error).__name__}: {error}"
