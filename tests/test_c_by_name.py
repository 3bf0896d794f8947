"""Operators that the header has no number for: several outputs, absent inputs, every dtype, any quantization."""

import shutil
import subprocess
import textwrap
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from c_helpers import ECHO, EVERY_DTYPE, echo, reply_to, tensor
from opconform import registry
from opconform.backends.c import load
from opconform.backends.c.options import KERNELS, COptions
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.explain import export
from opconform.formats.c.cases import Wanted, define_case
from opconform.formats.c.record import to_record
from opconform.formats.c.source import INCLUDE
from test_export_c import STRICT
from toolchains import require_target

PAIR = (tensor("int16", [1, 2]), tensor("int8", [3, 4, 5]))
CHANGED = "a changed input"


@pytest.fixture(scope="module", params=["host", "cortex-m55"])
def backend(request):
    require_target(request.param)
    return load(COptions(sources=(ECHO,), target=request.param))


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin's file, and makes it this process's."""

    def use(text):
        path = tmp_path / "forms.py"
        path.write_text("from opconform.formats.c.form import CForm\n" + textwrap.dedent(text))
        registry.use_files([path])

    yield use
    registry.use_files([])


def described(arrays):
    return [(values.dtype, values.shape, values.tobytes()) for values in arrays]


def test_every_dtype_comes_back_bit_for_bit(backend):
    assert described(backend.run(echo(*EVERY_DTYPE))) == described(x.values for x in EVERY_DTYPE)


def test_absent_inputs_keep_their_places_up_to_the_last_input_and_output(backend):
    inputs = [tensor("int32", [i] * (i + 1)) for i in range(16)]
    outputs = backend.run(echo(*inputs, absent=(0, 2, 3, 9, 10, 11, 16, 22)))
    assert described(outputs) == described(x.values for x in inputs)


def test_every_scale_and_zero_point_reaches_the_kernels(backend):
    inputs = (
        tensor("int8", [[4, 4], [4, 4]], scale=(0.5, 2.0), zero_point=1, quantized_axis=0),
        tensor("int8", [[4]], scale=0.25, zero_point=-4),
        tensor("int8", [[4, 4]], scale=3.0, zero_point=(1, 2), quantized_axis=1),
        tensor("int4", [[-1] * 3] * 2, scale=(1.0, 2.0, 4.0, 8.0), quantized_axis=1, block_size=2),
    )
    case = Case("t/a", "dequantize_all", {}, inputs, tuple(Tensor("float32", x.shape) for x in inputs), absent=(1,))
    assert [values.tolist() for values in backend.run(case)] == [
        [[1.5, 1.5], [6, 6]],  # (4 - 1) times each row's scale
        [[2]],
        [[9, 6]],  # 3 * (4 - 1), 3 * (4 - 2)
        [[-1, -1, -2], [-4, -4, -8]],  # the second block of each row has one element
    ]


def test_a_bool_keeps_its_byte_and_an_int4_is_not_wrapped(backend):
    flags = backend.run(echo(tensor("bool", [True, True]), fault="sets", at=1, to=255))
    assert (flags.dtype, flags.tobytes()) == (bool, b"\x01\xff")
    reply = reply_to(backend, echo(tensor("int4", [1]), fault="sets", at=0, to=17))  # its low four bits are right
    assert (reply.kind, reply.message) == ("malformed", "outputs[0] holds 17; an int4 is an int8_t from -8 to 7")


@pytest.mark.parametrize(
    ("fault", "symptom", "message"),
    [
        ("writes_past", "a write past the output (outputs[1], 1 byte past it)", "offset 3 of outputs[1], which has 3"),
        ("writes_far_past", "a write past the output (outputs[1])", "touched the byte at offset 2051 of outputs[1]"),
        ("skips_one", "output left unwritten (outputs[1])", "1 of 3 values is never written, first outputs[1][2]"),
        ("accumulates", "the result depends on old output contents (outputs[1])", "first outputs[1][2]"),
        ("reads_past", "a read past an input (inputs[17])", "offset 3 of inputs[17], which has 3 bytes"),
        ("changes_input", f"{CHANGED} (inputs[17])", "offset 0 of inputs[17]"),
        ("changes_scales", f"{CHANGED} (scales)", "of scales"),
        ("changes_name", f"{CHANGED} (params)", "of params"),
        ("changes_count", f"{CHANGED} (params)", "of params"),
        ("changes_last_byte", f"{CHANGED} (params)", "of params"),
    ],
)
def test_a_misuse_names_its_buffer(backend, fault, symptom, message):
    first = replace(PAIR[0], scale=(1.5, 2.0), quantized_axis=0)
    reply = reply_to(backend, echo(first, PAIR[1], absent=tuple(range(1, 17)), fault=fault))
    assert (reply.kind, reply.misuses) == ("fault", (symptom,))
    assert message in reply.message


def test_all_outputs_are_judged_in_spite_of_a_misuse(backend):
    reply = reply_to(backend, echo(*PAIR, fault="writes_past"))
    assert described(reply.faulty_outputs) == described(x.values for x in PAIR)


def test_the_sanitizers_watch_every_output():
    sanitized = load(COptions(sources=(ECHO,), sanitize=True))
    assert described(sanitized.run(echo(*PAIR))) == described(x.values for x in PAIR)
    reply = reply_to(sanitized, echo(*PAIR, fault="writes_past"))
    assert reply.cause == "AddressSanitizer: heap-buffer-overflow"
    assert "a write past the output (outputs[1], 1 byte past it)" in reply.misuses


def exact(*tensors):
    return [Wanted(x.values, x.values, x.values) for x in tensors]


def exported(folder, case, wanted):
    """The lines that an exported test's runner prints for this case, with the kernels of c/echo.c."""
    for name, mark, value in (("opc_cases.h", "@CASE_BYTES@", "1024"), ("opc_runner.c", "@MISALIGN@", "0")):
        (folder / name).write_text(Path(export.__file__).with_name(name).read_text().replace(mark, value))
    (folder / "cases.c").write_text(
        f'#include <math.h>\n#include "opc_cases.h"\n{define_case("one", case, wanted)}\n'
        "const opc_case *const opc_cases[] = {&one};\nconst size_t opc_case_count = 1;\n"
    )
    subprocess.run(["cc", *STRICT, "-I", INCLUDE, "cases.c", "opc_runner.c", ECHO], cwd=folder, check=True)
    return subprocess.run(["./a.out"], cwd=folder, capture_output=True, text=True).stdout.splitlines()


