"""A backend that is a separate program, in any language. docs/reference/program-protocol.md has the protocol."""

import math
import os
import shlex
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from pydantic import Field

from opconform.arithmetic.scaling.multiplier import stated_multipliers
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, DType, widen
from opconform.core.tensor import Array, Tensor
from opconform.errors import Refused, UserError
from opconform.execute.adapters import WrongReturn, writing
from opconform.execute.backend import Backend, Options
from opconform.execute.origin import command_files, command_words, file_parts, without_paths
from opconform.formats.c.packing import values_beyond_version_1
from opconform.ops.window.geometry import windows_of
from opconform.text import counted

PROTOCOLS = ("1", "2")
_WINDOWED = ("max_pool", "avg_pool", "l2_pool", "conv", "depthwise_conv")
_KEYS_OF_VERSION_1 = ("case", "op", "inputs", "end")  # its attributes have no prefix to set them apart
_FAILURES = {"unsupported": NotImplementedError, "refused": Refused, "error": RuntimeError}
_SPELLINGS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}  # the ones that C, Java and Python all read


class ProgramOptions(Options):
    command: tuple[str, ...] = Field(min_length=1, description="a list: the program, then its arguments")
    folder: Path = Field(Path(), description="the folder that it runs in")


def load(options: ProgramOptions) -> Backend:
    words = without_paths(command_words(options.command, options.folder))
    origin = {"option command": words, **file_parts(command_files(options.command, options.folder))}
    program = Program(options.command, options.folder)
    details = {"command": shlex.join(options.command)}
    return Backend(program.answer, program.version, details=details, origin=origin)


class Program:
    """It shares the worker's stderr and process group, so the harness logs it and stops it with the worker."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        self._command, self._folder = command, folder
        self._number = 0
        self._protocol, self.version = self._start()

    def run(self, case: Case) -> Array:
        """The output of a case that has only one."""
        return self._outputs(case)[0]

    def answer(self, case: Case) -> Array | list[Array]:
        """The output of a case, or a list if it has several."""
        outputs = self._outputs(case)
        return outputs if len(outputs) > 1 else outputs[0]

    def _outputs(self, case: Case) -> list[Array]:
        with writing(case, "a request"):
            body = list(_request_of_version_1(case) if self._protocol == "1" else _request(case))
        self._number += 1
        request = "".join(f"{line}\n" for line in (f"case {self._number}", f"op {case.op}", *body, "end"))
        line = self._exchange(request)
        try:
            return _read_reply(line, self._number, len(case.outputs))
        except WrongReturn:
            # Whatever else it has printed must not pass for the next case's reply.
            self._process.kill()
            self._process.wait()
            self._start()
            raise

    def _start(self) -> tuple[str, str]:
        """Start the program, and return the protocol and the version that it greets with."""
        try:
            self._process = subprocess.Popen(
                self._command, cwd=self._folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise UserError(f"cannot run {error.filename}: {error.strerror}; check 'command' and 'folder'") from None
        greeting = self._exchange("")
        word, protocol, version = _three_parts(greeting)
        if word != "opconform" or protocol not in PROTOCOLS:
            wanted = " or ".join(f"'opconform {each} VERSION'" for each in PROTOCOLS)
            raise UserError(f"the program's first line is {greeting[:80]!r}; it must be {wanted}")
        return protocol, version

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


def _request(case: Case) -> Iterator[str]:
    yield from (_attribute(f"attr.{name}", value) for name, value in _attributes(case).items())
    yield f"inputs {len(case.operands)}"
    for position, x in enumerate(case.operands):
        name = f"input{position}"
        if x is None:
            yield f"{name}.dtype absent"
        else:
            yield from (*_description(name, x), *_quantized_axis(name, x), _line(f"{name}.data", widen(x.values)))
    yield f"outputs {len(case.outputs)}"
    for position, y in enumerate(case.outputs):
        yield from (*_description(f"output{position}", y), *_quantized_axis(f"output{position}", y))


def _request_of_version_1(case: Case) -> Iterator[str]:
    if missing := _beyond_version_1(case):
        raise NotImplementedError(f"version 1 of the protocol cannot express {missing}; greet with 'opconform 2'")
    yield from (_attribute(name, value) for name, value in _attributes(case).items())
    yield f"inputs {len(case.inputs)}"
    for position, x in enumerate(case.inputs):
        yield from _description(f"input{position}", x)
        yield _line(f"input{position}.data", x.values)
    yield from _description("output", case.output)


def _beyond_version_1(case: Case) -> str | None:
    for name in _KEYS_OF_VERSION_1:
        if name in case.attrs and (case.op, name) != ("strided_slice", "end"):  # which its programs have always got
            return f"an attribute called {name}"
    if stated_multipliers(case) is not None:
        return "a stated multiplier"
    return values_beyond_version_1(case)


def _attributes(case: Case) -> Mapping[str, Any]:
    attrs = {name: value for name, value in case.attrs.items() if value is not None}
    if case.op in _WINDOWED:  # no program should have to work out `same`
        windows = windows_of(case)
        attrs |= {"kernel": [w.kernel for w in windows], "padding": [w.padding for w in windows]}
    return attrs


def _attribute(key: str, value: Any) -> str:
    """Its line. A space or a line break within a word would be read as the start of another."""
    line = _line(key, value)
    if len(line.split()) != 1 + np.size(value):
        raise NotImplementedError(f"the protocol has only numbers and single words, and {key} is {value!r}")
    return line


def _quantized_axis(name: str, tensor: Tensor) -> Iterator[str]:
    if tensor.quantized_axis is not None:
        yield _line(f"{name}.quantized_axis", tensor.quantized_axis)
    if tensor.block_size:
        yield _line(f"{name}.block_size", tensor.block_size)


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


def _read_reply(line: str, number: int, count: int) -> list[Array]:
    word, echo, rest = _three_parts(line)
    if word not in ("ok", *_FAILURES) or echo != str(number):
        message = f"expected ok, unsupported, refused or error, then {number}; print anything else to stderr"
        raise WrongReturn(f"the program answered {line[:80]!r}; {message}")
    if word in _FAILURES:
        raise _FAILURES[word](rest)
    tensors = rest.split(";")
    if len(tensors) != count:
        raise WrongReturn(f"the case has {counted(count, 'output')}, and the program's reply has {len(tensors)}")
    try:
        return list(map(_read_tensor, tensors))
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
    return _read_values(words, DTYPES[dtype]).reshape(shape)


def _read_values(words: Sequence[str], dtype: DType) -> Array:
    if dtype.kind == "float":
        return np.array(list(map(float, words))).astype(dtype.storage)
    integers = list(map(int, words))
    if dtype.kind == "bool":  # the judge must see a byte other than 0 or 1
        return np.array(integers, np.uint8).view(bool)
    low, high = dtype.bounds
    for value in (min(integers, default=0), max(integers, default=0)):
        if not low <= value <= high:  # a cast would wrap it
            raise ValueError(f"{value} is out of bounds for {dtype.name}")
    return np.array(integers, np.int64).astype(dtype.storage)


def _three_parts(line: str) -> list[str]:
    return [*line.split(maxsplit=2), "", "", ""][:3]
