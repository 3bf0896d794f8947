"""The built-in suite is complete, its cases can tell right from wrong, and their inputs never change."""

import json
from collections import defaultdict
from typing import Literal, get_args, get_origin

import numpy as np
import pytest

from opconform import ops
from opconform.arithmetic.profiles.rules import WEIGHTED
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.core.case import Case
from opconform.core.dtypes import widen
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, FEATURE_LAYOUTS, Tensor, for_rank
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_specs
from opconform.judge.degenerate import can_be_degenerate, is_degenerate
from opconform.judge.digest import input_digest
from opconform.ops.rules import HALVES, dtype_of
from opconform.run.catalog import degenerate_ids
from opconform.spec.document import load_document
from opconform.spec.operator_table import operator_table
from opconform.spec.suite import BUILT_IN, find_specs
from spec_helpers import ROOT

pytestmark = pytest.mark.slow  # it draws every case of the suite

MAX_DEGENERATE_SHARE = 0.02

DTYPES = {name: set(map(dtype_of, op.types)) for name, op in ops.operators().items()}
FLOATS = ("float32", *HALVES)
# A float sum over such padding overflows, so it has no one right answer.
OVERFLOWING = {
    (op, dtype, "pad_mode", mode)
    for dtype in FLOATS
    for op in ("avg_pool", "l2_pool", "conv", "depthwise_conv")
    for mode in ("max_negative", "max_positive")
}
ONLY_IN_FLOATS = {("lstm", "activation")}
ONLY_SOME_TYPES = {
    "asymmetric_input": ("float32",),
    **dict.fromkeys(["gate_scales", "projection_scale", "projection_zero_point"], ("int8",)),
    **dict.fromkeys(["quantized_multiplier", "shift"], ("int8", "int16")),
}

# Users' goldens hold such digests. If one changes, restore the generator: do not update the digest.
PINNED = {
    "mul_quantization/0231b9c49fa9": "04c4d1b73b91",
    "mul_quantization/58bfa38c1057": "6d0eaeee0da9",
    "add_range_ends/e2d9eb1331f9": "b2770e285a13",
    "sub_zero_points/7991c6b62704": "4ade398f6379",
    "pad_modes/b4c23c190beb": "7db412d93612",
    "avg_pool_values/b785ac57621c": "616d26a4c17b",
    "l2_pool_windows/0e3cdc92b1d4": "e726c4e43d1a",
    "conv_quantization/471a4bec4d6f": "f1af65de558b",
    "conv_zero_points/5132ecba71d0": "ca9ed14953d0",
    "depthwise_conv_windows/195e0a4bc6ff": "a0037343c708",
}


@pytest.fixture(scope="module")
def specs():
    return [spec for path in find_specs([]) for spec in load_specs(path)]


@pytest.fixture(scope="module")
def templates(specs):
    return {template.id: template for spec in specs for template in spec.templates}


def cases_by_dtype(templates, op):
    grouped = defaultdict(list)
    for template in templates.values():
        if template.case.op == op:
            grouped[ops.main_dtype(template.case)].append(template.case)
    return grouped


def words_of(kind):
    """The words that a parameter's type allows."""
    return set(get_args(kind)) if get_origin(kind) is Literal else set().union(*map(words_of, get_args(kind)))


def test_each_spec_is_in_a_group_and_named_for_its_operator(specs):
    assert [spec.name for spec in specs if spec.path.parent.parent != BUILT_IN] == []
    assert [spec.name for spec in specs if spec.templates[0].case.op not in spec.name] == []


def test_no_spec_repeats_another_but_for_its_operator():
    by_content = defaultdict(list)
    for path in find_specs([]):
        content = load_document(path).plain()
        del content["op"]
        by_content[json.dumps(content, sort_keys=True)].append(path.name)
    assert [names for names in by_content.values() if len(names) > 1] == [], "merge them, as in `op: [add, sub]`"


def test_each_spec_opens_with_a_comment(specs):
    assert [spec.name for spec in specs if not spec.path.read_text(encoding="utf-8").startswith("# ")] == []


def test_no_case_asks_for_a_rejection(templates):
    assert [id for id, template in templates.items() if template.case.reject] == []


@pytest.mark.parametrize("op", DTYPES)
def test_examples_state_their_outputs(specs, op):
    (examples,) = (spec for spec in specs if spec.name == f"{op}_examples")
    for case in map(generate_case, examples.templates):
        for values, y in zip(ops.references(case), case.outputs, strict=True):
            np.testing.assert_array_equal(widen(values), y.wide, case.id, strict=True)


