"""Ways to change one part of a case."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.window import Window

Edit = Callable[[Case], Iterator[Case]]


def with_input(case: Case, position: int, **fields: Any) -> Case:
    inputs = list(case.inputs)
    inputs[position] = replace(inputs[position], **fields)
    return replace(case, inputs=tuple(inputs))


def with_weights(case: Case, values: Array, layout: str | None) -> Case:
    return with_input(case, 1, data=values, shape=values.shape, layout=layout)


def with_windows(case: Case, windows: list[Window], **attrs: Any) -> Case:
    """These windows, padded at the end for at least the declared output, as a kernel that is given its shape runs."""
    sizes = zip(windows, case.inputs[0].spatial, case.output.spatial, strict=True)
    padding = tuple((w.padding[0], max((n - 1) * w.stride + w.span - size - w.padding[0], 0)) for w, size, n in sizes)
    attrs |= {"stride": tuple(w.stride for w in windows), "dilation": tuple(w.dilation for w in windows)}
    if "kernel" in case.attrs:
        attrs |= {"kernel": tuple(w.kernel for w in windows), "rounding": "floor"}
    return case.with_attrs(padding=padding, **attrs)


def attribute(name: str, value: Any, *instead_of: Any) -> Edit:
    """The attribute is taken as `value`: in place of any other, or only of those in `instead_of`."""

    def edit(case: Case) -> Iterator[Case]:
        if name in case.attrs and case.attrs[name] != value and (not instead_of or case.attrs[name] in instead_of):
            yield case.with_attrs(**{name: value})

    return edit
