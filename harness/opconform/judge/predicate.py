"""Conditions on a case's features, such as `{op: softmax, dtype: [int8, uint8], exp_sum: ">= 2^9"}`."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opconform.case import Case
from opconform.ops.features import MEASURES, WINDOW_NAMES, Feature, feature_names, general_features, window_features
from opconform.spec.document import Node, require_known

_COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "": operator.eq,
}
_TEST = re.compile(r"\s*(>=|<=|!=|>|<|)\s*(\S+?)\s*")
_KIND = ("op", "dtype")
_POWER_OF_TWO = re.compile(r"2\^(-?\d{1,3})")


class Facts:
    """A case's features, each worked out when it is first asked for."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self.kind = case.op, case.inputs[0].dtype
        self._known: dict[str, Feature] = dict(zip(_KIND, self.kind, strict=True))
        self._asked: set[object] = set()

    def get(self, name: str) -> Feature | None:
        if name in self._known:
            return self._known[name]
        if name in MEASURES:
            with np.errstate(all="ignore"):
                self._known[name] = MEASURES[name](self._case)
        elif (source := window_features if name in WINDOW_NAMES else general_features) not in self._asked:
            self._asked.add(source)
            self._known |= source(self._case)
        return self._known.get(name)


@dataclass(frozen=True)
class _Test:
    comparison: str
    operand: float | str  # a word, or after a comparison perhaps another feature

    def holds(self, value: Feature | None, facts: Facts) -> bool:
        operand: Feature | None = self.operand
        if isinstance(value, str | bool):
            return self.comparison in ("", "!=") and _COMPARISONS[self.comparison](str(value).lower(), operand)
        if isinstance(operand, str):
            operand = facts.get(operand)
        return (
            isinstance(value, int | float)
            and isinstance(operand, int | float)
            and _COMPARISONS[self.comparison](value, operand)
        )


Conditions = Mapping[str, tuple[_Test, ...]]  # they hold if each feature passes one of its tests


@dataclass(frozen=True)
class Predicate:
    """It holds if any alternative does."""

    alternatives: tuple[Conditions, ...]
    _by_kind: dict[tuple[str, str], list[Conditions]] = field(default_factory=dict, compare=False, repr=False)

    def holds(self, facts: Facts) -> bool:
        if (possible := self._by_kind.get(facts.kind)) is None:  # most cases need no more than this test
            possible = self._by_kind[facts.kind] = [each for each in self.alternatives if _all_hold(each, _KIND, facts)]
        return bool(possible) and any(_all_hold(each, each.keys(), facts) for each in possible)


def _all_hold(conditions: Conditions, names: Iterable[str], facts: Facts) -> bool:
    for name in names:
        if name in conditions:
            value = facts.get(name)
            if not any(test.holds(value, facts) for test in conditions[name]):
                return False
    return True


def read_predicate(node: Node) -> Predicate:
    return Predicate(tuple(map(_read_conditions, node.value if isinstance(node.value, list) else [node])))


def _read_conditions(node: Node) -> Conditions:
    fields = node.fields("when")
    require_known(fields, feature_names(), "a case", "feature")
    if "op" not in fields:
        raise node.error("the conditions need 'op'; a deviation should be as narrow as its cause")
    cheapest_first = sorted(fields, key=lambda name: (name in MEASURES, name in WINDOW_NAMES))
    return {name: _read_tests(name, fields[name]) for name in cheapest_first}


def _read_tests(name: str, node: Node) -> tuple[_Test, ...]:
    tests = []
    for entry in node.value if isinstance(node.value, list) else [node]:
        match = _TEST.fullmatch(entry.value.lower()) if isinstance(entry.value, str) else None
        operand = _operand(match[2]) if match else ""
        if not match or (match[1] not in ("", "!=") and isinstance(operand, str) and operand not in feature_names()):
            raise entry.error(f'{name} is {entry.quote()}; it takes a value, a comparison such as ">= 2^31", or a list')
        tests.append(_Test(match[1], operand))
    return tuple(tests)


def _operand(text: str) -> float | str:
    if power := _POWER_OF_TWO.fullmatch(text):
        return float(2.0 ** int(power[1]))
    try:
        return float(text)
    except ValueError:
        return text
