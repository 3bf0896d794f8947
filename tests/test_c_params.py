"""Packed cases, as a C compiler reads them through the header."""

import math
import re
import subprocess
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest

from opconform import ops
from opconform.backends.c.build import INCLUDE
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.c.packing import pack
from opconform.formats.c.params import fields

Read = Callable[..., list[float]]
HALF, THREE_QUARTERS = 2**30, 3 * 2**29  # as multipliers
AXES = ("batch", "depth", "height", "width", "channels")
WINDOW = ("kernel", "stride", "dilation", "before", "after")
PAIR = ("multiplier", "shift")


@pytest.fixture
def read(tmp_path: Path) -> Read:
    """The values of C expressions, where `p` is the given `opc_params`."""

    def evaluate(params: bytes, *expressions: str) -> list[float]:
        prints = "".join(f'printf("%a\\n", (double)({expression}));' for expression in expressions)
        (tmp_path / "read.c").write_text(
            '#include <stdio.h>\n#include "opconform.h"\n'
            f"int main(void) {{ static opc_params p; if (!fread(&p, sizeof p, 1, stdin)) return 1; {prints} }}"
        )
        subprocess.run(["cc", f"-I{INCLUDE}", "read.c", "-o", "read"], cwd=tmp_path, check=True)
        answer = subprocess.run([tmp_path / "read"], input=params, capture_output=True, check=True)
        return [float.fromhex(line) for line in answer.stdout.decode().split()]

    return evaluate


def members(of: str, names: tuple[str, ...]) -> list[str]:
    return [f"p.{of}.{name}" for name in names]


def entries(of: str, length: int) -> list[str]:
    return members(of, ("count", *(f"values[{i}]" for i in range(length))))


def unchecked(op: str, *inputs: Tensor, output: dict | None = None, **attrs: object) -> Case:
    return ops.assemble("t", ops.operator(op), attrs, inputs, [output or {}])


def valid(op: str, *inputs: Tensor, output: dict | None = None, **attrs: object) -> Case:
    return ops.shaped(unchecked(op, *inputs, output=output, **attrs))


def int8(*shape: int, scale: float | tuple[float, ...] = 1.0, **rest: object) -> Tensor:
    return Tensor("int8", shape, scale=scale, **rest)


def new(inputs: int = 1, outputs: int = 1, **attrs: object) -> Case:
    """A case of an operator that nothing has registered."""
    return Case("t", "novel", attrs, (int8(1),) * inputs, (int8(1),) * outputs)


def test_fields_lie_where_the_header_has_them(read: Read) -> None:
    params = pack(valid("mul", int8(1), int8(1))).params
    assert read(params, *(f"offsetof(opc_params, {name})" for name in fields.OFFSETS)) == [*fields.OFFSETS.values()]
    assert read(params, "sizeof p", "p.size", "OPC_VERSION", "p.version", "OPC_MAX_RANK", "OPC_MAX_INPUTS") == [
        *[len(params)] * 2,
        *[fields.VERSION] * 2,
        fields.MAX_RANK,
        fields.MAX_INPUTS,
    ]


def test_the_limits_are_the_headers_and_can_be_reached(read: Read) -> None:
    limits = ("MAX_ALL_INPUTS", "MAX_OUTPUTS", "MAX_ATTRIBUTES", "MAX_INTEGERS", "MAX_REALS", "WORDS_BYTES")
    attrs = {f"{i:031}": i for i in range(21)} | {"ints": (7,) * 107, "reals": (0.5,) * 32, "word": "w" * 127}
    params = pack(new(24, 16, **attrs)).params
    assert read(params, *(f"OPC_{name}" for name in limits)) == [getattr(fields, name) for name in limits]
    last = ("opc_input(&p, 23)->size", "p.outputs[15].size", "p.integers[127]", "p.reals[31]", "p.words[126] == 'w'")
    assert read(params, *last, f'opc_int(&p, "{20:031}")') == [1, 1, 7, 0.5, 1, 20]


