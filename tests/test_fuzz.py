"""The fuzzer: its cases, what it saves, and the smallest cases of what it has found."""

import importlib.util
import json
import shlex
import signal
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from opconform import ops
from opconform.core.result import Result
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.formats.graph import BadModel, LeftOut
from opconform.formats.tflite.reader import read_graph
from opconform.formats.tflite.writer import Operation, write_model
from opconform.fuzz import take_turns
from opconform.fuzz.statistics import KEPT, FuzzStatistics
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template
from opconform.generate.suite import load_spec
from opconform.judge.digest import input_digest
from opconform.run.batch import Judged
from opconform.spec.kinds import VALUE_KINDS
from opconform.spec.write import spec_text
from spec_helpers import ROOT

# Wrong only beyond 40 elements, so that shrinking has a bound to find.
FAULTY = """
    from opconform import ops

    def run(case):
        y = ops.reference(case)
        if y.size > 40:
            y.flat[40] = 0 if y.flat[40] == 1 else 1
        return y
"""


@pytest.mark.parametrize("op", ops.operators().values(), ids=ops.operators())
def test_cases_are_valid_varied_and_survive_a_spec(op, tmp_path):
    cases = [generate_case(fuzz_template(op, 1, number)) for number in range(20)]
    assert len({tuple(x.shape for x in case.tensors) for case in cases}) >= (12 if op.ranks[1] > 1 else 8)
    for case in cases:
        ops.check(case)
        for values in [x.values for x in case.inputs if x.is_float]:
            assert np.isfinite(values).all()
            assert (np.abs(values[values != 0]) >= 2.0**-126).all()
        if op.name not in ("sqrt", "rsqrt", "log", "pow", "cast"):  # those rightly give NaN below 0, or overflow
            assert all(np.isfinite(y).all() for y in ops.references(case))
    case = min(cases, key=lambda case: case.elements)
    (path := tmp_path / "saved.yaml").write_text(spec_text([case]))
    assert input_digest(generate_case(load_spec(path).templates[0])) == input_digest(case)


def test_every_word_of_an_attribute_is_drawn():
    cases = [fuzz_template(ops.operator("max_pool"), 0, number).case for number in range(300)]
    assert {case.attrs["rounding"] for case in cases} == {"floor", "ceil", "ceil_trim"}
    assert len({case.attrs["pad_mode"] for case in cases}) == 9
    assert len({case.inputs[0].layout for case in cases}) == 6


@pytest.mark.parametrize("op", ["quantize", "mul", "add", "relu", "hard_swish", "leaky_relu"])
def test_a_scalars_values_are_an_array(tmp_path, op):
    kinds = ", ".join(VALUE_KINDS)
    matrix = f"{{dtype: [float32, int8], shape: [[]], values: [{kinds}]}}"
    (path := tmp_path / "spec.yaml").write_text(f"op: {op}\nmatrix: {matrix}")
    assert {type(x.data) for template in load_spec(path).templates for x in generate_case(template).inputs} == {
        np.ndarray
    }


def test_a_case_depends_on_its_seed_and_number_alone():
    def digest(seed, number):
        return input_digest(generate_case(fuzz_template(ops.operator("conv"), seed, number)))

    assert digest(1, 5) == digest(1, 5)
    assert len({digest(1, 5), digest(2, 5), digest(1, 6)}) == 3


def test_an_operator_that_no_backend_runs_loses_most_turns():
    def row(op, status):
        template = fuzz_template(ops.operator(op), 0, 0)
        return template, [Judged((Result(template.id, op, "b", status, "reference", "exact"),), None)]

    def turns():
        return list(islice(take_turns(["mul", "tanh"], lambda op: statistics.nobody_runs(op, 100)), 42))

    statistics = FuzzStatistics([SimpleNamespace(profile="golden")])
    statistics.add([row("mul", "unsupported")] * 100 + [row("mul", "pass")] + [row("tanh", "unsupported")] * 99)
    assert Counter(op for op, _ in turns()) == {"mul": 21, "tanh": 21}
    statistics.add([row("tanh", "unsupported")])
    assert [turn for turn in turns() if turn[0] == "tanh"] == [("tanh", 0), ("tanh", 1)]


def test_a_sound_backend_passes_and_leaves_only_counts(cli):
    done = cli("fuzz", "-b", "numpy", "--cases", 150, "--seed", 1, "-j", 1, "-o", "found")
    assert done.status == 0, done.output
    assert "150 pass. 150 cases on 1 backend" in done.stdout
    assert done.results == []
    assert {tally["op"] for tally in done.report["tallies"]} == set(ops.operators())
    assert not list(cli.folder.glob("found/*"))


