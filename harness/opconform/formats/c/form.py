"""An operator's entry in the table `C_FORMS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from opconform.core.case import Case
from opconform.core.tensor import Shape
from opconform.formats.c.params.axes import axes_by_layout
from opconform.formats.c.params.fields import Packer

Put = Callable[[Packer], None]


class Stated(NamedTuple):
    """Attributes that have fixed fields in `opc_params`, and the function that fills those."""

    attributes: tuple[str, ...]
    put: Put
    flag: str = ""  # if they may be too long to list by name: the attribute that is 1 in their place


@dataclass(frozen=True)
class CForm:
    """What C kernels get for an operator besides its name, its tensors and its attributes, which need no entry.

        C_FORMS = {"halve": CForm(lambda case: {"multiplier": 2**30, "shift": 0})}

    `precompute` gives further attributes by name: numbers, words, or lists of either. If it raises on a case that is
    invalid on purpose, the kernels get the case without them.

    The other members fill the fixed fields, which the header has only for the operators of `enum opc_op`.
    """

    precompute: Callable[[Case], Mapping[str, Any]] | None = None
    stated: tuple[Stated, ...] = ()
    precomputed: tuple[Put, ...] = ()
    output_channels: Callable[[Case], int] | None = None  # if input 1 holds weights, and input 2 their bias
    named_axes: Callable[[Case], list[Shape]] = axes_by_layout  # of each of `case.tensors`
    # Names types that version 1 had, but found invalid for this operator. Its adapters might take them for others.
    later_types: Callable[[Case], str | None] = lambda case: None
