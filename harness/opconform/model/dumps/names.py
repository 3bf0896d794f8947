"""Which tensor each file of a folder of dumps holds, by its name."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from opconform.errors import UserError
from opconform.formats.graph import Graph
from opconform.model.arrays import RAW_SUFFIXES, TEXT_SUFFIXES

MAX_FILES = 2**16
_SUFFIXES = (".npy", *RAW_SUFFIXES, *TEXT_SUFFIXES)
# 5, layer_05, 05_conv_2d; 5_1 for a second output.
_NUMBERED = re.compile(r"(?:layer|op|node)?_?([0-9]{1,9})(?:_(?:out|output)?([0-9]{1,4})|_([a-z].*))?")


class Named(NamedTuple):
    files: Mapping[int, Path]  # by the index of the tensor
    unknown: Sequence[Path]


def find_dumps(folder: Path, graph: Graph) -> Named:
    if not os.path.isdir(folder):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        raise UserError(f"{folder}: no such folder; give --dumps one that has a file for each layer's output")
    files = sorted(islice(_files(folder), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise UserError(f"{folder}: it has more than the limit of {MAX_FILES:,} files; keep only the dumps in it")
    stems = {
        file: _plain(str(file.relative_to(folder).with_suffix("")))
        for file in files
        if file.suffix.lower() in _SUFFIXES
    }
    names = _tensors_by_name(graph)
    # Exporters name tensors by numbers too. Those count as names only if all numbers here are.
    if not all(stem in names for stem in stems.values() if stem.isdigit()):
        names = {name: found for name, found in names.items() if not name.isdigit()}
    numbered = {
        file: number for file, stem in stems.items() if stem not in names and (number := _number(file, stem, graph))
    }
    outputs = _outputs_by_layer(graph, {position for position, _ in numbered.values()})
    found: dict[int, Path] = {}
    for file, stem in stems.items():
        position, place = numbered.get(file, (-1, 0))
        indices = names.get(stem) or outputs.get(position, ())[place : place + 1]
        if len(indices) > 1:
            raise UserError(f"{file}: {len(indices)} tensors have this name; name the file by its layer's number")
        for index in indices:
            if found.setdefault(index, file) != file:
                raise UserError(f"{file}: {found[index].name} is a dump of the same tensor; keep one of them")
    if not found:
        examples = "by its layer's number, as 5.bin, 05.npy or 5.txt, or by its tensor's name"
        raise UserError(f"{folder}: no file in it is a dump of this model; name each {examples}")
    return Named(
        found, sorted(set(files) - {*found.values(), *(file for file, (_, place) in numbered.items() if not place)})
    )


def _files(folder: Path) -> Iterator[Path]:
    """A tensor's name may have slashes, and so make folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (file for name in names if not name.startswith(".") and (file := Path(parent, name)).is_file())


def _plain(name: str) -> str:
    """Give what is left of a name once it has been made a file's."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def _tensors_by_name(graph: Graph) -> dict[str, set[int]]:
    """A converter joins fused names with semicolons. The first alone serves too, unless it is another's whole name."""
    whole, first = defaultdict(set), defaultdict(set)
    for index in (*graph.inputs, *(index for node in graph.nodes for index in node.outputs)):
        whole[_plain(graph.tensors[index].name)].add(index)
        first[_plain(graph.tensors[index].name.partition(";")[0])].add(index)
    ends = {"input": graph.inputs, "output": graph.outputs}
    usual = {
        f"{word}{gap}{n}": {index} for word, each in ends.items() for n, index in enumerate(each) for gap in ("", "_")
    }
    return usual | {word: set(each[:1]) for word, each in ends.items()} | first | whole


def _number(file: Path, stem: str, graph: Graph) -> tuple[int, int] | None:
    """Read a layer's position, and which of its outputs is meant."""
    if not (match := _NUMBERED.fullmatch(stem)):
        return None
    if int(match[1]) >= len(graph.nodes):
        raise UserError(f"{file}: the model's layers are 0 to {len(graph.nodes) - 1}; number the files as `check` does")
    return int(match[1]), int(match[2] or 0)


def _outputs_by_layer(graph: Graph, dumped: set[int]) -> dict[int, tuple[int, ...]]:
    """List each layer's outputs. Those of a group go by the number of its last node, if that has a dump."""
    outputs = {position: node.outputs for position, node in enumerate(graph.nodes)}
    last = {
        whole: position for position, node in enumerate(graph.nodes) if (whole := node.behavior.part_of) is not None
    }
    for whole, position in last.items():
        if position > whole and position in dumped:
            outputs[position], outputs[whole] = outputs[whole], ()
    return outputs
