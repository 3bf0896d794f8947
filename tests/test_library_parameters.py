"""What kernel libraries take directly: a range of stored values, a stated multiplier, scales for blocks."""

import pytest

from opconform import ops
from opconform.generate.cases import generate_case
from spec_helpers import load, refusal

LAYER = """\
op: fully_connected
cases:
  - name: layer
    attrs: {ATTRS}
    inputs:
      - {dtype: int8, shape: [1, 2], data: [10, 20], scale: 1}
      - {dtype: int8, shape: [2, 2], data: [1, 2, -3, -4], scale: 1}
    output: {scale: 1, zero_point: 0}
"""
BLOCKS = """\
op: fully_connected
cases:
  - name: layer
    inputs:
      - {dtype: float32, shape: [1, 4], data: [127, -128, 2, 3]}
      - {dtype: int4, shape: [1, 4], data: [1, 2, 3, 4], scale: [0.5, 8], quantized_axis: 1, block_size: 2}
"""


def output(folder, spec):
    (template,) = load(folder, spec).templates
    return ops.reference(generate_case(template)).ravel().tolist()


@pytest.mark.parametrize(
    ("attrs", "expected"),
    [
        ("", [50, -110]),
        ("activation: [-100, 40]", [40, -100]),
        ("activation: [7, 7.0]", [7, 7]),
        ("quantized_multiplier: 0x40000000, shift: 0", [25, -55]),
        ("quantized_multiplier: [0x60000000, 0x40000000], shift: [1, -1]", [75, -28]),
        ("quantized_multiplier: 0, shift: 0, activation: [3, 9]", [3, 3]),
    ],
)
def test_a_case_gets_the_stated_numbers_and_not_those_of_its_scales(tmp_path, attrs, expected):
    assert output(tmp_path, LAYER.replace("ATTRS", attrs)) == expected


@pytest.mark.parametrize(
    ("attrs", "message"),
    [
        ("activation: [9, 3]", "write [3, 9]"),
        ("activation: [-129, 3]", "whole stored values from -128 to 127"),
        ("activation: [0.5, 3]", "whole stored values"),
        ("activation: [1, 2, 3]", "the least and the greatest stored value"),
        ("shift: 1", "give both or neither"),
        ("quantized_multiplier: 12345, shift: 0", "double it and lower its shift"),
        ("quantized_multiplier: -0x40000000, shift: 0", "make it positive"),
        ("quantized_multiplier: 0x40000000, shift: 31", "-31 to 30"),
        ("quantized_multiplier: [0x40000000, 0x40000000, 0], shift: [0, 0, 0]", "give each 1 or 2"),
    ],
)
def test_a_wrong_range_or_multiplier_is_refused_with_its_line(tmp_path, attrs, message):
    line, said = refusal(tmp_path, LAYER.replace("ATTRS", attrs))
    assert line == 4
    assert message in said


def test_each_block_has_its_own_scale(tmp_path):
    assert output(tmp_path, BLOCKS) == [0.5 * (127 - 2 * 128) + 8 * (3 * 2 + 4 * 3)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("block_size: 2", "block_size: 3", "a block_size that divides 4"),
        ("[0.5, 8]", "[0.5, 8, 1]", "2"),
        ("float32, shape: [1, 4],", "int8, scale: 1, shape: [1, 4],", "only a float input"),
    ],
)
def test_wrong_blocks_are_refused_with_their_line(tmp_path, old, new, message):
    line, said = refusal(tmp_path, BLOCKS.replace(old, new))
    assert line == 6
    assert message in said
