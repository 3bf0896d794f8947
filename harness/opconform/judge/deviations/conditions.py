"""Conditions on named features, such as `{dtype: [int8, uint8], exp_sum: ">= 2^9"}`, and how they are read."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from opconform.errors import suggestion
from opconform.spec.document import Node, listed

Lookup = Callable[[str], Any]  # a feature's value: a word, a number, an array of numbers, or None if it does not apply
Vocabulary = Mapping[str, Sequence[str]]  # each feature's words; none, if it is a number

_COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "": operator.eq,
}
_COMPARISON = re.compile(r"\s*(>=|<=|!=|>|<|)\s*(\S+?)\s*")
_RANGE = re.compile(r"\s*(\S+?)\s*\.\.\s*(\S+)\s*")
_POWER_OF_TWO = re.compile(r"(-?)2\^(-?\d{1,3})")


@dataclass(frozen=True)
class Comparison:
    sign: str
    operand: float | str  # a number, a word, or the name of another feature
    with_feature: bool = False

    def holds(self, value: Any, lookup: Lookup) -> Any:
        other = lookup(str(self.operand)) if self.with_feature else self.operand
        if value is None or other is None:
            return False
        if isinstance(value, str | bool):
            value, other = str(value).lower(), str(other).lower()
        return _COMPARISONS[self.sign](value, other)


@dataclass(frozen=True)
class Range:
    low: float
    high: float

    def holds(self, value: Any, lookup: Lookup) -> Any:
        return value is not None and np.logical_and(self.low <= value, value <= self.high)


Condition = tuple[Comparison | Range, ...]  # it holds if one of them does


def one_or_more(node: Node) -> list[Node]:
    if not (entries := listed(node)):
        raise node.error("the list is empty; give it an entry, or remove it")
    return entries


def read_condition(name: str, node: Node, vocabulary: Vocabulary) -> Condition:
    """A word that the feature never has is an error: `!= nnoe` would hold for every case."""
    read = _read_word if vocabulary[name] else _read_number
    condition = tuple(read(name, entry, vocabulary) for entry in one_or_more(node))
    constants = [each for each in condition if isinstance(each, Comparison) and not each.with_feature]
    if any(_leave_nothing_out(*pair) for pair in permutations(constants, 2)):
        fix = "write a range such as 1..8, or list the values that are meant"
        raise node.error(f"{name} is {node.quote()}, which always holds, as one entry of a list is enough; {fix}")
    return condition


def _leave_nothing_out(first: Comparison, second: Comparison) -> bool:
    if first.sign == second.sign == "!=":
        return first.operand != second.operand
    return first.sign[:1] == ">" and second.sign[:1] == "<" and float(first.operand) < float(second.operand)


def _read_word(name: str, node: Node, vocabulary: Vocabulary) -> Comparison:
    match = _COMPARISON.fullmatch(_text(node))
    if not match or match[1] not in ("", "!="):
        raise node.error(f'{name} is {node.quote()}; it takes a word, "!= word", or a list of those')
    sign, word = match.groups()
    words = [each.lower() for each in vocabulary[name]]
    if word not in words and vocabulary.get(word) != vocabulary[name]:
        raise node.error(f"{name} is never '{word}'; {suggestion(word, words)}")
    return Comparison(sign, word, with_feature=word not in words)


def _read_number(name: str, node: Node, vocabulary: Vocabulary) -> Comparison | Range:
    if match := _RANGE.fullmatch(_text(node)):
        if (low := _number(match[1])) <= (high := _number(match[2])):
            return Range(low, high)
    elif match := _COMPARISON.fullmatch(_text(node)):
        sign, operand = match.groups()
        if not math.isnan(number := _number(operand)):
            return Comparison(sign, number)
        if operand in vocabulary and not vocabulary[operand]:
            return Comparison(sign, operand, with_feature=True)
    takes = 'a number, a range such as 1..8, a comparison such as ">= 2^31" or "< width", or a list of those'
    raise node.error(f"{name} is {node.quote()}; it takes {takes}")


def _text(node: Node) -> str:
    return node.value.lower() if isinstance(node.value, str) else ""


def _number(text: str) -> float:
    """NaN if it is none."""
    if power := _POWER_OF_TWO.fullmatch(text):
        return math.ldexp(-1 if power[1] else 1, int(power[2]))
    try:
        return float(text)
    except ValueError:
        return math.nan
