"""Cases for c/planted.c, each of which picks one of its faults."""

import re
from pathlib import Path

import yaml

from opconform.arithmetic.profiles.rules import WEIGHTED
from opconform.formats.c.params.fields import ENUMS

SOURCE = Path(__file__).parent / "c" / "planted.c"
FAULTS = re.findall(r"\w+", re.search(r"enum \{(.*?)\}", SOURCE.read_text(), re.S)[1].lower())
RELU = "op: relu\ncases: [{name: x, inputs: [{dtype: float32, shape: [5], data: [-2, -1, 1, 2, 3]}]}]"
RELU_SOURCE = str(Path(__file__).parent / "c/relu.c")  # its faults are chosen with macros


def planted_case(fault, length=5, name=None):
    data = [FAULTS.index(fault), *[7] * (length - 1)]
    inputs = [{"dtype": "int8", "shape": [1, length], "data": data}]
    return {"name": name or fault, "inputs": inputs, "output": {"dtype": "int8", "shape": [length]}}


def write_spec(cli, *cases):
    """Each is a case, or the name of a fault."""
    cases = [planted_case(case) if isinstance(case, str) else case for case in cases]
    return cli.write("planted.yaml", yaml.safe_dump({"op": "reshape", "cases": cases}))


def configure(cli, **options):
    backend = {"backend": "c", "sources": [str(SOURCE)], **options}
    cli.write("opconform.yaml", yaml.safe_dump({"backends": {"mine": backend}}))


def verdicts(outcome):
    """By case: the cause of a `fail` without its condition, and otherwise the status."""
    causes = {name: r.get("cause", "").partition("; fails ")[0] or None for name, r in outcome.by_name().items()}
    return {name: causes[name] if r["status"] == "fail" else r["status"] for name, r in outcome.by_name().items()}


WITHOUT_HALVES = (*WEIGHTED, "avg_pool", "max_pool", "relu", "relu6", "softmax", "pad")


def assert_all_pass(outcome):
    """Every case of an operator that the C interface has. Layers, pools, relu and softmax lack the 16-bit floats."""
    results = [result for result in outcome.results if result["op"] in ENUMS["OPC_OP"]]
    lacking = [each for each in results if each["op"] in WITHOUT_HALVES and each["tolerance"] == "derived bound"]
    lacking = [each for each in lacking if "does not take these dtypes" in each.get("message", "")]
    statuses = [result["status"] for result in results if result not in lacking]
    assert set(statuses) == {"pass"}
    assert len(statuses) > 40
