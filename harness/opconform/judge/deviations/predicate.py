"""A deviation's `when`: the cases that it speaks of."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.judge.deviations.conditions import Comparison, Condition, Vocabulary, one_or_more, read_condition
from opconform.ops.features import (
    FLAGS,
    MEASURES,
    WINDOW_NAMES,
    WORDS,
    Feature,
    feature_names,
    general_features,
    window_features,
)
from opconform.spec.document import Node, require_known, words_of

Conditions = Mapping[str, Condition]  # by feature; all must hold

_KIND = ("op", "dtype")


class Facts:
    """A case's features, each worked out when it is first asked for."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.kind = case.op, case.inputs[0].dtype
        self._known: dict[str, Feature] = dict(zip(_KIND, self.kind, strict=True))
        self._asked: set[object] = set()

    def get(self, name: str) -> Feature | None:
        if name in self._known:
            return self._known[name]
        if name in MEASURES:
            with np.errstate(all="ignore"):
                self._known[name] = MEASURES[name](self.case)
        elif (source := window_features if name in WINDOW_NAMES else general_features) not in self._asked:
            self._asked.add(source)
            self._known |= source(self.case)
        return self._known.get(name)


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
    return all(
        any(test.holds(facts.get(name), facts.get) for test in conditions[name]) for name in names if name in conditions
    )


@cache
def case_vocabulary() -> Vocabulary:
    """The words of each feature of a case."""
    words = defaultdict(list, {name: list(own) for name, own in WORDS.items()})
    words |= {name: ["true", "false"] for name in FLAGS}
    for op in ops.operators().values():
        words["op"] += [op.name, *op.aliases]
        for name, parameter in op.attributes.items():
            words[name] += ["true", "false"] if parameter.kind is bool else words_of(parameter.kind)
    return {name: tuple(dict.fromkeys(words[name])) for name in feature_names()}


def read_predicate(node: Node) -> Predicate:
    return Predicate(tuple(map(_read_conditions, one_or_more(node))))


def _read_conditions(node: Node) -> Conditions:
    fields = node.fields("when")
    require_known(fields, feature_names(), "a case", "feature")
    if "op" not in fields:
        raise node.error("the conditions need 'op'; a deviation should be as narrow as its cause")
    cheapest_first = sorted(fields, key=lambda name: (name in MEASURES, name in WINDOW_NAMES))
    conditions = {name: read_condition(name, fields[name], case_vocabulary()) for name in cheapest_first}
    named = (test for test in conditions["op"] if isinstance(test, Comparison) and not test.with_feature)
    return conditions | {"op": tuple(replace(test, operand=ops.operator(str(test.operand)).name) for test in named)}
