"""What the tests of the spec reader share."""

import re
from pathlib import Path

import pytest

from opconform.errors import UserError
from opconform.generate.suite import load_spec

ROOT = Path(__file__).parent.parent

EXAMPLE = """\
op: avg_pool
matrix:                 # generated cases
  dtype: [float32, int8]
  shape: [[1, 5, 7, 3], [2, 8, 8, 17]]
  kernel: [[2, 2], [3, 2]]
  stride: 1..3
  padding: [same, valid, [[1, 0], [0, 2]]]
  rounding: [floor, ceil]
  values: [random, extremes, ties]
cover: 2                # every pair of values; or 3, or all
exclude:
  - {padding: same, rounding: ceil}
cases:                  # explicit cases; a spec has a matrix, cases or both
  - name: last_window_is_partial
    attrs: {kernel: [1, 2], stride: [1, 2], padding: valid, rounding: ceil}
    inputs:
      - {dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 7], scale: 0.5, zero_point: 0}
    output: {dtype: int8, shape: [1, 1, 2, 1], data: [2, 7], scale: 0.5, zero_point: 0}
  - name: kernel_larger_than_input
    attrs: {kernel: [5, 5], stride: 1, padding: valid}
    inputs: [{dtype: float32, shape: [1, 2, 2, 1]}]
    output: reject      # a backend passes by reporting an error, with no crash and no output
"""


def write(folder, content):
    path = folder / "s.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(folder, content):
    return load_spec(write(folder, content))


def ids(folder, content):
    return [template.id for template in load(folder, content).templates]


def refusal(folder, content):
    """The line and the message, which must be one short line."""
    with pytest.raises(UserError) as caught:
        load(folder, content)
    found = re.fullmatch(r"/s\.yaml:(\d+): (.{1,400})", str(caught.value).replace(str(folder), ""))
    assert found, str(caught.value)[:1000]
    return int(found[1]), found[2]


def edited(old, new):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new, 1)


def documented_specs():
    return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/reference/specs.md").read_text(encoding="utf-8"), re.DOTALL)
