"""The lengths of axes that a model leaves open."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from opconform.core.tensor import Shape
from opconform.errors import UserError, suggestion
from opconform.formats.graph import MAX_ACTIVATION_BYTES, MAX_AXES, Graph, GraphTensor
from opconform.model.inputs import Given
from opconform.model.source import ModelFile

Pattern = tuple[int | None, ...]  # a shape, with None for an open axis

# Small ones first. Images are often halved five times, and audio is cut into windows of some hundred samples.
_IMAGE_LENGTHS = (64, 48, 32, 128, 224, 256, 320, 512)
_OTHER_LENGTHS = (16, 64, 128, 256, 512, 576, 1024, 4096, 16000, 1)
_NO_BATCH = re.compile("seq|len|time|frame|step|sample", re.IGNORECASE)


def with_stated_shapes(model: ModelFile, arguments: Sequence[str]) -> Given:
    """Read the values of `--shape`. Those without a name are for the open inputs, in order."""
    graph, shapes, lengths = model.graph, {}, {}
    by_name = {graph.tensors[index].name: index for index in graph.inputs}
    axes = {name for index in graph.inputs for name in graph.tensors[index].axis_names if name}
    unnamed = iter([index for index in graph.inputs if graph.tensors[index].is_open] or graph.inputs)
    for argument in arguments:
        name, _, text = argument.rpartition("=")
        shape = _parsed(text, argument)
        if name in axes and name not in by_name and len(shape) == 1:
            lengths[name] = shape[0]
            continue
        if name and name not in by_name:
            raise model.error(
                f"--shape {argument}: it has no input '{name}'; {suggestion(name, [*by_name, *sorted(axes)])}"
            )
        if (index := by_name[name] if name else next(unnamed, None)) is None:
            raise model.error(f"--shape {argument}: it has no further open input; remove it")
        if not fits(shape, pattern(x := graph.tensors[index])):
            raise model.error(
                f"--shape {argument}: input '{x.name}' is {spelled(pattern(x))}; change only the axes with ?"
            )
        shapes[index] = shape
    return Given(shapes=shapes, lengths=lengths)


def _parsed(text: str, argument: str) -> Shape:
    words = re.split(r"\s*[x×,]\s*|\s+", text.strip("[]() ,").lower())
    if len(words) > MAX_AXES or not all(re.fullmatch(r"[1-9][0-9]{0,8}", word) for word in words):
        raise UserError(
            f"--shape {argument}: a shape is 1 to {MAX_AXES} lengths from 1, as in 1x3x224x224 or NAME=1,128"
        )
    return tuple(map(int, words))


def pattern(x: GraphTensor) -> Pattern | None:
    """Give an input's shape as the file has it. None stands for any."""
    return tuple(None if axis in x.open_axes else n for axis, n in enumerate(x.shape)) if x.has_rank else None


def stated_pattern(graph: Graph, index: int, given: Given) -> Pattern | None:
    """The same with what the user has stated."""
    x = graph.tensors[index]
    if index in given.shapes or (own := pattern(x)) is None:
        return given.shapes.get(index)
    return tuple(given.lengths.get(_name(x, axis)) if n is None else n for axis, n in enumerate(own))


def fits(shape: Shape, wanted: Pattern | None) -> bool:
    return wanted is None or (
        len(shape) == len(wanted) and all(n in (m, None) for m, n in zip(shape, wanted, strict=True))
    )


def spelled(shape: Pattern | None) -> str:
    return "of any shape" if shape is None else f"[{', '.join('?' if n is None else str(n) for n in shape)}]"


def in_words(model: ModelFile, shapes: Mapping[int, Shape]) -> str:
    return ", ".join(f"'{model.graph.tensors[index].name}' as {list(shape)}" for index, shape in shapes.items())


def is_batch(graph: Graph, x: GraphTensor, axis: int) -> bool:
    """Guess whether an open axis counts samples: a first one does, unless its name says otherwise."""
    inputs = (graph.tensors[index] for index in graph.inputs)
    first = {_name(each, 0) for each in inputs if len(each.shape) > 1} - {""}
    name = _name(x, axis)
    leads = name in first or (axis == 0 and len(x.shape) > 1)
    return "batch" in name.lower() or (leads and not _NO_BATCH.search(name))


def candidates(model: ModelFile, given: Given) -> Iterator[tuple[dict[int, Shape], set[int]]]:
    """Yield shapes for the inputs, the likeliest first, each time with the inputs for which they were picked."""
    graph = model.graph
    known = {index: samples[0].shape for index, samples in given.samples.items()}
    met = [
        (graph.tensors[i], axis, shape[axis])
        for i, shape in {**given.shapes, **known}.items()
        for axis in graph.tensors[i].open_axes
    ]
    given = replace(given, lengths={_name(x, axis): n for x, axis, n in met if _name(x, axis)} | dict(given.lengths))
    patterns = {index: _required_pattern(model, index, given) for index in graph.inputs if index not in known}
    free = [
        (index, axis)
        for index, each in patterns.items()
        for axis, n in enumerate(each)
        if n is None and not is_batch(graph, graph.tensors[index], axis)
    ]
    usual = _IMAGE_LENGTHS if any(len(patterns[index]) > 3 for index, _ in free) else _OTHER_LENGTHS
    hinted = [n for _, _, n in met] + [graph.tensors[index].shape[axis] for index, axis in free]
    # In a further input of three axes, an inner one without a name is likely the batch of a recurrent state.
    likely = [
        (index, axis)
        for index, axis in free
        if index == graph.inputs[0] or (len(patterns[index]), axis) != (3, 1) or _name(graph.tensors[index], axis)
    ]
    for length in dict.fromkeys([*(n for n in hinted if n > 1), *usual] if free else [1]):
        for varied in dict.fromkeys((tuple(likely), tuple(free))):
            shapes = {
                index: tuple(
                    (length if (index, axis) in varied else graph.tensors[index].shape[axis]) if n is None else n
                    for axis, n in enumerate(each)
                )
                for index, each in patterns.items()
            }
            if 8 * sum(map(math.prod, shapes.values())) <= MAX_ACTIVATION_BYTES:
                yield known | shapes, {index for index, _ in free}


def _required_pattern(model: ModelFile, index: int, given: Given) -> Pattern:
    if (found := stated_pattern(model.graph, index, given)) is None:
        raise model.error(f"it states no shape for input '{model.graph.tensors[index].name}'; give --shape or --input")
    if 8 * math.prod(filter(None, found)) > MAX_ACTIVATION_BYTES:
        raise model.error(
            f"an input of {spelled(found)} has more than the limit of 2^27 values; give a smaller --shape"
        )
    return found


def _name(x: GraphTensor, axis: int) -> str:
    return x.axis_names[axis] if axis < len(x.axis_names) else ""