def test_attributes_of_every_kind_arrive_by_name(read: Read) -> None:
    case = new(
        axis=-2,
        flag=True,
        sizes=(3, 4, 5),
        empty=(),
        pads=((1, 2), (6, 7)),
        clip=0.75,
        gains=(2, 0.25),
        gates=("sigmoid", "", "tanh"),
        mode="é",
        unset=None,
    )
    expected = {
        'opc_is(&p, "novel")': True,
        'opc_is(&p, "nove") || opc_is(&p, "novels")': False,
        'opc_int(&p, "axis")': -2,
        'opc_real(&p, "axis")': -2,
        'opc_int(&p, "flag")': 1,
        'opc_count(&p, "sizes")': 3,
        'opc_ints(&p, "sizes")[2]': 5,
        'opc_find_attribute(&p, "empty")->count': 0,
        'opc_int(&p, "empty")': 0,  # and not the 1 that follows it
        'opc_find_attribute(&p, "pads")->kind == OPC_PAIRS': True,
        'opc_count(&p, "pads")': 2,
        'opc_ints(&p, "pads")[3]': 7,
        'opc_real(&p, "clip")': 0.75,
        'opc_real_at(&p, "clip", 1)': 0,  # and not the 2 that follows it
        'opc_real_at(&p, "gains", 1)': 0.25,
        'opc_ints(&p, "gains") == NULL': True,
        'opc_same_text(opc_word_at(&p, "gates", 2), "tanh")': True,
        '*opc_word_at(&p, "gates", 3)': 0,
        'opc_word_is(&p, "mode", "é")': True,
        'opc_find_attribute(&p, "unset") == NULL': True,
    }
    assert dict(zip(expected, read(pack(case).params, *expected), strict=True)) == expected


def test_no_fixed_field_is_guessed_from_an_attributes_name(read: Read) -> None:
    params = pack(new(stride=3, activation="tanh", axis=2, alpha=0.5, mode="edge")).params
    assert not any(params[fields.OFFSETS["activation"] : fields.SIZE_IN_VERSION_1])
    assert read(params, "p.op == OPC_OP_BY_NAME", 'opc_int(&p, "stride")') == [True, 3]


def test_an_operator_with_fixed_fields_has_its_name_and_attributes_too(read: Read) -> None:
    params = pack(valid("max_pool", int8(1, 4, 4, 1), kernel=(2, 3), padding="same")).params
    by_name = ('opc_is(&p, "max_pool")', 'opc_ints(&p, "kernel")[1]', 'opc_word_is(&p, "padding", "same")')
    assert read(params, "p.op == OPC_OP_MAX_POOL", *by_name) == [True, True, 3, True]
    assert read(params, "p.output_count", "p.outputs[0].size") == [1, 16]


@pytest.mark.parametrize(("layout", "axis", "is_numbered"), [("OHWI", 0, 1), ("HWIO", 3, 1), ("OHWI", 3, 0)])
def test_weights_keep_the_operators_number_only_if_quantized_per_output_channel(
    read: Read, layout: str, axis: int, is_numbered: int
) -> None:
    case = valid("conv", int8(1, 2, 2, 2), int8(2, 2, 2, 2, scale=(1.0, 2.0), layout=layout))
    case = case.with_input(1, replace(case.inputs[1], quantized_axis=axis))
    assert read(pack(case).params, "p.op == OPC_OP_CONV", "p.input_quantizations[1].axis") == [is_numbered, axis]


def test_the_header_is_strict_c99_and_cpp() -> None:
    strict = ("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror", "-fsyntax-only")
    for language in (("-xc", "-std=c99"), ("-xc++", "-std=c++11")):
        subprocess.run(["cc", *language, *strict, INCLUDE / "opconform.h"], check=True)


def test_constants_are_the_headers() -> None:
    header = {name: int(n) for name, n in re.findall(r"(OPC_\w+) = (\d+)", (INCLUDE / "opconform.h").read_text())}
    ours = {f"{prefix}_{name.upper()}": n for prefix, enum in fields.ENUMS.items() for name, n in enum.items()}
    ours |= {f"OPC_{name.upper()}": n for name, n in fields.KINDS.items()}
    not_packed = {"OPC_DEPTH", "OPC_HEIGHT", "OPC_WIDTH", "OPC_OK", "OPC_UNSUPPORTED", "OPC_REJECTED"}
    assert ours == {name: n for name, n in header.items() if name not in not_packed}


