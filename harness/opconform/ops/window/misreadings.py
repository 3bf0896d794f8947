"""Misreadings of windows, of where their padding goes, and of layouts."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_FIRST, CHANNELS_LAST
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.padding import other_mode, other_modes, raw_zero, raw_zero_padding
from opconform.ops.window.geometry import Window, windows_of


def window_misreadings(attributes: Container[str]) -> dict[str, Edit]:
    edits: dict[str, Edit] = {
        **raw_zero_padding("pad_mode"),
        "odd padding goes on the other side": _odd_padding_moved,
        "the padding before and after are swapped": _sides_swapped,
        "the padding is ignored: it is taken as valid": attribute_as("padding", "valid"),
        "the padding before the input is ignored": _padding_after,
    }
    if "rounding" in attributes:  # a pool
        edits["padding is left out of the window and its divisor"] = partial(other_mode, "pad_mode", "clipped")
    edits |= other_modes("pad_mode")
    edits |= _ROUNDINGS if "rounding" in attributes else {}
    edits |= {f"the {field} is ignored": partial(_ignored, field) for field in ("dilation", "stride")}
    for field in (field for field in ("stride", "dilation", "kernel", "padding") if field in attributes):
        edits[f"swapped axes: the {field}'s height and width are exchanged"] = partial(_axes_mixed_up, field, (1, 0))
        edits[f"the {field}'s height is used for its width too"] = partial(_axes_mixed_up, field, (0, 0))
        edits[f"the {field}'s width is used for its height too"] = partial(_axes_mixed_up, field, (1, 1))
    return edits | {"the layout is ignored: channels first and channels last are mixed up": _other_layout}


_ROUNDINGS = {
    "the output size is rounded with floor instead of ceil": attribute_as("rounding", "floor"),
    "the output size is rounded with ceil instead of floor": attribute_as("rounding", "ceil", "floor"),
    "ceil keeps a last window that starts past the input": attribute_as("rounding", "ceil", "ceil_trim"),
    "ceil drops a last window that starts past the input": attribute_as("rounding", "ceil_trim", "ceil"),
}


def counted_padding(case: Case) -> Iterator[Case]:
    """Let a pool's padding take part, as the real 0 or the stored 0: the stated padding, or all that windows cover."""
    if case.attrs["pad_mode"] in ("clipped", "zero"):
        can_be_raw = case.inputs[0].zero_point and case.attrs["pad_mode"] == "clipped"
        for attrs in [{"pad_mode": "zero"}, *([raw_zero("pad_mode", case)] if can_be_raw else [])]:
            yield case.with_attrs(**attrs)
            if case.attrs["rounding"] != "floor":
                yield _with_windows(case, windows_of(case), **attrs)


def _with_windows(case: Case, windows: Sequence[Window], **attrs: Any) -> Case:
    """Use these windows, padded at the end for the declared output, as a kernel that is given its shape does."""
    sizes = zip(windows, case.inputs[0].spatial, case.output.spatial, strict=True)
    padding = tuple((w.padding[0], max((n - 1) * w.stride + w.span - size - w.padding[0], 0)) for w, size, n in sizes)
    attrs |= {"stride": tuple(w.stride for w in windows), "dilation": tuple(w.dilation for w in windows)}
    if "kernel" in case.attrs:
        attrs |= {"kernel": tuple(w.kernel for w in windows), "rounding": "floor"}
    return case.with_attrs(padding=padding, **attrs)


def _odd_padding_moved(case: Case) -> Iterator[Case]:
    if case.attrs["padding"] in ("same", "same_lower"):
        yield case.with_attrs(padding="same_lower" if case.attrs["padding"] == "same" else "same")


def _sides_swapped(case: Case) -> Iterator[Case]:
    yield case.with_attrs(padding=tuple(w.padding[::-1] for w in windows_of(case)))


def _padding_after(case: Case) -> Iterator[Case]:
    yield _with_windows(case, [replace(w, padding=(0, 0)) for w in windows_of(case)])


def _ignored(field: str, case: Case) -> Iterator[Case]:
    if max(case.attrs[field]) > 1:
        ones: dict[str, Any] = {field: 1}
        yield case.with_attrs(**{field: (1,) * len(case.attrs[field])})
        yield _with_windows(case, [replace(w, **ones) for w in windows_of(case)])


def _axes_mixed_up(field: str, sources: tuple[int, int], case: Case) -> Iterator[Case]:
    """Give the height and the width the field of one of the two, which `sources` numbers."""
    if len(windows := windows_of(case)) > 1:
        last = windows[-2:]
        taken = (replace(w, **{field: getattr(last[source], field)}) for w, source in zip(last, sources, strict=True))
        mixed = [*windows[:-2], *taken]
        yield case.with_attrs(**{field: tuple(getattr(w, field) for w in mixed)})
        yield _with_windows(case, mixed)


def _other_layout(case: Case) -> Iterator[Case]:
    """Read and write the same memory with the channels at the other end."""
    x = case.inputs[0]
    other = CHANNELS_FIRST[len(x.shape)] if x.layout == CHANNELS_LAST[len(x.shape)] else CHANNELS_LAST[len(x.shape)]
    misread = replace(x.with_values(x.values.reshape(tuple(map(x.extent, other)))), layout=other)
    yield case.with_input(0, misread).with_output(replace(case.output, layout=other))
