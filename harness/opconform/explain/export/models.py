"""One case as a model, its arrays as .npy files, and a script that runs and judges it."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.explain.export import Check, Settings
from opconform.explain.export.runtimes import RUNTIMES, USUAL_RUNTIMES
from opconform.formats import Model, onnx, pytorch, tflite
from opconform.judge import tolerance as tolerances
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.ops.describe import describe_case
from opconform.spec.write import npy_bytes

SCRIPT = "reproduce.py"


def _reproducer(
    format: str, to_model: Callable[[Case, Settings], Model], checks: Sequence[Check], settings: Settings
) -> dict[str, bytes]:
    if len(checks) != 1:
        raise NotImplementedError("a model holds one case")
    (check,) = checks
    case, runtime = check.case, settings.runtime or USUAL_RUNTIMES[format]
    model = to_model(case, settings)
    passed = [*(values.dtype for values in model.inputs), *(y.type.storage for y in case.outputs)]
    if foreign := [dtype for dtype in passed if dtype.kind == "V"]:
        raise NotImplementedError(f"a .npy file cannot hold {foreign[0]}")
    model_name = settings.name or f"model.{'py' if format == 'pytorch' else format}"
    prefix = f"{Path(settings.name).stem}_" if settings.name else ""
    inputs = {f"{prefix}input{i}.npy": values for i, values in enumerate(model.inputs)}
    arrays = dict(inputs)
    outputs: list[dict[str, Any]] = []
    for standard in check.standards:
        suffix = f"_{standard.expected.name}" if len(check.standards) > 1 else ""
        files = {role: (f"{prefix}{role}{suffix}.npy", values) for role, values in _expectation(standard).items()}
        arrays.update(files.values())
        ulp = standard.tolerance.ulp if standard.tolerance else None
        outputs.append({"name": standard.expected.name, "files": {role: files[role][0] for role in files}, "ulp": ulp})
    script = _script(
        runtime_name=runtime,
        runtime=RUNTIMES[runtime],
        case=case.id,
        parameters=describe_case(case).split("; "),
        terms=check.terms,
        model=model_name,
        inputs=list(inputs),
        outputs=outputs,
        has_bounds=any(len(output["files"]) > 1 for output in outputs),
        has_intervals=any("admitted" in output["files"] for output in outputs),
        options={name: settings.details.get(name, usual) for name, usual in RUNTIMES[runtime].options.items()},
    )
    stored = {name: npy_bytes(np.asarray(values, order="C")) for name, values in arrays.items()}
    return {model_name: model.content, **stored, prefix + SCRIPT: script.encode()}


def _expectation(standard: Standard) -> dict[str, Array]:
    """List the arrays that judge one output, by the names that the script gives them."""
    expected, arrays = standard.expected, {"expected": standard.expected.values}
    if standard.tolerance or expected.tensor.is_float:
        arrays["bound"] = tolerances.allowed(expected, standard.tolerance)
        if not standard.tolerance:
            arrays["unrounded"] = expected.wide
    if expected.behaviours and not standard.tolerance:
        arrays["admitted"] = _admitted(expected)
    return arrays


def _admitted(expected: Expected) -> Array:
    """Stack the ends of the intervals that behaviours admit, as `[interval, low or high, ...]`."""
    distinct = {np.array(each).tobytes(): each for each in expected.intervals(np.arange(expected.wide.size))}
    return np.reshape(list(distinct.values()), (len(distinct), 2, *expected.wide.shape))


def _onnx_model(case: Case, settings: Settings) -> Model:
    return onnx.to_model(case, settings.opset, qdq=RUNTIMES[settings.runtime or USUAL_RUNTIMES["onnx"]].qdq)


def _script(**values: object) -> str:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters["literal"] = ascii  # users' text enters the script only as a Python literal
    template = files("opconform.explain.export").joinpath(f"{SCRIPT}.txt").read_text(encoding="utf-8")
    return environment.from_string(template).render(values)


FORMATS = {
    "tflite": partial(_reproducer, "tflite", lambda case, settings: tflite.to_model(case)),
    "onnx": partial(_reproducer, "onnx", _onnx_model),
    "pytorch": partial(_reproducer, "pytorch", lambda case, settings: pytorch.to_model(case)),
}
