"""The fixed fields that hold attributes as the spec states them."""

from itertools import chain

from opconform.formats.c.form import Stated
from opconform.formats.c.params.fields import MAX_RANK, Packer, enum_number, zero_filled
from opconform.ops.activation import activation_name


def number(attribute: str, field: str = "") -> Stated:
    """A number or a flag, by default in the field of the same name."""
    return Stated((attribute,), lambda packer: packer.put(field or attribute, packer.case.attrs[attribute]))


def word(attribute: str, field: str, enum: str) -> Stated:
    return Stated((attribute,), lambda packer: packer.put(field, enum_number(enum, packer.case.attrs[attribute])))


def _put_activation(packer: Packer) -> None:
    activation = packer.case.attrs["activation"]
    packer.put("activation", enum_number("OPC_ACTIVATION", activation_name(activation)))
    if not isinstance(activation, str):
        put_range(packer, *activation)


def put_range(packer: Packer, low: float, high: float) -> None:
    if packer.case.output.is_float:
        packer.put("activation_min_f32", low)
        packer.put("activation_max_f32", high)
    else:
        packer.put("activation_min", int(low))
        packer.put("activation_max", int(high))


def axis_list(attribute: str) -> Stated:
    def put(packer: Packer) -> None:
        values = packer.case.attrs[attribute]
        packer.put(attribute, len(values), *zero_filled(values, MAX_RANK, "axes"))

    return Stated((attribute,), put)


def _put_pads(packer: Packer) -> None:
    pads = packer.case.attrs["pads"]
    packer.put("pad_rank", len(pads))
    packer.put("pads", *zero_filled([*chain(*pads)], 2 * MAX_RANK, "axes"))


def _put_windows(packer: Packer) -> None:
    attrs = packer.case.attrs
    rank, padding = len(attrs["stride"]), attrs["padding"]
    is_word = isinstance(padding, str)
    kernel = attrs.get("kernel", (0,) * rank)  # a convolution's is precomputed, from its filter
    pairs = ((0, 0),) * rank if is_word else padding
    packer.put("padding", enum_number("OPC_PADDING", padding if is_word else "explicit"))
    if not len(kernel) == len(attrs["dilation"]) == len(pairs) == rank <= 3:
        return  # there is no such window, and a `window_rank` of 0 fits no input
    packer.put("window_rank", rank)
    packer.put_windows(
        [(*w, *pair) for *w, pair in zip(kernel, attrs["stride"], attrs["dilation"], pairs, strict=True)]
    )


ACTIVATION = Stated(("activation",), _put_activation)
PADS = Stated(("pads",), _put_pads)
WINDOWS = Stated(("stride", "dilation", "padding", "kernel"), _put_windows)