def test_an_exported_test_compares_every_output_in_its_own_dtype(tmp_path):
    case = echo(*EVERY_DTYPE, absent=tuple(range(1, 14)))
    assert exported(tmp_path, case, exact(*EVERY_DTYPE)) == ["1 pass, 0 fail, 0 unsupported"]
    others = (
        tensor("bool", [True, True, True]),
        tensor("int4", [[-8, 1], [0, 7]]),
        tensor("float16", [2**-24, -65504, np.inf]),
        tensor("bfloat16", [-1.75, -(2.0**100)]),
        tensor("int64", [2**60, -(2**63)]),
    )
    lines = exported(tmp_path, case, exact(*others, *EVERY_DTYPE[5:]))
    assert [line for line in lines if "wrong: 1 of" not in line] == [
        "FAIL t/echo: wrong values",
        "  outputs[0][1] is 0, expected 1",
        "  outputs[1][1] is -1, expected 1",
        "  outputs[2][0] is 1.75, expected 5.96046448e-08",
        "  outputs[3][0] is 1.75, expected -1.75",
        f"  outputs[4][0] is {2**60 + 1}, expected {2**60}",
        "0 pass, 1 fail, 0 unsupported",
    ]


@pytest.mark.parametrize(("low", "high", "passes"), [(-2, -1.5, True), (-1.25, 1, False), (-3, -1.75, False)])
def test_an_exported_test_holds_a_later_output_to_its_bounds(tmp_path, low, high, passes):
    ends = (tensor("float16", [value]).values for value in (low, low, high))
    lines = exported(tmp_path, echo(PAIR[0], tensor("float16", [-1.5])), [*exact(PAIR[0]), Wanted(*ends)])
    assert lines[-1].startswith("1 pass" if passes else "0 pass, 1 fail")


