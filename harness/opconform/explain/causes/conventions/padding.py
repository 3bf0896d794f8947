"""Misreadings of the padding: what it holds, and where it goes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.explain.causes.conventions.edits import with_windows
from opconform.ops.padding import COPY_MODES
from opconform.ops.window import windows_of


def counted_padding(names: tuple[str, ...], case: Case) -> Iterator[Case]:
    """As the real 0 or the stored 0; the stated padding alone, or all that the windows reach."""
    if case.op in names and case.attrs["pad_mode"] in ("clipped", "zero"):
        counted = case.attrs["pad_mode"] == "zero"
        for attrs in [{"pad_mode": "zero"}, *([_raw_zero(case)] if case.inputs[0].zero_point and not counted else [])]:
            yield case.with_attrs(**attrs)
            if case.attrs["rounding"] != "floor":
                yield with_windows(case, list(windows_of(case)), **attrs)


def raw_zero_padding(case: Case) -> Iterator[Case]:
    if case.attrs.get(_mode_key(case)) == "zero" and case.inputs[0].zero_point:
        yield case.with_attrs(**_raw_zero(case))


def other_pad_mode(mode: str, case: Case) -> Iterator[Case]:
    """Where `clipped` is asked for, zeros have a cause of their own."""
    stated = case.attrs.get(_mode_key(case), mode)
    exists = mode != "clipped" or "kernel" in case.attrs
    if exists and stated != mode and (stated != "clipped" or mode in COPY_MODES):
        yield case.with_attrs(**{_mode_key(case): mode, "value": 0.0})


def odd_padding_moved(case: Case) -> Iterator[Case]:
    if case.attrs.get("padding") in ("same", "same_lower"):
        yield case.with_attrs(padding="same_lower" if case.attrs["padding"] == "same" else "same")


def sides_swapped(case: Case) -> Iterator[Case]:
    if case.op == "pad":
        yield case.with_attrs(pads=tuple(pair[::-1] for pair in case.attrs["pads"]))
    elif "padding" in case.attrs:
        yield case.with_attrs(padding=tuple(w.padding[::-1] for w in windows_of(case)))


def padding_after(case: Case) -> Iterator[Case]:
    if "padding" in case.attrs:
        yield with_windows(case, [replace(w, padding=(0, 0)) for w in windows_of(case)])


def _raw_zero(case: Case) -> dict[str, Any]:
    x = case.inputs[0]
    return {_mode_key(case): "constant", "value": float32(-x.zero_points[0] * x.scales[0])}


def _mode_key(case: Case) -> str:
    return "mode" if case.op == "pad" else "pad_mode"
