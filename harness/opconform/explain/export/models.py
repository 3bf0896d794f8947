"""One case as a model, its arrays as .npy files, and a script that runs and judges it."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
from jinja2 import Environment, StrictUndefined

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.explain.export import Check, Settings
from opconform.explain.export.runtimes import RUNTIMES, USUAL_RUNTIMES
from opconform.formats import Model, onnx, tflite
from opconform.judge import tolerance as tolerances
from opconform.ops.describe import describe_case
from opconform.spec.write import npy_bytes

SCRIPT = "reproduce.py"


def _reproducer(
    format: str, to_model: Callable[[Case, Settings], Model], checks: Sequence[Check], settings: Settings
) -> dict[str, bytes]:
    if len(checks) != 1:
        raise NotImplementedError("a model holds one case")
    (check,) = checks
    case, runtime = check.expected.case, settings.runtime or USUAL_RUNTIMES[format]
    model = to_model(case, settings)
    model_name = settings.name or f"model.{format}"
    prefix = f"{Path(settings.name).stem}_" if settings.name else ""
    inputs = {f"input{i}": values for i, values in enumerate(model.inputs)}
    arrays = inputs | _expectation(check)
    names = {role: f"{prefix}{role}.npy" for role in arrays}
    script = _script(
        runtime_name=runtime,
        runtime=RUNTIMES[runtime],
        case=case.id,
        parameters=describe_case(case).split("; "),
        terms=check.terms,
        model=model_name,
        inputs=[names[role] for role in inputs],
        names=names,
        ulp=check.tolerance.ulp if check.tolerance else None,
    )
    stored = {names[role]: npy_bytes(np.asarray(values, order="C")) for role, values in arrays.items()}
    return {model_name: model.content, **stored, prefix + SCRIPT: script.encode()}


def _expectation(check: Check) -> dict[str, Array]:
    expected, arrays = check.expected, {"expected": check.expected.values}
    if check.tolerance or expected.case.output.is_float:
        arrays["bound"] = tolerances.allowed(expected, check.tolerance)
        if not check.tolerance:
            arrays["unrounded"] = expected.wide
    return arrays


def _script(**values: object) -> str:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters["literal"] = ascii  # users' text enters the script only as a Python literal
    template = files("opconform.explain.export").joinpath(f"{SCRIPT}.txt").read_text(encoding="utf-8")
    return environment.from_string(template).render(values)


FORMATS = {
    "tflite": partial(_reproducer, "tflite", lambda case, settings: tflite.to_model(case)),
    "onnx": partial(_reproducer, "onnx", lambda case, settings: onnx.to_model(case, settings.opset)),
}
