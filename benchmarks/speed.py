"""How fast opconform is, as ratios within one run. docs/project/speed.md has the method and the current figures.

Usage: python benchmarks/speed.py [start-up] [cores] [first-release] [one-operator] [large-conv] [scale] [per-case]
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import flatbuffers
from ai_edge_litert import schema_py_generated as schema

from opconform.backends import litert
from opconform.core.case import Case
from opconform.formats.tflite import to_model
from opconform.generate.cases import generate_case
from opconform.run.selection import select_specs
from opconform.spec.suite import BUILT_IN

CONVERTED = 30  # cases that go through TensorFlow's converter
REPEATS = 7  # of each short command
ROUNDS = 3  # of each pair of long ones, as a shared machine's speed drifts
OURS = "opconform run -b tflite -j 1"
FIRST_RELEASE = "141c3ca"
ROOT = Path(__file__).parent.parent

ONLY_MAX_POOL = """\
from opconform import ops

def run(case):
    if case.op != "max_pool":
        raise NotImplementedError("only max_pool")
    return ops.reference(case)
"""
CHANGED = """\
import numpy as np
from opconform import ops
def run(case):
    with np.errstate(all="ignore"):
        return [np.asarray(%s, y.dtype) for y in ops.references(case)]
"""
LARGE_CONV = "op: conv\nmatrix: {dtype: %s, size: [[224, 224]], channels: 32, kernel: 3, filters: 64, padding: same}\n"


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def command(folder: Path, *arguments: str, expected: int = 0, **variables: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "opconform", *arguments],
        cwd=folder,
        env=os.environ | {name: str(path) for name, path in variables.items()},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected:
        sys.exit(f"opconform {' '.join(arguments)} failed")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def seconds_each(action: Callable[[Case], object], cases: Sequence[Case]) -> float:
    action(cases[0])  # imports and caches
    started = time.perf_counter()
    for case in cases:
        action(case)
    return (time.perf_counter() - started) / len(cases)


def convert_and_run(case: Case) -> None:
    """The usual way to get a model of one `mul`. A quantized one is calibrated, on a single sample."""
    import tensorflow as tf
    from ai_edge_litert.interpreter import Interpreter

    function: Any = tf.function(lambda a, b: a * b)
    concrete = function.get_concrete_function(*(tf.TensorSpec(x.shape, tf.float32) for x in case.inputs))
    converter = tf.lite.TFLiteConverter.from_concrete_functions([concrete], function)
    if case.output.is_quantized:
        sample = [(x.minus_zero_point * x.scales).astype("float32") for x in case.inputs]
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = lambda: [sample]
        converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
        converter.inference_input_type = converter.inference_output_type = tf.int8
    interpreter = Interpreter(model_content=converter.convert())
    interpreter.allocate_tensors()
    for details, x in zip(interpreter.get_input_details(), case.inputs, strict=True):
        interpreter.set_tensor(details["index"], x.values)
    interpreter.invoke()


def converter_seconds(cases: Sequence[Case], dtype: str) -> float:
    products = [case for case in cases if case.op == "mul" and case.output.dtype == dtype]
    return seconds_each(convert_and_run, [c for c in products if all(x.shape for x in c.inputs)][:CONVERTED])


def bare_seconds(cases: Sequence[Case]) -> float:
    """To pack and run a model with the schema's generated classes. Filling those in is not counted."""
    models = {case: to_model(case) for case in cases}
    objects = {case: schema.ModelT.InitFromPackedBuf(model.content, 0) for case, model in models.items()}
    run_model = litert.reference().run_tflite
    assert run_model

    def pack_and_run(case: Case) -> None:
        builder = flatbuffers.Builder(1024)
        builder.Finish(objects[case].Pack(builder), file_identifier=b"TFL3")
        run_model(bytes(builder.Output()), models[case].inputs)

    return seconds_each(pack_and_run, cases)


def per_case(folder: Path) -> None:
    """The whole command is charged to the cases that TFLite passes, although it also draws and judges the others."""
    rounds = []
    for _ in range(ROUNDS):
        whole = command(folder, "run", "-b", "tflite", "-j", "1").seconds
        results = json.loads((folder / "opconform-report/results.json").read_bytes())["results"]
        passed = {result["case"] for result in results if result["status"] == "pass"}
        cases = [
            generate_case(template) for spec in select_specs([]) for template in spec.templates if template.id in passed
        ]
        plain, calibrated = converter_seconds(cases, "float32"), converter_seconds(cases, "int8")
        share = statistics.mean(case.output.is_quantized or case.inputs[0].is_quantized for case in cases)
        rounds.append(
            {
                OURS: whole / len(cases),
                "bare loop": bare_seconds(cases),
                "bare loop, with our own writer": seconds_each(litert.reference().run, cases),
                f"converter, {share:.0%} of the cases quantized": share * calibrated + (1 - share) * plain,
                "converter, float32 only": plain,
            }
        )
    for name in rounds[0]:
        milliseconds = statistics.median(each[name] for each in rounds) * 1e3
        ratios = ", ".join(f"{max(each[name] / each[OURS], each[OURS] / each[name]):.1f}" for each in rounds)
        print(f"{name}: {milliseconds:.2f} ms a case" + ("" if name == OURS else f"; a factor of {ratios}"))


