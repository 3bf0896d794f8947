"""The forms that a backend may take, each made into a `Backend`."""

from collections.abc import Callable, Sequence
from typing import Any

from opconform import ops
from opconform.case import Case
from opconform.errors import UserError
from opconform.execute.backend import Backend, Options
from opconform.formats import Model, tflite
from opconform.tensor import Array

Run = Callable[[Case], Array]
RunModel = Callable[[bytes, list[Array]], Sequence[Array]]


def adapt(found: Any, options: Options) -> Backend:
    """A module or object with one of the `run` functions, a module with `load(options)`, or such a function itself."""
    forms: dict[str, Callable[[Any], Run]] = {
        "run": lambda run: run,
        "run_tflite": lambda run: through_model(tflite.to_model, run),
    }
    defined = [name for name in forms if callable(getattr(found, name, None))]
    if len(defined) > 1:
        raise UserError(f"it defines both {defined[0]} and {defined[1]}; keep one, and start the other's name with _")
    if defined:
        run = forms[defined[0]](getattr(found, defined[0]))
        return Backend(run, str(getattr(found, "VERSION", "")), str(getattr(found, "PROFILE", "golden")))
    load = getattr(found, "load", found)
    if callable(load) and isinstance(backend := load(options), Backend):
        return backend
    raise UserError("it defines no way to run a case; add `def run(case)` or `def run_tflite(model, inputs)`")


def through_model(to_model: Callable[[Case], Model], run_model: RunModel) -> Run:
    """Run each case as a model of one operator."""

    def run(case: Case) -> Array:
        try:
            model = to_model(case)
        except NotImplementedError:
            raise
        except Exception:
            if ops.is_valid(case):
                raise
            # An error here would pass a `reject` case that the runtime never saw.
            raise NotImplementedError("this invalid case cannot be written as a model") from None
        outputs = run_model(model.content, model.inputs)
        if not isinstance(outputs, list | tuple) or len(outputs) != 1:
            found = f"{len(outputs)} outputs" if isinstance(outputs, list | tuple) else type(outputs).__name__
            raise WrongReturn(f"the backend returned {found}; return a list with the model's one output")
        return outputs[0]

    return run


class WrongReturn(TypeError):
    """The backend answered, but not with one array. Unlike an error of its own, that rejects nothing."""
