"""A deviation's `when`: the cases that it speaks of."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.judge.deviations.conditions import Comparison, Condition, Vocabulary, one_or_more, read_condition
from opconform.ops.describe import declared_features, feature_groups
from opconform.ops.features import Features, Value, Values
from opconform.registry import table
from opconform.spec.document import Node, require_known

Conditions = Mapping[str, Condition]  # by feature; all must hold

_KIND = ("op", "dtype")


class Facts:
    """A case's features, each worked out when it is first asked for."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.kind = case.op, ops.operator(case.op).main_input(case).dtype
        self._known: dict[Features, Values] = {}

    def get(self, name: str) -> Value | None:
        if name in _KIND:
            return self.kind[_KIND.index(name)]
        if (group := feature_groups(self.case.op).get(name)) is None:
            return None
        if group not in self._known:
            with np.errstate(all="ignore"):
                self._known[group] = group.of(self.case)
        return self._known[group].get(name)


@dataclass(frozen=True)
class Predicate:
    """It holds if any alternative does."""

    alternatives: tuple[Conditions, ...]
    _by_kind: dict[tuple[str, str], list[Conditions]] = field(default_factory=dict, compare=False, repr=False)

    def may_hold_for(self, operators: Collection[str]) -> bool:
        tests = (test for each in self.alternatives for test in each["op"])
        return any(test.holds(op, lambda name: None) for test in tests for op in operators)

    def holds(self, facts: Facts) -> bool:
        if (possible := self._by_kind.get(facts.kind)) is None:  # most cases need no more than this test
            possible = self._by_kind[facts.kind] = [each for each in self.alternatives if _all_hold(each, _KIND, facts)]
        return bool(possible) and any(_all_hold(each, each.keys(), facts) for each in possible)


def _all_hold(conditions: Conditions, names: Iterable[str], facts: Facts) -> bool:
    return all(
        any(test.holds(facts.get(name), facts.get) for test in conditions[name]) for name in names if name in conditions
    )


@table
def case_vocabulary(named: tuple[str, ...] = ()) -> Vocabulary:
    """The words of every operator's features. Where one has words for another's number, the `named` ones decide."""
    words: dict[str, dict[str, None]] = defaultdict(dict)
    for op in ops.operators():
        for name, feature in declared_features(op).items():
            if not feature.only_in_causes:
                words[name] |= dict.fromkeys(feature.words)
    for op in named:
        words |= {name: {} for name, feature in declared_features(op).items() if name in words and not feature.words}
    return {name: tuple(words[name]) for name in sorted(words)}


def read_predicate(node: Node) -> Predicate:
    return Predicate(tuple(map(_read_conditions, one_or_more(node))))


def _read_conditions(node: Node) -> Conditions:
    fields = node.fields("when")
    require_known(fields, case_vocabulary(), "a case", "feature")
    if "op" not in fields:
        raise node.error("the conditions need 'op'; a deviation should be as narrow as its cause")
    tests = (test for test in read_condition("op", fields["op"], case_vocabulary()) if isinstance(test, Comparison))
    on_op = tuple(
        replace(test, operand=ops.operator(str(test.operand)).name) for test in tests if not test.with_feature
    )
    named = tuple(str(test.operand) for test in on_op if not test.sign) or tuple(ops.operators())
    costly = {name for op in named for name, group in feature_groups(op).items() if group.reads_values}
    cheapest_first = sorted(fields, key=costly.__contains__)
    return {name: read_condition(name, fields[name], case_vocabulary(named)) for name in cheapest_first} | {"op": on_op}