@pytest.mark.parametrize("op", DTYPES)
def test_every_attribute_value_occurs_for_every_dtype(templates, op):
    grouped = cases_by_dtype(templates, op)
    assert set(grouped) == DTYPES[op]
    for dtype, cases in grouped.items():
        for name, parameter in ops.operator(op).attributes.items():
            if (op, name) in ONLY_IN_FLOATS and dtype != "float32":
                continue
            found = {case.attrs.get(name) for case in cases}
            missing = {(op, dtype, name, word) for word in words_of(parameter.kind) - found}
            assert missing <= OVERFLOWING
            applies = dtype in ONLY_SOME_TYPES.get(name, [dtype])
            assert len(found) > 1 or not applies, f"{name} never varies for {dtype}"


@pytest.mark.parametrize(
    ("op", "position", "layouts"),
    [
        *((op, 0, FEATURE_LAYOUTS) for op in ("max_pool", "avg_pool", "l2_pool")),
        ("conv", 0, FEATURE_LAYOUTS),
        ("depthwise_conv", 0, ("NWC", "NCW", "NHWC", "NCHW")),
        ("conv", 1, [for_rank(layout, rank) for layout in CONV_LAYOUTS for rank in (3, 4, 5)]),
        ("depthwise_conv", 1, [for_rank(layout, rank) for layout in DEPTHWISE_LAYOUTS for rank in (3, 4)]),
    ],
)
def test_every_layout_occurs_for_every_dtype(templates, op, position, layouts):
    for dtype, cases in cases_by_dtype(templates, op).items():
        assert {case.inputs[position].layout for case in cases} == set(layouts), dtype


@pytest.mark.parametrize(
    ("values", "activation", "expected"),
    [
        ([5] * 20, "none", True),
        ([-128] * 10 + [127] * 9 + [3], "none", True),
        ([-128] * 10 + [127] * 8 + [3, 4], "none", False),
        ([0] * 10 + [12] * 9 + [3], "relu6", True),  # 6 / 0.5 = 12
        ([0] * 10 + [12] * 9 + [3], "none", False),
    ],
)
def test_what_counts_as_degenerate(values, activation, expected):
    x = Tensor("int8", (20,), scale=0.5)
    assert is_degenerate(Case("", "mul", {"activation": activation}, (x, x), (x,)), np.array(values)) == expected


@pytest.mark.parametrize("op", DTYPES)
def test_few_quantized_outputs_are_degenerate(specs, op):
    """Those under limits/ are so on purpose, and one input value can only be repeated."""
    templates = [
        template
        for spec in specs
        if spec.path.parent.name != "limits"
        for template in spec.templates
        if template.case.op == op and can_be_degenerate(template.case) and sum(x.size for x in template.case.inputs) > 1
    ]
    degenerate = degenerate_ids(templates)
    assert len(degenerate) <= MAX_DEGENERATE_SHARE * len(templates), degenerate


def test_list_specs_names_degenerate_cases(cli):
    (cli.folder / "clamps.yaml").write_text("""
op: relu
cases:
  - {name: all_below_zero, inputs: [{dtype: int8, shape: [3], data: [-1, -2, -3], scale: 1}]}
  - {name: both_signs, inputs: [{dtype: int8, shape: [3], data: [-1, 2, 3], scale: 1}]}
""")
    assert cli("list", "specs", "clamps.yaml", "--check").output.splitlines()[-2:] == [
        "1 case with an output that is constant or nearly all saturated",
        "  clamps/all_below_zero",
    ]


@pytest.mark.parametrize(
    "op", ["mul", "add", "sub", *WEIGHTED, "batch_matmul", "quantize", "leaky_relu", "relu", "relu6"]
)
def test_steps_show_a_float32_multiplier_for_every_dtype(specs, op):
    (spec,) = (spec for spec in specs if spec.name == f"{op}_steps")
    shown = set()
    for case in map(generate_case, spec.templates):
        slipped = ops.operator(op).arithmetic(case).using(MULTIPLIER, float32_multiplier)
        if (ops.reference(case, slipped) != ops.reference(case)).any():
            shown.add(case.inputs[0].dtype)
    assert shown == DTYPES[op] - {*FLOATS, "int64"} - (set() if op == "quantize" else {"int32"})


@pytest.mark.parametrize("id", PINNED)
def test_generated_inputs_are_frozen(templates, id):
    assert input_digest(generate_case(templates[id])) == PINNED[id]


def test_the_table_of_operators_is_current():
    assert (ROOT / "docs/reference/operators.md").read_text(encoding="utf-8") == operator_table(), (
        "run `make generated`"
    )
