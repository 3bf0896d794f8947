"""From a case to a TFLite operation and back, as the operator's entry says."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats import require_scales_suffice
from opconform.formats.graph import GraphTensor, LeftOut, Node, Reading, Tensors, View
from opconform.formats.reading import description, valid_case
from opconform.formats.tflite.entry import Attributes, Builtin, Constant, Custom
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.table import entries, readers
from opconform.formats.tflite.writer import Operation


def operation_of(case: Case, *, optional_bias: bool = False) -> Operation:
    """Convert a case to what the writer takes. Raises `NotImplementedError`."""
    builtin = next((each for each in entries().get(case.op, ()) if each.when(case)), None)
    if builtin is None:
        raise NotImplementedError(f"opconform does not write {case.op} as TFLite")
    require_scales_suffice(case, "TFLite")
    case = builtin.prepare(case if optional_bias else builtin.add_bias(case))
    options: dict[str, Any] = {}
    for part in builtin.options:
        options.update(part.write(case))
    return Operation(
        builtin.name,
        _written_operands(builtin, case),
        case.outputs[: len(case.outputs) - len(builtin.state)],
        builtin.options_table,
        options,
        builtin.version(case),
        custom=isinstance(builtin, Custom),
        state=builtin.state,
        intermediates=builtin.intermediates(case),
    )


def _written_operands(builtin: Builtin, case: Case) -> list[Tensor | None]:
    ours = case.operands
    if builtin.operands is None:
        return ours
    theirs: list[Tensor | None] = []
    for operand in builtin.operands:
        if not isinstance(operand, Constant):
            theirs.append(ours[operand] if operand < len(ours) else None)
        elif constant := operand.write(case):
            theirs.append(constant)
    return [replace(x, constant=False) if x and i in builtin.state else x for i, x in enumerate(theirs)]


@dataclass(frozen=True)
class TFLiteNode(Node):
    options: Mapping[str, Any]
    options_table: str = ""
    stated: frozenset[str] = frozenset()  # the options that are not at their defaults, known to the schema or not
    intermediates: tuple[int, ...] = ()

    @property
    def tensors(self) -> tuple[int, ...]:
        return super().tensors + self.intermediates

    def read(self, tensors: Tensors) -> Reading:
        name, builtin = readers().get(self.operator, ("", None))
        if builtin is None or name not in ops.operators():
            raise LeftOut(f"opconform has no operator for {self.operator}")
        places = self._in_our_order(builtin)
        indices = tuple(index for index in places if index is not None)
        if not indices or not self.outputs:
            raise LeftOut("it has no input, or no output")
        if self.state != tuple(index for place, index in enumerate(self.operands) if place in builtin.state):
            raise LeftOut("its state is not in variable tensors")
        inputs = builtin.read_inputs([tensors[index] for index in indices])
        if all(x.constant for x in inputs):
            inputs[0] = replace(inputs[0], constant=False)
        outputs = [description(tensors[index].as_tensor()) for index in self.results]
        attributes = self._attributes(name, builtin, tensors[indices[0]], tensors)
        present = iter(inputs)
        operands = [None if index is None else next(present) for index in places]
        case = valid_case(name, attributes, operands, outputs)
        for ours, index in zip(builtin.intermediates(case), self.intermediates, strict=False):
            if ours.is_quantized and not _is_quantized_as(tensors[index], ours):
                raise LeftOut(f"its intermediate tensor has a scale or a zero point that opconform's {name} lacks")
        return Reading(case, tuple(map(View, range(len(outputs)))))

    def _in_our_order(self, builtin: Builtin) -> list[int | None]:
        """The tensor at each place of our signature, up to the last that is present."""
        if builtin.operands is None:
            places = list(self.operands)
        else:
            if any(index is not None for index in self.operands[len(builtin.operands) :]):
                raise LeftOut(f"it has {len(self.operands)} operands, of which opconform knows {len(builtin.operands)}")
            pairs = zip(builtin.operands, self.operands, strict=False)
            by_place = {operand: index for operand, index in pairs if isinstance(operand, int)}
            places = [by_place.get(place) for place in range(max(by_place, default=-1) + 1)]
        while places and places[-1] is None:
            places.pop()
        return places

    def _attributes(self, op: str, builtin: Builtin, x: GraphTensor, tensors: Tensors) -> Attributes:
        """Read the attributes. Every option that the node sets must be read, or the case is another computation."""
        if self.options and self.options_table != builtin.options_table:
            raise LeftOut(f"it has the options of another operator, {self.options_table}")
        operands = [None if index is None else tensors[index] for index in self.operands]
        outputs, intermediates = ([tensors[index] for index in each] for each in (self.outputs, self.intermediates))
        reader = NodeReader(x, operands, outputs, self.options, intermediates)
        attributes: Attributes = {}
        for position, operand in enumerate(builtin.operands or ()):
            if isinstance(operand, Constant):
                attributes |= operand.read(reader, position)
        for part in builtin.options:
            attributes |= part.read(reader)
        if unread := sorted(self.stated - reader.options_read):
            raise LeftOut(f"opconform's {op} has no option {', '.join(unread)}")
        return attributes


def _is_quantized_as(theirs: GraphTensor, ours: Tensor) -> bool:
    return (theirs.scales.tolist(), theirs.zero_points.tolist()) == (ours.scales.tolist(), ours.zero_points.tolist())