def test_a_tensor_arrives_whole(read: Read) -> None:
    b = int8(2, 3, 4, 5, 6, scale=0.375, zero_point=-7, constant=True)
    params = pack(valid("add", int8(), b)).params
    facts = ("dtype", "layout", "rank", "shape[0]", "shape[4]", "shape[5]", "size", "constant")
    quantization = ("scale_count", "zero_point_count", "scale", "zero_point", "symmetric")
    assert read(params, *members("inputs[1]", facts + quantization + AXES)) == [
        *(2, 0, 5, 2, 6, 0, 720, 1),
        *(1, 1, 0.375, -7, 0),
        *(2 * 3, 1, 4, 5, 6),
    ]
    assert read(params, "p.input_count", *members("inputs[0]", ("rank", "size", *AXES))) == [2, 0, 1, 1, 1, 1, 1, 1]


def test_mul_has_its_multiplier_and_activation_range(read: Read) -> None:
    a, b = int8(1, scale=0.75), int8(1, scale=0.5)
    case = valid("mul", a, b, output={"scale": 4.0, "zero_point": -10}, activation="relu6")
    assert read(pack(case).params, *members("output_rescale", PAIR), "p.activation_min", "p.activation_max") == [
        *(THREE_QUARTERS, -3),  # 0.75 * 0.5 / 4 = 0.75 / 8
        *(-10, -8),  # 6 / 4 = 1.5 goes away from zero, to 2
    ]


@pytest.mark.parametrize(("dtype", "left_shift"), [("int8", 20), ("int16", 15)])
def test_add_has_three_multipliers(read: Read, dtype: str, left_shift: int) -> None:
    case = valid("sub", Tensor(dtype, (1,), scale=0.375), Tensor(dtype, (1,), scale=1.0), output={"scale": 0.25})
    rescales = [
        field for name in ("input_rescales[0]", "input_rescales[1]", "output_rescale") for field in members(name, PAIR)
    ]
    assert read(pack(case).params, "p.left_shift", *rescales) == [
        left_shift,
        *(THREE_QUARTERS, -2),  # 0.375 / 2, where 2 is twice the larger scale
        *(HALF, 0),  # 1 / 2
        *(HALF, 4 - left_shift),  # 2 / 0.25 = 0.5 * 2^4
    ]


def test_a_float_range_is_infinite_where_unbounded(read: Read) -> None:
    case = valid("add", Tensor("float32", (1,)), Tensor("float32", (1,)), activation="relu")
    assert read(pack(case).params, "p.activation_min_f32", "p.activation_max_f32") == [0, math.inf]


