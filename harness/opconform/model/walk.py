"""Running a graph: the order of its layers, its subgraphs, and the state that one frame leaves for the next.

A walk computes no layer. It asks a function, which may be a reference, a backend or a device's dumps.
"""

from collections import ChainMap
from collections.abc import Callable, MutableMapping, Sequence
from itertools import count

import numpy as np

from opconform.core.tensor import Array
from opconform.formats.graph import Control, Graph, GraphTensor, Node, Variable
from opconform.model.source import Values

MAX_ITERATIONS = 2**12  # of all loops together, for one frame

Known = Sequence[Array | None]  # None where nobody could compute a value
# From a layer's position and its operands, but for the file's constants, to its results.
Compute = Callable[[int, Values], Known | None]
Scope = MutableMapping[int, Array]


class Endless(Exception):
    """The model's loops do not end."""


class Walk:
    def __init__(self, graph: Graph, compute: Compute) -> None:
        self._graph, self._compute = graph, compute
        self._held: dict[int, Array] = {}  # the variable tensors that have been written
        self._variables: dict[str, Array] = {}  # by name
        self._entered: set[int] = set()
        self._passed_over: dict[int, tuple[Scope, Known]] = {}  # subgraphs, with what they would have been given
        self._iterations = 0
        written = {index for node in graph.nodes for index in node.outputs}
        written.update(index for subgraph in graph.subgraphs for index in subgraph.inputs)
        self._scratch = {index for index, x in enumerate(graph.tensors) if not x.constant and index not in written}

    @property
    def state(self) -> dict[int | str, Array]:
        return {**self._held, **self._variables}  # type: ignore[dict-item]

    def run(self, inputs: Sequence[Array]) -> Known:
        """Run the model on one frame, and return its outputs. Raises `Endless`."""
        self._iterations = 0
        return self._call(0, {}, inputs)

    def explore(self, generate: Callable[[int], Array | None]) -> None:
        """Run the subgraphs that no frame has entered. One that no layer runs gets inputs from `generate`."""
        called = {number for node in self._graph.nodes if node.behavior.control for number in node.behavior.control[1]}
        for number, subgraph in enumerate(self._graph.subgraphs):
            if number not in called and number not in self._entered:
                self._passed_over[number] = {}, list(map(generate, subgraph.inputs))
        while self._passed_over:
            number, (scope, arguments) = self._passed_over.popitem()
            if number not in self._entered:
                self._iterations = 0
                self._call(number, scope, arguments)

    def _call(self, number: int, outer: Scope, arguments: Known) -> Known:
        subgraph = self._graph.subgraphs[number]
        self._entered.add(number)
        scope: Scope = ChainMap({}, outer) if outer else {}
        scope.update((index, x) for index, x in zip(subgraph.inputs, arguments, strict=False) if x is not None)
        for position in subgraph.positions:
            self._step(position, scope)
        return [self._value(index, scope) for index in subgraph.outputs]

    def _step(self, position: int, scope: Scope) -> None:
        node, tensors = self._graph.nodes[position], self._graph.tensors
        results: Known | None = None
        if node.behavior.control:
            results = self._steer(node, node.behavior.control, scope)
        elif node.behavior.variable:
            results = self._access(node, node.behavior.variable, scope)
        elif node.results:
            needed = [index for index in dict.fromkeys(node.inputs) if not tensors[index].constant]
            values = {index: x for index in needed if (x := self._value(index, scope)) is not None}
            results = self._compute(position, values) if len(values) == len(needed) else None
        for index, y in zip(node.results, results or (), strict=False):
            if y is not None and not tensors[index].variable:
                scope[index] = y
            elif y is not None and (index in node.state or index not in self._held):  # else it is only the first value
                self._held[index] = y

    def _value(self, index: int | None, scope: Scope) -> Array | None:
        if index is None:
            return None
        x = self._graph.tensors[index]
        if index not in scope and (x.variable or index in self._scratch):
            return self._held[index] if index in self._held else _zeros(x)
        return scope.get(index, x.data)

    def _access(self, node: Node, variable: Variable, scope: Scope) -> Known | None:
        match variable.action, [self._value(index, scope) for index in node.operands]:
            case "handle", _:
                return [np.array(variable.name)]
            case "assign", [np.ndarray() as handle, np.ndarray() as value]:
                self._variables[str(handle)] = value
            case "read", [np.ndarray() as handle] if node.outputs:
                stored = self._variables.get(str(handle))
                return [_zeros(self._graph.tensors[node.outputs[0]]) if stored is None else stored]
        return None

    def _steer(self, node: Node, control: Control, scope: Scope) -> Known | None:
        operands = [self._value(index, scope) for index in node.operands]
        match control:
            case "once", (number,) if number not in self._entered:
                return self._call(number, scope, ())
            case "call", (number,):
                return self._call(number, scope, operands)
            case "if", (yes, no) if operands and (truth := _truth(operands[0])) is not None:
                self._passed_over[no if truth else yes] = scope, operands[1:]
                return self._call(yes if truth else no, scope, operands[1:])
            case "while", (condition, body):
                return self._while(condition, body, scope, operands)
            case "loop", (body,) if len(operands) >= 2:
                return self._loop(body, scope, operands)
        return None

    def _while(self, condition: int, body: int, scope: Scope, carried: Known) -> Known | None:
        self._passed_over[body] = scope, carried
        while truth := _truth(next(iter(self._call(condition, scope, carried)), None)):
            carried = self._iterate(body, scope, carried)
        return None if truth is None else carried

    def _loop(self, body: int, scope: Scope, operands: Known) -> Known | None:
        """The body takes a count, a condition and the carried values. Its further outputs are stacked."""
        most, condition, *carried = operands
        heeds_condition, collected = condition is not None, []
        condition = condition if heeds_condition else np.array(True)
        self._passed_over[body] = scope, [np.array(0), condition, *carried]
        for number in count():
            if (truth := _truth(condition)) is None:
                return None
            if (heeds_condition and not truth) or (most is not None and not (number < most).any()):
                break
            condition, *rest = self._iterate(body, scope, [np.array(number), condition, *carried]) or [None]
            carried = rest[: len(carried)]
            collected.append(rest[len(carried) :])
        return [*carried, *map(_stacked, zip(*collected, strict=True))]

    def _iterate(self, body: int, scope: Scope, arguments: Known) -> Known:
        self._iterations += 1
        if self._iterations > MAX_ITERATIONS:
            raise Endless(f"its loops have not ended after {MAX_ITERATIONS:,} iterations, which is the limit")
        return self._call(body, scope, arguments)


def _zeros(x: GraphTensor) -> Array | None:
    """What state starts as."""
    return np.full(x.shape, x.zero_point, np.int64).astype(x.dtype) if x.is_numeric else None


def _truth(condition: Array | None) -> bool | None:
    return bool(condition.flat[0]) if condition is not None and condition.size else None


def _stacked(parts: Known) -> Array | None:
    known = [x for x in parts if x is not None]
    return np.stack(known) if len(known) == len(parts) and len({x.shape for x in known}) == 1 else None
