"""The case's names, where backends import them."""

from opconform.core.case import Case, Tolerance

__all__ = ["Case", "Tolerance"]
