"""From the values of `--input` to samples for each of a model's inputs."""

import math
import os
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from opconform.core.tensor import Array
from opconform.errors import UserError, suggestion
from opconform.model import arrays
from opconform.model.inputs import MAX_SAMPLES, Given, media
from opconform.model.inputs.scaling import Scaling, Target, stored_values
from opconform.model.inputs.shapes import Pattern, fits, is_batch, spelled, stated_pattern
from opconform.model.source import ModelFile
from opconform.text import counted


class _Part(NamedTuple):
    """What one file holds for one input."""

    file: Path
    tensor: int | None  # its index; None until the input's turn comes
    values: Array | None = None  # of an archive's member


def file_of(argument: str) -> Path:
    """Give the file of `FILE` or of `NAME=FILE`."""
    return Path(argument if os.path.lexists(argument) or "=" not in argument else argument.partition("=")[2])


def with_files(model: ModelFile, given: Given, arguments: Sequence[str], scaling: Scaling) -> Given:
    """Read the files. One that names no input is for the next, and several for one input are so many samples."""
    graph = model.graph
    for x in (x for index in graph.inputs if not (x := graph.tensors[index]).is_numeric):
        raise model.error(f"its input '{x.name}' is of type {x.dtype}; opconform feeds only numbers")
    samples: dict[int, list[tuple[str, Array]]] = defaultdict(list)
    notes = []
    for file, index, values in _assigned(model, [part for each in arguments for part in _parts(model, each)]):
        assert index is not None
        found, note = _samples(Target(file, graph, index, stated_pattern(graph, index, given), scaling), values)
        samples[index] += [(f"{file}[{n}]" if found[1:] else str(file), x) for n, x in enumerate(found)]
        notes += [f"{file}: {note}."] if note else []
        _require_few(file, len(samples[index]))
    count = max(map(len, samples.values()), default=0)
    for index, each in samples.items():
        if len(each) not in (1, count):
            name = graph.tensors[index].name
            raise model.error(f"input '{name}' got {len(each)} samples and another {count}; give each as many, or one")
    rows = {index: found * (count // len(found)) for index, found in samples.items()}
    origins = [" + ".join(dict.fromkeys(found[n][0] for found in rows.values())) for n in range(count)]
    if rest := [f"'{graph.tensors[index].name}'" for index in graph.inputs if samples and index not in samples]:
        notes.append(f"Generated, as no file is for them: {', '.join(rest)}.")
    return replace(given, samples={i: [x for _, x in found] for i, found in rows.items()}, origins=origins, notes=notes)


def _parts(model: ModelFile, argument: str) -> Iterator[_Part]:
    file = file_of(argument)
    if not os.path.isfile(file):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long)
        raise UserError(f"{file}: no such file; give --input FILE, or NAME=FILE for the input of that name")
    index = None if file == Path(argument) else _input_named(model, argument.partition("=")[0], f"--input {argument}")
    if file.suffix.lower() != ".npz":
        yield _Part(file, index)
        return
    members = _archive(file)
    for key, values in members.items():
        is_unnamed = key.startswith("arr_") or len(members) == len(model.graph.inputs) == 1
        yield _Part(file, index if is_unnamed or index is not None else _input_named(model, key, str(file)), values)


def _input_named(model: ModelFile, name: str, where: str) -> int:
    """Find an input by its tensor's name, or by that in the model's signature: `x` for `serving_default_x:0`."""
    names = {model.graph.tensors[index].name: index for index in model.graph.inputs}
    short = {each.removeprefix("serving_default_").partition(":")[0]: index for each, index in names.items()}
    if name not in short | names:
        raise UserError(f"{where}: the model has no input '{name}'; {suggestion(name, short)}")
    return (short | names)[name]


def _archive(file: Path) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > arrays.MAX_BYTES:
                raise UserError(f"{file}: it holds more than the limit of 1 GiB; give fewer samples")
        with np.load(file) as loaded:
            members = {key: loaded[key] for key in loaded.files}
        if members and all(values.dtype.kind in "biuf" for values in members.values()):
            return members
    except UserError:
        raise
    except Exception:  # zipfile, zlib and numpy raise many kinds
        pass
    raise UserError(f"{file}: this is not a readable .npz file of numbers; write it with numpy.savez")


def _assigned(model: ModelFile, parts: Sequence[_Part]) -> list[_Part]:
    named = {part.tensor for part in parts}
    others, unnamed = (
        [index for index in model.graph.inputs if index not in named],
        sum(p.tensor is None for p in parts),
    )
    if unnamed and (not others or unnamed % len(others)):
        names = ", ".join(f"'{model.graph.tensors[index].name}'" for index in model.graph.inputs)
        found = f"it takes {counted(len(model.graph.inputs), 'input')} ({names}), and got {counted(len(parts), 'file')}"
        raise model.error(f"{found}; give --input once for each input, in order, or only some as --input NAME=FILE")
    turns = cycle(others)
    return [part._replace(tensor=next(turns)) if part.tensor is None else part for part in parts]


def _samples(target: Target, values: Array | None) -> tuple[list[Array], str]:
    """Read a file as samples for its input, and say how its values were scaled."""
    file, suffix = target.file, target.file.suffix.lower()
    if suffix in media.IMAGE_SUFFIXES:
        return media.read_image(target)
    if suffix in media.SOUND_SUFFIXES:
        return media.read_sound(target)
    if suffix in arrays.RAW_SUFFIXES:
        return _cut(target, _raw(target)), ""
    if values is None and suffix not in (".npy", *arrays.TEXT_SUFFIXES) and not _is_npy(file):
        kinds = ".npy, .npz, an image, .wav, numbers in .txt or .csv, or raw bytes in .bin"
        raise UserError(f"{file}: its name does not say what it holds; an input is {kinds}")
    if values is None:
        values = arrays.read_text(file).values if suffix in arrays.TEXT_SUFFIXES else arrays.read_npy(file)
    samples = _cut(target, values)
    stored, note = stored_values(np.stack(samples), target)
    return [np.asarray(x) for x in stored], note


def _is_npy(file: Path) -> bool:
    return arrays.read_bytes(file).startswith(np.lib.format.MAGIC_PREFIX)


def _raw(target: Target) -> Array:
    content, x, wanted = arrays.read_bytes(target.file), target.tensor, _of_one_sample(target)
    size = np.dtype(x.dtype).itemsize * math.prod(filter(None, wanted or ()))
    if not content or len(content) % size:
        amount = f"a multiple of {size:,}" if None in (wanted or [None]) else f"{size:,}"
        needed = f"'{x.name}' is {x.dtype} {spelled(wanted)}, so a sample takes {amount}"
        raise target.error(f"it has {counted(len(content), 'byte')}, but {needed}; write only its values")
    return np.frombuffer(content, x.dtype).copy()


def _of_one_sample(target: Target) -> Pattern | None:
    """Close an open first axis that counts samples, where all inputs have one."""
    graph, wanted = target.graph, target.pattern
    tensors = [graph.tensors[index] for index in graph.inputs]
    is_batched = all(0 in x.open_axes and is_batch(graph, x, 0) for x in tensors if x.open_axes)
    return (target.tensor.shape[0], *wanted[1:]) if wanted and wanted[0] is None and is_batched else wanted


def _cut(target: Target, values: Array) -> list[Array]:
    """Cut an array into samples of the input's shape. Axes of length 1 may be missing, and the values may be flat."""
    wanted = _of_one_sample(target)
    if values.size and fits(values.shape, wanted):
        return [values]
    if wanted is not None and values.size:
        size, is_flat = math.prod(filter(None, wanted)), values.ndim == 1
        for stack in (values[None], values):
            if stack.ndim and (shape := _with_ones(stack.shape[1:], wanted)) is not None:
                return _split(target, stack.reshape(-1, *shape))
        if is_flat and values.size % size == 0 and wanted.count(None) < 2:
            shape = tuple(values.size // size if n is None else n for n in wanted)
            return _split(target, values.reshape(-1, *shape))
    found, x = f"it holds {values.dtype} {list(values.shape)}", target.tensor
    is_transposed = wanted is not None and sorted(n for n in values.shape if n > 1) == sorted(
        n for n in wanted if n and n > 1
    )
    fix = ", with its axes in that order" if is_transposed else ", or a stack of those"
    raise UserError(f"{target.file}: {found}; the model takes {x.dtype} {spelled(target.pattern)}{fix}")


def _with_ones(shape: Sequence[int], wanted: Pattern) -> tuple[int, ...] | None:
    """Give the input's shape, if this one differs from it only by axes of length 1."""
    for own in (shape, [n for n in shape if n != 1]):
        if fits(tuple(own), tuple(n for n in wanted if n != 1)):
            lengths = iter(own)
            return tuple(1 if n == 1 else next(lengths) for n in wanted)
    return None


def _split(target: Target, stack: Array) -> list[Array]:
    _require_few(target.file, len(stack))
    return [np.asarray(x) for x in stack]


def _require_few(file: Path, samples: int) -> None:
    if samples > MAX_SAMPLES:
        raise UserError(f"{file}: {samples:,} samples are more than the limit of {MAX_SAMPLES:,}; give fewer")
