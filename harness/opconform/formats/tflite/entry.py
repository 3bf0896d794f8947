"""An entry of the table `TFLITE`: how a case is written as a node, how a node is read as a case, and its version.

    TFLITE = {"less": Builtin("LESS", "LessOptions", versions={"int8": 2})}

The key is our operator. Where TFLite has several operators for it, the entry is a tuple of them.
Names of operators, tables and options are those of the schema's Python classes.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.graph import GraphTensor
from opconform.formats.tflite.node_reader import NodeReader

Attributes = dict[str, Any]


class Options(NamedTuple):
    """Some fields of an options table, in both directions."""

    write: Callable[[Case], Mapping[str, Any]]
    read: Callable[[NodeReader], Attributes]


class Constant(NamedTuple):
    """An operand that holds what is an attribute here, in both directions. `read` also gets its position."""

    write: Callable[[Case], Tensor | None]  # None leaves out a last operand
    read: Callable[[NodeReader, int], Attributes] = lambda node, position: {}


def as_tensors(inputs: Sequence[GraphTensor]) -> list[Tensor]:
    return [x.as_tensor() for x in inputs]


@dataclass(frozen=True)
class Builtin:
    """One of TFLite's operators. Unless it says otherwise, its operands and outputs are the case's, in order.

    Writing raises `NotImplementedError` for what TFLite lacks, and reading `LeftOut` for what we lack.
    """

    name: str
    options_table: str = ""
    options: Sequence[Options] = ()
    _: KW_ONLY
    # In TFLite's order. A number is the case's input at that place in our signature; one that is absent becomes -1.
    operands: Sequence[int | Constant] | None = None
    # The positions of the operands that are variable tensors. Their new values are the case's last outputs, in order.
    state: Sequence[int] = ()

    # The version that the converter writes is the first whose kernels had the node's types and options. A delegate
    # takes only the versions that it knows, and may ignore an option that came with a later one. Where the converter's
    # exporter and its post-training quantizer disagree, as for int16, the higher version stands.
    versions: Mapping[str, int] = field(default_factory=dict)  # by the dtype of the case's first input; else 1
    features: Mapping[int, Callable[[Case], bool]] = field(default_factory=dict)  # versions that some cases need

    # Writing.
    when: Callable[[Case], bool] = lambda case: True  # of several, the first that applies is written
    add_bias: Callable[[Case], Case] = lambda case: case  # one that is optional here and in Micro, but not in LiteRT
    prepare: Callable[[Case], Case] = lambda case: case  # gives the tensors the layout and scales that TFLite wants
    intermediates: Callable[[Case], Sequence[Tensor]] = lambda case: ()  # tensors that only carry quantization

    # Reading.
    read_inputs: Callable[[Sequence[GraphTensor]], list[Tensor]] = as_tensors  # those that are present, in our order

    def version(self, case: Case) -> int:
        by_type = self.versions.get(case.inputs[0].dtype, 1)
        return max([by_type, *(version for version, needed in self.features.items() if needed(case))])


class Custom(Builtin):
    """A custom operator, by its name. Its options are written as a FlexBuffer map, and it is never read."""


def require(possible: bool, feature: str) -> None:
    """Decline a case for what TFLite lacks."""
    if not possible:
        raise NotImplementedError(f"TFLite has no {feature}")