@pytest.mark.parametrize(
    ("fault", "words"),
    [("writes_past", "wrote outside"), ("changes_input", "changed an input"), ("skips_one", "wrong values")],
)
def test_an_exported_test_watches_the_last_input_and_output(tmp_path, fault, words):
    lines = exported(tmp_path, echo(*PAIR, absent=tuple(range(1, 17)), fault=fault), exact(*PAIR))
    assert lines[0].startswith("FAIL t/echo: ") and words in lines[0]


def test_a_record_holds_no_unused_entry():
    assert len(to_record(echo(*PAIR, axis=1), precomputed=True, slack=0, misalign=False)) < 700


def test_a_plugin_precomputes_attributes(backend, plugin):
    plugin('C_FORMS = {"echo": CForm(lambda case: {"at": 1, "to": case.inputs[0].values.sum()})}')
    assert backend.run(echo(PAIR[1], fault="sets")).tolist() == [3, 3 + 4 + 5, 5]


@pytest.mark.parametrize(
    ("forms", "message"),
    [
        ('{"echo": CForm(lambda case: {"fault": 1})}', "precomputes 'fault', which is an attribute"),
        ('{"echo": lambda case: {}}', "make it a opconform.formats.c.form.CForm"),
        ('{"add": CForm()}', "forms.py: opconform has a C form for 'add' already"),
    ],
)
def test_a_mistake_in_a_form_is_not_the_kernels(backend, plugin, forms, message):
    plugin(f"C_FORMS = {forms}")
    reply = reply_to(backend, echo(*PAIR, fault="none"))
    assert reply.kind == "malformed"
    assert reply.message.startswith("the kernels were not called: ") and message in reply.message


@pytest.mark.slow
def test_a_built_in_kernel_takes_one_file_and_one_line(tmp_path):
    folder = shutil.copytree(KERNELS.sources[0].parent, tmp_path / "kernels")
    dispatch = folder / "dispatch.c"
    dispatch.write_text(dispatch.read_text().replace("TRY(opc_pad);", "TRY(opc_pad);\n    TRY(opc_twice);"))
    (folder / "twice.c").write_text("""
        #include "tensor.h"
        static opc_fault check(const opc_params *p) { return p->output_count == 2 ? NULL : "two outputs"; }
        static void run(const opc_params *p, const opc_buffers *b) {
            for (int i = 0; i < 2; i++) opc_copy(&p->output, b->outputs[i], 0, b->inputs[0], 0, p->output.size);
        }
        const opc_operator opc_twice = {.names = OPC_NAMES("twice"), .min_inputs = 1, .max_inputs = 1,
            .several_outputs = true, .dtypes_by_name = OPC_EVERY_DTYPE & ~OPC_DTYPE(OPC_BOOL),
            .check = check, .run = run};
    """)
    extended = load(COptions(sources=(folder / "*.c",)))

    def twice(x, count=2):
        return reply_to(extended, Case("t/a", "twice", {}, (x,), (x,) * count))

    assert np.array_equal(twice(tensor("float16", [1.75, 2])).outputs, [[1.75, 2]] * 2)
    assert twice(tensor("float16", [1]), count=3).message == "opc_plan rejected the case: two outputs"
    assert twice(tensor("bool", [True])).kind == "unsupported"
    assert twice(tensor("int8", [1, 2], scale=(1.0, 2.0), quantized_axis=0)).kind == "unsupported"
