"""The JSON Schema, and the examples of docs/reference/specs.md."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
import yaml
from jsonschema import Draft7Validator

from opconform import ops
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_specs
from opconform.spec.models import matrix_axes
from opconform.spec.schema import spec_schema
from opconform.spec.suite import find_specs
from spec_helpers import EXAMPLE, ROOT, documented_specs, edited, write

VALIDATOR = Draft7Validator(spec_schema())


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, where `1e-3` is a number."""


EditorLoader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]+[eE][-+]?\d+$"), "-+.0123456789")


def complaints(text):
    return [error.message for error in VALIDATOR.iter_errors(yaml.load(text, EditorLoader))]


def test_the_published_schema_is_current():
    printed = subprocess.run([sys.executable, "-m", "opconform", "schema"], capture_output=True, check=True).stdout
    current = json.loads(printed) == json.loads((ROOT / "docs/spec.schema.json").read_bytes())
    assert current, "regenerate it: opconform schema > docs/spec.schema.json"
    Draft7Validator.check_schema(json.loads(printed))


@pytest.mark.parametrize("path", find_specs([]), ids=lambda path: path.stem)
@pytest.mark.slow
def test_it_accepts_the_built_in_specs(path):
    assert complaints(path.read_bytes()) == []


def test_it_checks_a_matrix_against_every_listed_operator():
    matrix = "\nmatrix: {dtype: int8, shape: [[4]], alpha: 0.5}"
    assert complaints("op: [LEAKY_RELU]" + matrix) == []
    for op in ("[leaky_relu, relu]", "[leaky_relu, leaky_relu]", "[leaky_relu, nothing]", "[]"):
        assert complaints(f"op: {op}{matrix}"), op


def test_it_accepts_the_example_and_capitals():
    assert complaints(EXAMPLE) == []
    assert complaints(edited("avg_pool", "AVERAGE_POOL_2D").replace("valid", "VALID")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("avg_pool", "avg_pol"),
        ("cover:", "covr:"),
        ("stride: 1..3", "strde: 1..3"),
        ("1..3", "1...3"),
        ("ceil]", "ciel]"),
        ("{padding:", "{paddin:"),
        ("stride: 1,", "stride: 0,"),
        ("{kernel: [5, 5], ", "{"),
        ("zero_point", "zeropoint"),
        ("scale: 0.5", "scale: 0"),
        ("output: reject", "output: rejct"),
        ("cover: 2", "tolerance: {atoll: 1}"),
    ],
)
def test_it_rejects_typos(old, new):
    assert complaints(edited(old, new))


@pytest.mark.parametrize("text", documented_specs(), ids=lambda text: re.search(r"op: \[?(\w+)", text)[1])
def test_documented_examples_load_and_state_the_right_outputs(tmp_path, text):
    np.save(tmp_path / "image.npy", np.zeros((1, 4, 4, 2), np.int8))
    assert complaints(text) == []
    specs = load_specs(write(tmp_path, text))
    for case in (generate_case(template) for spec in specs for template in spec.templates):
        if case.output.data is not None:
            assert ops.reference(case).tolist() == case.output.data.tolist()


def test_the_page_names_every_attribute_and_axis():
    page = "".join(
        path.read_text("utf-8")
        for path in (ROOT / "docs/reference/specs.md", *ROOT.glob("docs/reference/operators/*.md"))
    )
    names = {name for op in ops.operators().values() for name in matrix_axes(op)}
    operands = {operand.name for op in ops.operators().values() for operand in op.inputs}
    names -= {f"{name}_{part}" for name in operands for part in ("values", "scale", "zero_point")}  # as `NAME_values`
    assert {name for name in names if f"`{name}`" not in page} == set()
