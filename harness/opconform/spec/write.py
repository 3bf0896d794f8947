"""Cases as the text of a spec."""

import io
import json
import re
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.ops.describe import spell, stated_attributes
from opconform.text import printable

_WIDTH = 116


def spec_text(cases: Sequence[Case], comment: str = "", files: Mapping[Tensor, str] = {}) -> str:
    """A spec of explicit cases of one operator. A case's name is what follows the first slash of its id.

    The values of a tensor in `files` are left to the .npy file of that name, which `npy_bytes` fills.
    """
    lines = [f"# {part}" for line in printable(comment).splitlines() for part in textwrap.wrap(line, _WIDTH)]
    lines += [f"op: {cases[0].op}", "cases:", *(line for case in cases for line in _case(case, files))]
    return "\n".join(lines) + "\n"


def npy_bytes(values: Array) -> bytes:
    if values.dtype.name == "int4":  # the format has no such type
        values = values.astype(np.int8)
    np.save(content := io.BytesIO(), values, allow_pickle=False)
    return content.getvalue()


def _case(case: Case, files: Mapping[Tensor, str]) -> list[str]:
    lines = [f"  - name: {_word(case.id.partition('/')[2])}"]
    if attrs := stated_attributes(case):
        lines.append(f"    attrs: {_mapping({name: spell(value) for name, value in attrs.items()})}")
    if case.tolerances:
        lines.append(
            f"    tolerance: {_mapping({name: repr(value) for name, value in case.tolerances[0].stated().items()})}"
        )
    if case.follow_profile:
        lines.append("    follow_profile: true")
    inputs = (_tensor(x, files.get(x)) if x else "null" for x in case.operands)
    lines += ["    inputs:", *(line for text in inputs for line in _wrapped("      - ", text))]
    if case.reject or len(case.outputs) == 1:
        return lines + _wrapped("    output: ", "reject" if case.reject else _tensor(case.output))
    return [*lines, "    outputs:", *(line for y in case.outputs for line in _wrapped("      - ", _tensor(y)))]


def _tensor(x: Tensor, file: str | None = None) -> str:
    fields = {"dtype": x.dtype, "shape": spell(x.shape)}
    if x.layout:
        fields["layout"] = x.layout
    if x.is_quantized:
        fields |= {"scale": spell(x.scale), "zero_point": spell(x.zero_point)}
    if x.quantized_axis is not None:
        fields["quantized_axis"] = str(x.quantized_axis)
    if x.block_size:
        fields["block_size"] = str(x.block_size)
    if x.constant:
        fields["constant"] = "true"
    if file:
        return _mapping({"file": json.dumps(file), **fields})
    return _mapping(fields if x.data is None else {**fields, "data": _data(x.data)})


def _data(values: Array) -> str:
    special = {"inf": ".inf", "-inf": "-.inf", "nan": ".nan", "True": "true", "False": "false"}
    return f"[{', '.join(special.get(text := str(value), text) for value in np.ravel(values))}]"


def _mapping(fields: dict[str, str]) -> str:
    return "{" + ", ".join(f"{name}: {value}" for name, value in fields.items()) + "}"


def _wrapped(lead: str, text: str) -> list[str]:
    lines = [lead]
    for item in re.findall(r".+?(?:, |$)", text):
        if len(lines[-1]) + len(item) > _WIDTH and lines[-1] != lead:
            lines.append(" " * (len(lead) + 1))
        lines[-1] += item
    return [line.rstrip() for line in lines]


def _word(text: str) -> str:
    return (
        text
        if re.fullmatch(r"(?!null$)[a-z0-9]\w*", text, re.ASCII | re.IGNORECASE)
        else json.dumps(text, ensure_ascii=False)
    )
