"""What the failing cases share and the passing ones lack, such as "stride > 1 and height = 1".

A condition always holds for every failing case. It is named only if it says more than it takes to write down: with
enough features, some conjunction fits any handful of cases by chance.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.explain.causes.observation import log2_choose
from opconform.ops.describe import declared_features
from opconform.ops.features import Feature, Values

_Proposal = tuple[str, Callable[[Any], bool], float]  # a text, its test, and the bits that it costs beyond the usual

_MOST_TESTS = 4
_BEAM = 12
_LEAST_GAIN = 4.0  # bits, after the cost of the tests
_LEAST_FAILING = 3
_LEAST_PRECISION = 0.5  # of the cases that meet the condition, the share that fails
_CERTAIN_GAIN = 60.0  # with this much, a condition helps even if most cases that meet it pass
_MOST_LEFT = 0.25  # of the passing cases, the share that may meet it too


@dataclass(frozen=True)
class _Test:
    text: str
    passing: int  # a bit for each passing case that meets it too
    cost: float


def shared_condition(failing: Sequence[Values], passing: Sequence[Values]) -> str | None:
    """Find a condition that tells one operator's failing cases from its passing ones.

    A type alone is no cause, so only passing cases of the failing types count.
    """
    types = {(case["dtype"], case["output_dtype"]) for case in failing}
    passing = [case for case in passing if (case["dtype"], case["output_dtype"]) in types]
    if not passing or len(failing) < _LEAST_FAILING:
        return None
    tests, everything = _candidate_tests(failing, passing), (1 << len(passing)) - 1

    def gain(chosen: tuple[_Test, ...], left: int) -> float:
        unexplained = log2_choose(len(failing) + left.bit_count(), len(failing))
        return log2_choose(len(failing) + len(passing), len(failing)) - unexplained - sum(test.cost for test in chosen)

    beam: list[tuple[tuple[_Test, ...], int]] = [((), everything)]
    for _ in range(_MOST_TESTS):
        options = {left: chosen for chosen, left in beam}
        for chosen, left in beam:
            for test in tests:
                longer, fewer = (*chosen, test), left & test.passing
                if fewer not in options or gain(longer, fewer) > gain(options[fewer], fewer):
                    options[fewer] = longer
        beam = sorted(((chosen, left) for left, chosen in options.items()), key=lambda pair: -gain(*pair))[:_BEAM]
    chosen, left = beam[0]
    precision = len(failing) / (len(failing) + left.bit_count())
    needed = _LEAST_GAIN if precision >= _LEAST_PRECISION else _CERTAIN_GAIN
    if gain(chosen, left) < needed or left.bit_count() > _MOST_LEFT * len(passing):
        return None
    return " and ".join(test.text for test in sorted(chosen, key=tests.index))


def _candidate_tests(failing: Sequence[Values], passing: Sequence[Values]) -> list[_Test]:
    declared = declared_features(str(failing[0]["op"]))
    names = [name for name in failing[0] if all(name in case for case in failing)]
    names.sort(key=lambda name: -declared[name].priority)
    choices = sum(min(len({case.get(name) for case in (*failing, *passing)}), 20) - 1 for name in names)
    by_effect: dict[int, _Test] = {}
    for name in names:
        derived = not declared[name].priority  # it mostly follows from others, so it must say more to be named
        column = [case.get(name) for case in passing]
        values, others = {case[name] for case in failing}, set(column) - {None}
        for text, holds, extra in _tests_of(name, declared[name], values, others):
            meets = {value: "01"[value is not None and holds(value)] for value in set(column)}
            test = _Test(
                text, int("".join(map(meets.__getitem__, column)), 2), math.log2(choices + 1) + extra + derived
            )
            if test.passing not in by_effect or test.cost < by_effect[test.passing].cost:
                by_effect[test.passing] = test
    return list(by_effect.values())


def _tests_of(name: str, feature: Feature, values: set[Any], others: set[Any]) -> Iterable[_Proposal]:
    """Propose tests that all of `values` meet."""
    is_word = isinstance(next(iter(values)), str | bool)
    return [_word_test(name, feature, values, others)] if is_word else _number_tests(name, feature, values)


def _word_test(name: str, feature: Feature, values: set[Any], others: set[Any]) -> _Proposal:
    failing, rest = (sorted(str(value).lower() for value in side) for side in (values, others - values))
    subject = feature.called or name
    if feature.if_any and rest == ["none"]:
        return feature.if_any, values.__contains__, 0
    if len(failing) > len(rest) == 1:
        return f"{subject} is not {rest[0]}", values.__contains__, 0
    return f"{subject} is {' or '.join(failing)}", values.__contains__, 2 * (len(values) - 1)


def _number_tests(name: str, feature: Feature, values: set[Any]) -> Iterator[_Proposal]:
    least, most, usual = min(values), max(values), feature.usual
    if least == most:
        yield f"{name} = {least:g}", lambda value: value == least, -1 if least == usual else 1
    if least > usual:
        yield f"{name} > {usual}", lambda value: value > usual, -1
    elif most < usual:
        yield f"{name} < {usual}", lambda value: value < usual, -1
    elif usual not in values:
        yield f"{name} ≠ {usual}", lambda value: value != usual, 0
    yield f"{name} ≥ {_shown(least, math.floor)}", lambda value: value >= least, 3
    yield f"{name} ≤ {_shown(most, math.ceil)}", lambda value: value <= most, 3
    for width in (2, 4, 8, 16, 32) if feature.counts else ():
        if len(rests := {value % width == 0 for value in values}) == 1:
            whole = rests.pop()
            yield f"{name} mod {width} {'=' if whole else '≠'} 0", _divides(width, whole), 2


def _divides(width: int, whole: bool) -> Callable[[Any], bool]:
    return lambda value: (value % width == 0) == whole


def _shown(value: float, outward: Callable[[float], int]) -> str:
    """Write a float to three digits, rounded so that the bound stays true."""
    if isinstance(value, int) or not value or not math.isfinite(value):
        return str(value)
    unit = 10.0 ** (math.floor(math.log10(abs(value))) - 2)
    return f"{outward(value / unit) * unit:.3g}"
