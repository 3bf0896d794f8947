"""A case as C kernels see it: the bytes of `opc_params`, and the tables that `opc_buffers` points to.

The bytes are little-endian and hold no pointers, so they serve the host and every target alike.
"""

import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from opconform import ops, registry
from opconform.core.case import Case
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, FEATURE_LAYOUTS, Array
from opconform.errors import UserError
from opconform.formats.c.form import CForm, Stated
from opconform.formats.c.params.attributes import put_attributes
from opconform.formats.c.params.fields import ENUMS, MAX_INPUTS, OFFSETS, SIZE, VERSION, Packer, name_bytes
from opconform.formats.c.params.model import put_model
from opconform.formats.c.params.tensors import put_quantizations, put_tensors, put_weight_tables

_DTYPES_OF_VERSION_1 = ("float32", "int8", "uint8", "int16", "int32", "int64")
_LAYOUTS_OF_VERSION_1 = (None, *FEATURE_LAYOUTS, *DEPTHWISE_LAYOUTS, *CONV_LAYOUTS)
_NO_FORM = CForm()
_UNNAMED_AXES = (0,) * 5


@dataclass(frozen=True)
class Packed:
    fields: Mapping[str, bytes]  # by their names in `opc_params`; the bytes that they leave out are 0
    tables: Mapping[str, Array]  # by their names in `opc_buffers`; but for the model's, entries are 32 bits wide

    @property
    def params(self) -> bytes:
        params = bytearray(SIZE)
        for name, content in self.fields.items():
            params[OFFSETS[name] : OFFSETS[name] + len(content)] = content
        return bytes(params)


@registry.table
def c_forms() -> Mapping[str, CForm]:
    forms = registry.registered_by_name("opconform.formats.c.operators", "C_FORMS", "a C form for")
    for name, form in forms.items():
        if not isinstance(form, CForm):
            raise UserError(f"C_FORMS['{name}'] is a {type(form).__name__}; make it a {CForm.__module__}.CForm")
    return forms


def pack(case: Case, *, precomputed: bool = True, with_model: bool = False) -> Packed:
    """Pack a case, valid or not. Without `precomputed`, what the header marks so is left out.

    Raises `NotImplementedError` if the C interface cannot express the case, and `UserError` if its form is at fault.
    """
    packer, form = Packer(case), c_forms().get(case.op, _NO_FORM)
    try:
        _put_stated(packer, form, precomputed)
        derived = _put_precomputed(packer, form) if precomputed else {}
        put_attributes(packer, {**_by_name(case, form), **derived, **(put_model(packer) if with_model else {})})
    except (struct.error, OverflowError):
        raise NotImplementedError("a number in the case does not fit the C interface's 32 bits") from None
    return Packed(packer.fields, packer.tables)


def beyond_version_1(case: Case) -> str | None:
    """Name what version 1 of the header could not express in this case, if anything."""
    if case.op not in ENUMS["OPC_OP"] or case.op not in c_forms():
        return f"the operator {case.op}"
    if len(case.inputs) > MAX_INPUTS:
        return f"more than {MAX_INPUTS} inputs"
    fixed = {name for field in c_forms()[case.op].stated for name in field.attributes}
    for name, value in case.attrs.items():
        if name not in fixed and value is not None:
            return f"the attribute {name}"
    return values_beyond_version_1(case)


def values_beyond_version_1(case: Case) -> str | None:
    """The same for the tensors and the activation, which version 1 of the program protocol limits in the same ways."""
    if isinstance(case.attrs.get("activation"), tuple):
        return "a range as the activation"
    if len(case.outputs) > 1:
        return "several outputs"
    if case.absent:
        return "an absent input before another"
    for position, t in enumerate(case.tensors):
        if t.dtype not in _DTYPES_OF_VERSION_1:
            return t.dtype
        if t.layout not in _LAYOUTS_OF_VERSION_1:
            return f"the layout {t.layout}"
        if t.block_size:
            return "quantization in blocks"
        if t.quantized_axis is not None and not _is_per_output_channel(case, position):
            return "quantization along an axis"
    return c_forms().get(case.op, _NO_FORM).later_types(case)


def _is_per_output_channel(case: Case, position: int) -> bool:
    """Whether this tensor is weights or a bias, and its quantized axis is that of the output channels."""
    has_weights = c_forms().get(case.op, _NO_FORM).output_channels is not None
    if not has_weights or not 1 <= position < len(case.inputs):
        return False
    t = case.inputs[position]
    return t.quantized_axis == (t.layout or "O").find("O")


def _put_stated(packer: Packer, form: CForm, name_axes: bool) -> None:
    case = packer.case
    packer.put("version", VERSION)
    packer.put("size", SIZE)
    packer.put("op", ENUMS["OPC_OP"]["by_name" if beyond_version_1(case) else case.op])
    packer.fields["name"] = name_bytes(case.op)
    put_tensors(packer, form.named_axes(case) if name_axes else [_UNNAMED_AXES] * len(case.tensors))
    if form.output_channels and len(case.inputs) > 1 and case.inputs[1].is_quantized:
        put_weight_tables(packer, form.output_channels(case))
    for field in _stated_fields(case, form):
        field.put(packer)
    put_quantizations(packer)


def _stated_fields(case: Case, form: CForm) -> list[Stated]:
    """The fields whose attributes the case has. The others stay 0."""
    return [field for field in form.stated if any(case.attrs.get(name) is not None for name in field.attributes)]


def _by_name(case: Case, form: CForm) -> dict[str, Any]:
    attrs = dict(case.attrs)
    for field in (field for field in _stated_fields(case, form) if field.flag):
        attrs = {name: value for name, value in attrs.items() if name not in field.attributes} | {field.flag: True}
    return attrs


def _put_precomputed(packer: Packer, form: CForm) -> Mapping[str, Any]:
    """Fill the precomputed fields, and return the precomputed attributes."""
    case = packer.case
    for put in form.precomputed:
        with _as_far_as_valid(case):
            put(packer)
    derived: dict[str, Any] = {}
    if form.precompute:
        with _as_far_as_valid(case):
            derived.update(form.precompute(case))
    if taken := sorted(derived.keys() & case.attrs.keys()):
        raise UserError(f"the C form of {case.op} precomputes '{taken[0]}', which is an attribute; choose another name")
    return derived


@contextmanager
def _as_far_as_valid(case: Case) -> Iterator[None]:
    """An invalid case gets as much as can be worked out. With a valid one, an error is the form's."""
    try:
        yield
    except (NotImplementedError, struct.error, OverflowError):
        raise
    except Exception as error:
        if ops.is_valid(case):
            raise UserError(f"the C form of {case.op} failed: {registry.where_raised(error)}") from None