@pytest.mark.parametrize(("padding", "rows"), [("same", (1, 2)), ("same_lower", (2, 1)), (((4, 0), (1, 1)), (4, 0))])
def test_conv_has_named_axes_and_explicit_padding(read: Read, padding: object, rows: tuple[int, int]) -> None:
    x, weights = int8(2, 6, 8, 5, layout="NCHW"), int8(3, 3, 2, 9, layout="HWIO")
    params = pack(valid("conv", x, weights, stride=(2, 1), dilation=(2, 1), padding=padding)).params
    windows = [field for axis in range(3) for field in members(f"windows[{axis}]", WINDOW)]
    assert read(params, "p.window_rank", *windows) == [
        2,
        *(1, 1, 1, 0, 0),
        *(3, 2, 2, *rows),  # 4 outputs reach over 3 * 2 + 5 = 11 rows, 3 more than there are
        *(3, 1, 1, 1, 1),
    ]
    axes = [field for name in ("inputs[0]", "inputs[1]", "output") for field in members(name, AXES)]
    assert read(params, *axes, "p.groups", "p.depth_multiplier") == [
        *(2, 1, 8, 5, 6),
        *(9, 1, 3, 3, 2),
        *(2, 1, 4, 5, 9),
        *(6 // 2, 9 // 3),
    ]


@pytest.mark.parametrize(("layout", "shape"), [("1HWO", (1, 4, 5, 6)), ("HWCM", (4, 5, 2, 3)), ("CMHW", (2, 3, 4, 5))])
def test_a_depthwise_filter_has_the_same_axes_in_every_layout(read: Read, layout: str, shape: tuple[int, ...]) -> None:
    params = pack(valid("depthwise_conv", int8(1, 4, 5, 2), int8(*shape, layout=layout))).params
    fields = (*members("inputs[1]", AXES), "p.groups", "p.depth_multiplier", "p.table_length")
    assert read(params, *fields) == [1, 1, 4, 5, 6, 2, 3, 6]


@pytest.mark.parametrize(
    ("scale", "zero_point", "scales", "zero_points", "multipliers", "shifts"),
    [
        ((0.75, 8.0, 2.0**-40), (0, 5, 0), [0.75, 8, 2**-40], [0, 5, 0], [THREE_QUARTERS, HALF, 0], [-1, 3, 0]),
        (0.75, -2, [0.75] * 3, [-2] * 3, [THREE_QUARTERS] * 3, [-1] * 3),
    ],
)
def test_tables_have_an_entry_per_channel(
    read: Read, scale: object, zero_point: object, scales: list, zero_points: list, multipliers: list, shifts: list
) -> None:
    weights = int8(3, 1, 1, 1, scale=scale, zero_point=zero_point)
    packed = pack(valid("conv", int8(1, 1, 1, 1), weights, output={"scale": 2.0}))
    listed = {"scales": ("float32", scales), "zero_points": ("int32", zero_points)} if isinstance(scale, tuple) else {}
    assert {name: (table.dtype.name, table.tolist()) for name, table in packed.tables.items()} == {
        **listed,
        "weight_scales": ("float32", scales),
        "weight_zero_points": ("int32", zero_points),
        "multipliers": ("int32", multipliers),
        "shifts": ("int32", shifts),
    }
    assert read(packed.params, "p.table_length", "p.inputs[1].symmetric") == [3, 0]


def test_pad_has_its_amounts_and_stored_fill(read: Read) -> None:
    case = valid("pad", int8(1, 1, scale=0.5, zero_point=3), pads=((1, 2), (3, 4)), mode="constant", value=-1.25)
    pads = [f"p.pads[{axis}][{side}]" for axis in (0, 1) for side in (0, 1)]
    fields = ("p.pad_rank", *pads, "p.pad_mode == OPC_PAD_CONSTANT", "p.pad_value", "p.fill")
    assert read(pack(case).params, *fields) == [2, 1, 2, 3, 4, True, -1.25, 3 - 3]  # -2.5 goes away from zero


def test_relu6_has_its_multiplier_and_ends(read: Read) -> None:
    case = valid("relu6", int8(1, scale=0.375), output={"scale": 0.25, "zero_point": -10})
    fields = (*members("output_rescale", PAIR), "p.activation_min", "p.activation_max", "p.activation")
    assert read(pack(case).params, *fields) == [THREE_QUARTERS, 1, -10, -10 + 24, 0]


@pytest.mark.parametrize("op", ["logistic", "tanh"])
def test_an_int8_sigmoid_has_its_multiplier_and_radius(read: Read, op: str) -> None:
    params = pack(valid(op, int8(1, scale=0.75 / 8))).params
    assert read(params, *members("input_rescales[0]", PAIR), "p.input_radius") == [THREE_QUARTERS, 27 - 3, 15 * 8]


@pytest.mark.parametrize(
    ("op", "scale", "expected"),
    [("logistic", 2**-12, [3, 0]), ("tanh", 2**-11, [6, 0]), ("logistic", 2**-11, [6 * 2**12, 12])],
)
def test_an_int16_sigmoid_has_its_way_into_the_table(read: Read, op: str, scale: float, expected: list) -> None:
    params = pack(valid(op, Tensor("int16", (1,), scale=scale))).params
    assert read(params, "p.table_multiplier", "p.table_shift") == expected


def test_hard_swish_has_two_multipliers(read: Read) -> None:
    params = pack(valid("hard_swish", int8(1, scale=0.375), output={"scale": 0.5})).params
    assert read(params, *members("input_rescales[0]", PAIR), *members("output_rescale", PAIR)) == [
        *(HALF, 6),  # 0.375 / 128 / (3 / 32768) = 32
        *(THREE_QUARTERS, -7),  # 0.375 / 128 / 0.5
    ]


def test_mean_has_its_axes_as_stated_and_as_a_mask(read: Read) -> None:
    case = valid("mean", int8(2, 3, 4, scale=0.75), output={"scale": 2.0}, axes=(-1, 0, 2), keep_dims=True)
    fields = (*entries("axes", 4), "p.axis_mask", "p.keep_dims", *members("output_rescale", PAIR))
    assert read(pack(case).params, *fields) == [3, -1, 0, 2, 0, 0b101, 1, THREE_QUARTERS, -1]


def test_strided_slice_has_its_lists(read: Read) -> None:
    case = valid("strided_slice", int8(5, 6), begin=(9, 2), end=(-7, 3), strides=(-2, 1), shrink_axes=(-1,))
    fields = [field for name in ("begin", "end", "strides", "shrink_axes") for field in entries(name, 2)]
    assert read(pack(case).params, *fields, "p.axis_mask") == [*(2, 9, 2), *(2, -7, 3), *(2, -2, 1), *(1, -1, 0), 0b10]


def test_a_resize_has_its_size_and_flags(read: Read) -> None:
    params = pack(valid("resize_bilinear", int8(1, 2, 3, 4), output_size=(5, 7), half_pixel_centers=True)).params
    fields = (*entries("output_size", 2), "p.align_corners", "p.half_pixel_centers", *members("output", AXES))
    assert read(params, *fields) == [2, 5, 7, 0, 1, *(1, 1, 5, 7, 4)]


def test_without_precomputed_only_the_facts_arrive(read: Read) -> None:
    packed = pack(valid("conv", int8(1, 4, 4, 1), int8(1, 3, 3, 1), padding="same"), precomputed=False)
    derived = ("p.windows[1].kernel", "p.windows[1].before", "p.output.height", "p.activation_max", "p.groups")
    assert read(packed.params, *derived, "p.padding == OPC_PADDING_SAME") == [0, 0, 0, 0, 0, True]
    assert packed.tables["multipliers"].tolist() == [0]


def test_an_invalid_case_gets_what_can_be_worked_out(read: Read) -> None:
    case = unchecked("conv", int8(1, 2, 2, 1), int8(3, 5, 5, 2, scale=(1.0, 2.0)))
    assert read(pack(case).params, "p.windows[OPC_WIDTH].kernel", "p.activation_max", "p.table_length") == [5, 127, 3]


@pytest.mark.parametrize(
    "case",
    [
        unchecked("max_pool", int8(3), kernel=2),
        unchecked("max_pool", int8(1, 3, 3, 1), kernel=(2, 2, 2)),
        unchecked("avg_pool", int8(1, 1, 1, 1, 1, 1), kernel=1),
        unchecked("conv", int8(1, 2, 2, 1), int8()),
        unchecked("depthwise_conv", int8(1, 2, 2, 1), Tensor("float32", (3, 3))),
        unchecked("mul", int8(2, scale=(1.0, 2.0)), Tensor("float32", (3,))),
        unchecked("add", Tensor("int64", (1,)), Tensor("int32", (1,))),
        unchecked("pad", int8(*[1] * 7), pads=((0, 0),)),
        unchecked("mean", int8(), axes=(0,)),
        unchecked("mean", int8(2), axes=(3,)),
        unchecked("hard_swish", int8(2), output={"dtype": "float32"}),
        unchecked("logistic", int8(2, scale=(1.0, 2.0))),
        unchecked("transpose", int8(2, 3), perm=(0,)),
    ],
)
def test_invalid_cases_are_packed_for_the_kernels_to_reject(case: Case) -> None:
    assert not ops.is_valid(case)
    assert len(pack(case).params) == fields.SIZE


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (new(inputs=25), "at most 24 inputs; the case has 25"),
        (new(outputs=17), "at most 16 outputs"),
        (new(**{f"a{i}": 1 for i in range(33)}), "at most 32 attributes"),
        (new(a=(1,) * 127, b=((1, 2),)), "at most 128 integers"),
        (new(a=(0.5,) * 33), "at most 32 reals"),
        (new(a="w" * 128), "at most 128 bytes of words"),
        (new(**{"n" * 32: 1}), "at most 31 bytes"),
        (new(a="cut\0short"), "NUL"),
        (new(a=((1, 2, 3),)), "a is none of these"),
        (new(a=2**31), "32 bits"),
        (new(a=1e39), "32 bits"),
        (unchecked("mul", int8(*[1] * 9), int8(1)), "so many axes"),
        (unchecked("max_pool", int8(1, 3, 1), kernel=1, stride=2**31), "32 bits"),
    ],
)
def test_what_cannot_be_packed_is_unsupported(case: Case, reason: str) -> None:
    with pytest.raises(NotImplementedError, match=reason):
        pack(case)
