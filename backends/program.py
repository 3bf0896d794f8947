"""A backend that is a separate program, in any language. docs/program-protocol.md has the protocol."""

import math
import os
import shlex
import signal
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from pydantic import Field

from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Tensor
from opconform.errors import Refused, UserError
from opconform.execute.adapters import WrongReturn, writing
from opconform.execute.backend import Backend, Options
from opconform.execute.origin import command_files, command_words, file_parts, without_paths
from opconform.ops.window import windows_of

PROTOCOL = 1
_FAILURES = {"unsupported": NotImplementedError, "refused": Refused, "error": RuntimeError}
_SPELLINGS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}  # the ones that C, Java and Python all read


class ProgramOptions(Options):
    command: tuple[str, ...] = Field(min_length=1, description="a list: the program, then its arguments")
    folder: Path = Field(Path(), description="the folder that it runs in")


def load(options: ProgramOptions) -> Backend:
    words = without_paths(command_words(options.command, options.folder))
    origin = {"option command": words, **file_parts(command_files(options.command, options.folder))}
    program = Program(options.command, options.folder)
    return Backend(program.run, program.version, details={"command": shlex.join(options.command)}, origin=origin)


class Program:
    """It shares the worker's stderr and process group, so the harness logs it and stops it with the worker."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        self._command, self._folder = command, folder
        self._number = 0
        self.version = self._start()

    def run(self, case: Case) -> Array:
        self._number += 1
        with writing(case, "a request"):
            request = "".join(f"{line}\n" for line in _request(case, self._number))
        line = self._exchange(request)
        try:
            return _read_reply(line, self._number)
        except WrongReturn:
            # Whatever else it has printed must not pass for the next case's reply.
            self._process.kill()
            self._process.wait()
            self._start()
            raise

    def _start(self) -> str:
        try:
            self._process = subprocess.Popen(
                self._command, cwd=self._folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise UserError(f"cannot run {error.filename}: {error.strerror}; check 'command' and 'folder'") from None
        greeting = self._exchange("")
        word, protocol, version = _three_parts(greeting)
        if (word, protocol) != ("opconform", str(PROTOCOL)):
            raise UserError(f"the program's first line is {greeting[:80]!r}; it must be 'opconform {PROTOCOL} VERSION'")
        return version

    def _exchange(self, request: str) -> str:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(request.encode())
            self._process.stdin.flush()
        except BrokenPipeError:
            _end_like(self._process.wait())
        line = self._process.stdout.readline()
        if not line.endswith(b"\n"):
            _end_like(self._process.wait())
        return line.decode("utf-8-sig", errors="replace").strip()


def _end_like(status: int) -> NoReturn:
    """End the worker as the program ended, so that the case is a crash with the program's signal or status."""
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status)


def _request(case: Case, number: int) -> Iterator[str]:
    yield f"case {number}"
    yield f"op {case.op}"
    attrs = dict(case.attrs)
    if "stride" in attrs:  # no program should have to work out `same`
        windows = windows_of(case)
        attrs |= {"kernel": [w.kernel for w in windows], "padding": [w.padding for w in windows]}
    for name, value in attrs.items():
        yield _line(name, value)
    yield f"inputs {len(case.inputs)}"
    for position, tensor in enumerate(case.inputs):
        yield from _description(f"input{position}", tensor)
        yield _line(f"input{position}.data", tensor.values)
    yield from _description("output", case.output)
    yield "end"


def _description(name: str, tensor: Tensor) -> Iterator[str]:
    yield _line(f"{name}.dtype", tensor.dtype)
    yield _line(f"{name}.shape", tensor.shape)
    if tensor.layout:
        yield _line(f"{name}.layout", tensor.layout)
    if tensor.is_quantized:
        yield _line(f"{name}.scale", tensor.scale)
        yield _line(f"{name}.zero_point", tensor.zero_point)


def _line(key: str, value: Any) -> str:
    words = map(str, np.ravel(value).tolist())
    return " ".join([key, *(_SPELLINGS.get(word, word) for word in words)])


def _read_reply(line: str, number: int) -> Array:
    word, echo, rest = _three_parts(line)
    if word not in ("ok", *_FAILURES) or echo != str(number):
        message = f"expected ok, unsupported, refused or error, then {number}; print anything else to stderr"
        raise WrongReturn(f"the program answered {line[:80]!r}; {message}")
    if word in _FAILURES:
        raise _FAILURES[word](rest)
    try:
        return _read_tensor(rest)
    except (ValueError, OverflowError) as error:
        raise WrongReturn(f"the program's reply is not 'ok {number} DTYPE SHAPE : VALUES': {error}") from None


def _read_tensor(text: str) -> Array:
    head, colon, tail = text.partition(":")
    dtype, *lengths = head.split() or [""]
    if not colon or dtype not in DTYPES:
        raise ValueError(f"it starts with {text[:40]!r}")
    shape, words = [int(length) for length in lengths], tail.split()
    if len(words) != math.prod(shape):
        raise ValueError(f"it has {len(words)} values for the shape {shape}")
    # An integer beyond its dtype raises here, where a cast would wrap it.
    return np.array(list(map(float if dtype == "float32" else int, words)), dtype).reshape(shape)


def _three_parts(line: str) -> list[str]:
    return [*line.split(maxsplit=2), "", "", ""][:3]