@pytest.mark.new_interpreter
@pytest.mark.slow
def test_failures_are_shrunk_saved_and_can_be_run_again(cli):
    backend = cli.write("faulty.py", FAULTY)
    taken = {Path(cli.write(f"found/drawn/reshape_3_{number}.yaml", "mine")) for number in range(30)}
    done = cli("fuzz", "-b", backend, "-k", "reshape", "--cases", 30, "--seed", 3, "-j", 1, "-o", "found")
    assert done.status == 1
    assert {(cli.folder / path).read_text() for path in taken} == {"mine"}
    failing = sum(fuzz_template(ops.operator("reshape"), 3, number).case.output.size > 40 for number in range(30))
    assert f"{30 - failing} pass, {failing} fail. 30 cases" in done.stdout

    command = next(line for line in done.stdout.splitlines() if line.startswith("  $ "))
    cli(*shlex.split(command)[2:], "--shrink-time", 0)
    (again,) = json.loads((cli.folder / "opconform-report/rerun.json").read_bytes())["results"]
    assert (again["status"], again["digest"]) == ("fail", done.results[0]["digest"])
    smallest = sorted(cli.folder.glob("found/*.yaml"))
    assert min(load_spec(path).templates[0].case.output.size for path in smallest) < 50
    assert {result["status"] for result in cli("run", *smallest, "-b", backend, "--shrink-time", 0).results} == {"fail"}


def test_a_flood_of_failures_is_counted_and_not_kept(cli):
    backend = cli.write("broken.py", "def run(case):\n    raise ValueError('no')")
    done = cli("fuzz", "-b", backend, "-k", "batch_matmul", "--cases", 400, "--seed", 1, "-j", 1, "--shrink-time", 0)
    assert "400 error" in done.stdout
    assert (len(done.results), done.report["findings"][0]["count"]) == (3, 5 * KEPT)  # it has five dtypes
    assert len(list(cli.folder.glob("opconform-report/fuzz/*_whole.yaml"))) == 1


def test_ctrl_c_keeps_what_was_found(cli):
    backend = cli.write(
        "broken.py",
        """
        def run(case):
            if case.id == "tanh_1_20/drawn":
                open("ready", "w").close()
            raise ValueError("no")
        """,
    )
    subprocess.run(["mkfifo", cli.folder / "ready"], check=True)
    command = [sys.executable, "-P", "-m", "opconform", "fuzz", "-b", backend, "-k", "tanh", "--seed", "1", "-j", "1"]
    with subprocess.Popen(command, cwd=cli.folder, stdout=subprocess.DEVNULL) as process:
        (cli.folder / "ready").read_text()
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    report = json.loads((cli.folder / "opconform-report/results.json").read_text())
    assert not report["complete"]
    (saved,) = cli.folder.glob("opconform-report/fuzz/*.yaml")
    assert load_spec(saved).templates[0].case.op == "tanh"


def test_an_unknown_operator_is_the_users_error(cli):
    done = cli("fuzz", "-k", "sofmax")
    assert done.status == 2
    assert "did you mean 'softmax'?" in done.stderr


FOUND = {
    "c": {},
    "tflite-micro": {
        "wide_result_beyond_int32": "wide_result_wraps",
        "shifted_sum_beyond_int32": "fully_connected_shift_out_of_range",
        "int16_zero_point": "int16_pad_ignores_zero_point",
        "centred_input_beyond_int32": "int32_zero_point_wraps",
        "shifted_difference_beyond_int32": "softmax_left_shift_wraps",
    },
    "tflite": {"wide_result_beyond_int32": "wide_result_wraps"},
    "tflite-optimized": {"shifted_sum_beyond_int32": "fully_connected_left_shift_wraps"},
    "xnnpack": {},  # its mean wraps only with AVX2
    "onert": {"sum_far_below_a_step": "shifts_by_32_or_more", "six_is_beyond_int32": "activation_end_overflows"},
}


def test_what_it_has_found_is_fixed_or_known(cli):
    extras = ("tflite-micro", "onert")
    backends = [name for name in FOUND if name not in extras or importlib.util.find_spec(name.replace("-", "_"))]
    done = cli("run", ROOT / "tests/fuzzed", *(f"-b{name}" for name in backends), "-j", 1)
    assert done.status == 0, done.output
    for backend in backends:
        known = {name: each["deviation"] for name, each in done.by_name(backend).items() if each["status"] == "xfail"}
        assert known.items() >= FOUND[backend].items()


def test_a_cover_gives_up_on_a_matrix_of_invalid_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("opconform.generate.matrix.MAX_INVALID_ROWS", 50)
    matrix = "{dtype: int8, shape: [[1..9]], zero_point: 127..200}"
    (path := tmp_path / "spec.yaml").write_text(f"op: relu\nmatrix: {matrix}\ncover: 1")
    with pytest.raises(UserError, match=r"spec.yaml:2: .* rows of the matrix are invalid, as where zero point"):
        load_spec(path)


def test_an_empty_tensor_hides_no_huge_shape():
    x = Tensor("float32", (2**30, 0, 2**30, 2**30))
    with pytest.raises(BadModel, match="tensor 0 has the shape"):
        read_graph(write_model(Operation("RELU", [x], [x])))


def test_a_layer_with_floats_for_integers_is_left_out():
    x, perm = Tensor("float32", (1,)), Tensor("float32", (1,), np.float32([np.nan]), constant=True)
    graph = read_graph(write_model(Operation("TRANSPOSE", [x, perm], [x])))
    with pytest.raises(LeftOut, match="permutation as float32"):
        graph.nodes[0].read(graph.tensors)
