"""C code that was written for version 1 of the header keeps working.

`stored/c_version_1` has the first release's header, board runner, starter adapter and some of its kernels, and digests
of the records that it wrote for an example of every operator. Never edit those files.
"""

import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from built_in_specs import built_in, loaded
from c_helpers import echo, reply_to, tensor
from opconform.backends.c import load
from opconform.backends.c.options import KERNELS, COptions
from opconform.core.case import Case
from opconform.formats.c.packing import pack
from opconform.formats.c.params.fields import OFFSETS, SIZE_IN_VERSION_1
from opconform.formats.c.record import to_record
from opconform.generate.cases import generate_case
from planted_c import SOURCE, configure, verdicts, write_spec
from test_targets import BOARD
from toolchains import require_target

STORED = Path(__file__).parent / "stored" / "c_version_1"
DEVICE = Path(__file__).parents[1] / "examples" / "device_kernels"
RECORDS = json.loads((STORED / "records.json").read_text())
KEPT = ("add", "sub", "mul", "conv", "depthwise_conv")
# The old dispatch.c names the other kernels too. With no room for an input, these reject whatever reaches them.
NOT_KEPT = """
    #include "operator.h"
    const opc_operator opc_pad, opc_pool, opc_fully_connected, opc_quantize, opc_dequantize, opc_reshape,
        opc_leaky_relu, opc_softmax, opc_relu, opc_sigmoid, opc_hard_swish, opc_mean, opc_concatenation,
        opc_transpose, opc_strided_slice, opc_resize;
"""


def binary(op, x, **attrs):
    return Case("t/a", op, {"activation": "none", **attrs}, (x, x), (replace(x, data=None),))


INT8 = tensor("int8", [1, 2], scale=1.0)
BEYOND = {
    "a new operator": binary("novel", INT8),
    "several outputs": replace(binary("mul", INT8), outputs=(INT8, INT8)),
    "an absent input": replace(binary("mul", INT8), absent=(1,)),
    "a new attribute": binary("mul", INT8, novel=1),
    "a quantized axis": binary("mul", replace(INT8, scale=(1.0, 2.0), quantized_axis=0)),
    "17 inputs": Case("t/a", "concatenation", {"axis": 0}, (INT8,) * 17, (replace(INT8, shape=(34,)),)),
    "float16": binary("add", tensor("float16", [1.75])),
    "bfloat16": binary("mul", tensor("bfloat16", [1.75])),
    **{dtype: replace(echo(tensor(dtype, [1])), op="reshape") for dtype in ("bool", "int4")},
}


def declines_what_is_new(backend):
    return {name: reply_to(backend, case).kind for name, case in BEYOND.items()} == dict.fromkeys(BEYOND, "unsupported")


@pytest.mark.parametrize("header", ["its own", "ours"])
def test_the_kernels_pass_and_decline_what_is_new(cli, header):
    folder = shutil.copytree(STORED / "kernels", cli.folder / "kernels")
    cli.write("kernels/not_kept.c", NOT_KEPT)
    if header == "its own":
        shutil.copy(STORED / "include" / "opconform.h", folder)
    configure(cli, sources=["kernels/*.c"], flags=list(KERNELS.flags))
    outcome = cli("run", *built_in(*(f"{op}_examples" for op in KEPT)), "-j", 1)
    others = {result["case"]: result["status"] for result in outcome.results if result["status"] != "pass"}
    assert others == {"mul_examples/stated_multiplier_and_range": "unsupported"}
    assert {result["op"] for result in outcome.results} == set(KEPT)
    assert declines_what_is_new(load(COptions(sources=(folder / "*.c",), flags=KERNELS.flags, folder=cli.folder)))


@pytest.mark.parametrize(
    "sources",
    [(STORED / "starter.c",), tuple(DEVICE / name for name in ("adapter.c", "depthwise.c", "portable.c")), ()],
    ids=["starter", "device kernels", "built in"],
)
def test_an_adapter_takes_what_it_took_and_declines_what_is_new(sources):
    backend = load(COptions(sources=sources) if sources else COptions())
    assert backend.run(binary("mul", INT8)).tolist() == [1, 4]
    if sources:
        assert declines_what_is_new(backend)
    else:
        assert reply_to(backend, BEYOND["bfloat16"]).kind == "unsupported"


def test_the_bytes_are_those_that_version_1_wrote():
    digests = {}
    specs = loaded(*{name.partition("/")[0] for name in RECORDS})
    cases = (generate_case(template) for spec in specs for template in spec.templates)
    for case in (case for case in cases if case.id in RECORDS):
        record = to_record(case, precomputed=True, slack=0, misalign=False, version=1)
        assert pack(case).params[OFFSETS["op"] : SIZE_IN_VERSION_1] in record
        digests[case.id] = hashlib.sha256(record).hexdigest()[:16]
    assert digests == RECORDS


def test_a_board_that_holds_the_old_runner_gets_the_records_that_it_knows(cli):
    require_target("cortex-m4")
    own = [*map(str, sorted((STORED / "runner").glob("*.c"))), f"-I{STORED}/include", f"-I{STORED}/runner"]
    build = BOARD["build"].replace("{includes} {sources}", "").split()
    board = {**BOARD, "build": [*build, *own, str(SOURCE), *BOARD["sources"]]}
    configure(cli, targets={"bench": board})
    outcome = cli("run", write_spec(cli, "correct", "writes_past"), "--target", "bench", "-j", 1, "--shrink-time", 0)
    assert verdicts(outcome) == {"correct": "pass", "writes_past": "a write past the output"}
    backend = load(COptions(target="bench", folder=cli.folder, **board))
    assert declines_what_is_new(backend)
    assert "too old for float16; build and flash" in reply_to(backend, BEYOND["float16"]).message
