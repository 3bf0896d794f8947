"""The usual parts of an entry. Each states once how something is both written and read."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.graph import LeftOut
from opconform.formats.tflite.entry import Attributes, Constant, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.ops.weighted.dynamic import is_asymmetric

USUAL_VERSIONS = {"int8": 2, "int16": 3}


def option(name: str, attribute: str, default: Any = None) -> Options:
    """An option that has an attribute's value. `default` is for a node that has no table of options."""
    return Options(lambda case: {name: case.attrs[attribute]}, lambda node: {attribute: node.option(name, default)})


def enum_option(name: str, attribute: str, codes: Mapping[str, int]) -> Options:
    """An option that has a code for each value of an attribute."""

    def write(case: Case) -> dict[str, int]:
        word = case.attrs[attribute]
        require(word in codes, f"{attribute} {word if isinstance(word, str) else 'to any range'}")
        return {name: codes[word]}

    return Options(write, lambda node: {attribute: node.enum(name, codes)})


def fixed_option(name: str, value_of: Callable[[Case], Any]) -> Options:
    """An option that only repeats what the tensors say, such as the number of outputs."""

    def read(node: NodeReader) -> Attributes:
        node.ignore(name)
        return {}

    return Options(lambda case: {name: value_of(case)}, read)


def integers(attribute: str, what: str = "") -> Constant:
    """An int32 operand that holds an attribute's list of integers. `what` is its name in messages."""
    return Constant(
        lambda case: int32_constant(case.attrs[attribute]),
        lambda node, position: {attribute: tuple(node.integers(position, what or attribute))},
    )


def integer(attribute: str) -> Constant:
    """An int32 operand that holds an attribute's one integer."""

    def read(node: NodeReader, position: int) -> Attributes:
        values = node.integers(position, attribute)
        if len(values) != 1:
            raise LeftOut(f"it states {len(values)} values as its {attribute}")
        return {attribute: values[0]}

    return integers(attribute)._replace(read=read)


def int32_constant(values: ArrayLike) -> Tensor:
    data = np.array(values, np.int32)
    return Tensor("int32", data.shape, data, constant=True)


def rank_above(rank: int) -> Callable[[Case], bool]:
    """A feature for `Builtin.features`: the first input has more axes than this."""
    return lambda case: len(case.inputs[0].shape) > rank


ACTIVATION = enum_option("fusedActivationFunction", "activation", {"none": 0, "relu": 1, "relu_n1_to_1": 2, "relu6": 3})
ASYMMETRIC_INPUT = Options(
    lambda case: {"asymmetricQuantizeInputs": is_asymmetric(case)},
    lambda node: {"asymmetric_input": bool(node.option("asymmetricQuantizeInputs", False))},
)