def cores(folder: Path) -> None:
    command(folder, "run")  # fills the cache
    for _ in range(ROUNDS):
        one, two = (command(folder, "run", "-j", jobs).seconds for jobs in "12")
        print(f"default run: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} times faster")


def first_release(folder: Path) -> None:
    """Time the default run twice from an empty cache, in turn with that of the first release."""
    old = folder / "first-release"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder / "clone"], check=True)
    subprocess.run(["git", "checkout", "--quiet", FIRST_RELEASE], cwd=folder / "clone", check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", old, folder / "clone"], check=True)
    for number in range(ROUNDS):
        then = [command(folder, "run", OPCONFORM_CACHE=folder / f"then{number}", PYTHONPATH=old) for _ in range(2)]
        now = [command(folder, "run", OPCONFORM_CACHE=folder / f"now{number}") for _ in range(2)]
        for name, ours, theirs in zip(("first", "second"), now, then, strict=True):
            print(f"{name} default run: {compared(ours, theirs)}; {ours.megabytes:.0f} MB")


def one_operator(folder: Path) -> None:
    """Time a backend of one operator on the whole suite, against only that operator's specs."""
    (folder / "only.py").write_text(ONLY_MAX_POOL)
    command(folder, "run", "-b", "only.py")  # fills the cache
    for _ in range(ROUNDS):
        whole, own = (command(folder, "run", "-b", "only.py", *more) for more in ([], ["-k", "max_pool"]))
        print(f"a backend of one operator, against -k: {compared(whole, own)}")


def failing(folder: Path) -> None:
    """Time a backend that changes every value, against one that does not: on the suite, and on a small spec."""
    (folder / "right.py").write_text(CHANGED % "y")
    (folder / "wrong.py").write_text(CHANGED % "(y == 0) if y.dtype == bool else y + 1 + abs(y) // 2")
    command(folder, "run", "-b", "right.py")  # fills the cache
    for title, specs in (("the suite", []), ("52 cases", [str(ROOT / "tests/planted/specs/convs.yaml")])):
        clean, wrong = (
            command(folder, "run", *specs, "-b", file, expected=status)
            for file, status in (("right.py", 0), ("wrong.py", 1))
        )
        print(f"a backend that fails everything, on {title}: {compared(wrong, clean)}")


def large_conv(folder: Path) -> None:
    """Run it on `tflite` alone, since the plain loops of the C kernels would hide what judging it costs."""
    for dtype in ("float32", "int8"):
        (folder / f"{dtype}.yaml").write_text(LARGE_CONV % dtype)
    for _ in range(ROUNDS):
        floats, integers = (command(folder, "run", spec, "-b", "tflite") for spec in ("float32.yaml", "int8.yaml"))
        print(f"a large float32 conv, against int8: {compared(floats, integers)}")


def compared(cost: Cost, other: Cost) -> str:
    return f"{cost.seconds:.1f} s against {other.seconds:.1f} s, {cost.seconds / other.seconds:.2f} times as long"


def start_up(folder: Path) -> None:
    case = select_specs([], "mul_quantization/")[0].templates[0].id
    for arguments in (["--help"], ["run", "-k", case]):
        median = statistics.median(command(folder, *arguments).seconds for _ in range(REPEATS))
        print(f"opconform {' '.join(arguments)}: {median:.2f} s")


def scale(folder: Path) -> None:
    """Copies of the specs under other names have other ids, and so other values. None has goldens."""
    for copy in range(10):
        (folder / "specs" / str(copy)).mkdir(parents=True)
        for spec in BUILT_IN.rglob("*.yaml"):
            shutil.copy(spec, folder / "specs" / str(copy) / f"{spec.stem}_{copy}.yaml")
    once, tenfold = command(folder, "run", "specs/0"), command(folder, "run", "specs")
    print(
        f"ten suites: {tenfold.seconds:.0f} s against {once.seconds:.1f} s, {tenfold.seconds / once.seconds:.1f}-fold"
    )
    print(f"  largest process: {tenfold.megabytes:.0f} MB against {once.megabytes:.0f} MB")


# The converter comes last: a process that has imported TensorFlow would count toward the memory of its children.
PARTS = {
    "start-up": start_up,
    "cores": cores,
    "first-release": first_release,
    "one-operator": one_operator,
    "failing": failing,
    "large-conv": large_conv,
    "scale": scale,
    "per-case": per_case,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"there is no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name, part in PARTS.items():
            if name in (sys.argv[1:] or PARTS):
                part(Path(scratch))
