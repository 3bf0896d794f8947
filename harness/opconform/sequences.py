"""Taking parts of a sequence."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def evenly(items: Sequence[Item], count: int) -> list[Item]:
    """Take at most so many, from all over."""
    return list(items) if len(items) <= count else [items[i * len(items) // count] for i in range(count)]


def in_parts(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
