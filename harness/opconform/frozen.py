"""A quicker `dataclasses.replace`, for the tensors and cases that a run copies half a million times."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the fields' names and types only for the original
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """For a dataclass that keeps nothing but its fields, and whose `__init__` only sets them."""
        fields = vars(record) | changes
        if len(fields) != len(vars(record)):
            raise TypeError(f"{type(record).__name__} has no field {min(fields.keys() - vars(record).keys())}")
        copy = object.__new__(type(record))
        object.__setattr__(copy, "__dict__", fields)
        return copy
