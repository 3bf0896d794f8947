"""A test compares one fact of a case, and a condition holds where all of its tests do."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from string import digits
from typing import Any

from opconform.explain.conditions.facts import Facts, Source, Subject
from opconform.ops.features import Value
from opconform.ops.parameters import either

_RELATIONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "≥": operator.ge,
    "≤": operator.le,
    "divides": lambda value, width: value % width == 0,
    "leaves a remainder": lambda value, width: value % width != 0,
    "is a power of": lambda value, base: value > 0 and value & (value - 1) == 0,
    "is no power of": lambda value, base: value <= 0 or value & (value - 1) != 0,
    "is": lambda value, words: value in words,
    "is not": operator.ne,
}
_FEW_WORDS = 10  # among more, a longer list of words would only repeat the failures
_TINY, _VAST = 1e-3, 1e36
_SHARP = 0.03  # of a real bound
_WIDTHS = (2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class Test:
    source: Source
    subject: Subject
    relation: str
    bound: Any
    text: str
    cost: float  # in bits, beyond that of naming any fact

    @property
    def is_odd(self) -> bool:
        """Whether kernels seldom branch on such a thing, so that it must prove more."""
        is_remainder = self.relation in ("divides", "leaves a remainder")
        return self.subject.cost >= 3 or (is_remainder and (self.subject.cost >= 1.5 or not self.subject.counts))

    @property
    def is_threshold(self) -> bool:
        return self.relation in ("≥", "≤")

    @property
    def names_a_number(self) -> bool:
        """Whether its bound comes from the cases that were seen, and so may be an accident of those."""
        return self.is_threshold or (self.relation == "=" and self.bound != self.subject.usual)

    @property
    def names_a_shape(self) -> bool:
        """Whether it speaks of values such as 3×3 or [0, 2]."""
        words = {"is": self.bound, "is not": [self.bound]}.get(self.relation, ())
        return any(str(word).startswith(("[", *digits)) for word in words)

    def is_next_to(self, facts: Facts) -> bool:
        """Whether a case lies just beside the bound."""
        if (value := self.value(facts)) is None:
            return False
        return bool(abs(value - self.bound) <= (1 if isinstance(self.bound, int) else _SHARP * abs(self.bound)))

    def value(self, facts: Facts) -> Any:
        return facts.of(self.source).get(self.subject)

    def admits(self, value: Value | None) -> bool:
        """A fact that a case does not have meets no test."""
        return value is not None and _RELATIONS[self.relation](value, self.bound)

    def holds(self, facts: Facts) -> bool:
        return self.admits(self.value(facts))


def meets(tests: Sequence[Test], facts: Facts) -> bool:
    return all(test.holds(facts) for test in tests)


def tests_of(source: Source, subject: Subject, failing: Sequence[Set[Any]], seen: Set[Any]) -> Iterator[Test]:
    """Propose tests that all values of one of the `failing` sets meet. `seen` has the values of every case."""
    proposed = {}
    for values in filter(None, failing):
        is_word = any(isinstance(value, str | bool) for value in values)
        for relation, bound, text, cost in (
            _word_tests(subject, values, seen) if is_word else _number_tests(subject, values)
        ):
            proposed[relation, bound] = text, subject.cost + cost
    return (Test(source, subject, *test, *wording) for test, wording in proposed.items())


_Proposals = Iterator[tuple[str, Any, str, float]]


def _word_tests(subject: Subject, values: Set[Any], seen: Set[Any]) -> _Proposals:
    words, rest = sorted(map(_word, values)), seen - values
    if subject.is_flag:
        if len(values) == 1 and (text := subject.name if True in values else subject.otherwise):
            yield "is", frozenset(values), text, 0
        return
    if rest and (len(words) <= 2 or len(seen) <= _FEW_WORDS):
        yield "is", frozenset(values), f"{subject.name} is {either(tuple(words))}", 2 * (len(words) - 1)
    for other in sorted(rest) if len(seen) > 2 or subject.if_any else ():
        if subject.if_any and other == "none":
            yield "is not", other, subject.if_any, -0.1
        elif len(seen) <= _FEW_WORDS:
            yield "is not", other, f"{subject.name} is not {other}", math.log2(len(seen)) / 2


def _word(value: str | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else value


def _number_tests(subject: Subject, values: Set[Any]) -> _Proposals:
    if any(value != value for value in values):
        return
    least, most, usual, name = min(values), max(values), subject.usual, subject.name
    if least == most and (least == usual or (isinstance(least, int) and not subject.is_a_value)):
        yield "=", least, f"{name} = {shown(least)}", 0 if least == usual else 2
    if least > usual:
        yield ">", usual, f"{name} > {usual}", 0
    elif most < usual:
        yield "<", usual, f"{name} < {usual}", 0
    if usual not in values:
        yield "≠", usual, f"{name} ≠ {usual}", 0.5
    if usual and 0 not in values and isinstance(least, float) and not subject.is_a_value:
        yield "≠", 0, f"{name} ≠ 0", 0.5
    low, high = rounded(least, math.floor), rounded(most, math.ceil)
    for relation, bound in (("≥", low), ("≤", high)):
        if _is_natural(subject, relation, bound):
            yield relation, bound, f"{name} {relation} {shown(bound)}", 3
    for relation in ("is a power of", "is no power of") if subject.counts else ():
        if all(_RELATIONS[relation](value, 2) for value in values):
            yield relation, 2, f"{name} {relation} 2", 3
    is_plain_integer = subject.cost < 2 and subject.has_thresholds and isinstance(least, int) and not subject.is_a_value
    for rank in sorted({2, 3, 4} - set(values)) if subject.is_rank else ():
        if least < rank < most:
            yield "≠", rank, f"{name} ≠ {rank}", 3
    for width in _WIDTHS if subject.counts or (is_plain_integer and not subject.is_rank) else ():
        cost = 2 if subject.counts else 5
        if all(value % width == 0 for value in values):
            yield "divides", width, f"{name} mod {width} = 0", cost
        elif all(value % width for value in values):
            yield "leaves a remainder", width, f"{name} mod {width} ≠ 0", cost


def _is_natural(subject: Subject, relation: str, bound: float) -> bool:
    """Whether a kernel might branch or break at this bound. At others, a fault only begins to show."""
    if subject.is_a_value:
        is_nearly_any = (0 < bound < _TINY or bound < -_VAST) if relation == "≥" else bound > _VAST
        return math.isfinite(bound) and not is_nearly_any
    if isinstance(bound, int):
        return subject.has_thresholds
    return bound != 0 and math.isfinite(bound) and abs((math.log2(abs(bound)) + 0.5) % 1 - 0.5) < 0.02


def rounded(value: float, outward: Callable[[float], int]) -> float:
    """Cut a float to three digits, so that a bound stays true."""
    if isinstance(value, int) or not value or not math.isfinite(value):
        return value
    exponent = math.floor(math.log10(abs(value))) - 2
    return float(f"{outward(round(value / 10.0**exponent, 6))}e{exponent}")


def shown(value: Value) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
