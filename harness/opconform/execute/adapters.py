"""The forms that a backend may take, each made into a `Backend`."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_type_hints

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import HarnessFault, UserError
from opconform.execute.backend import Backend, Options, RunModel
from opconform.formats import Model, onnx, tflite
from opconform.registry import our_fault
from opconform.spec.document import Node, read
from opconform.spec.suite import CONFIG_NAME
from opconform.text import counted

Run = Callable[[Case], Array | Sequence[Array]]


def adapt(found: Any, options: Node | None) -> Backend:
    """Make a backend of a module with one of the `run` functions, a module with `load`, or such a function itself."""
    forms: dict[str, Callable[[Any], Run]] = {
        "run": lambda run: run,
        "run_tflite": lambda run: through_model(tflite.to_model, run),
        "run_onnx": _through_onnx,
    }
    defined = [name for name in forms if callable(getattr(found, name, None))]
    if len(defined) > 1:
        raise UserError(f"it defines both {defined[0]} and {defined[1]}; keep one, and start the other's name with _")
    if defined:
        _read_options(Options, options)
        deviations = getattr(found, "DEVIATIONS", None)
        return Backend(
            run=forms[defined[0]](getattr(found, defined[0])),
            version=str(getattr(found, "VERSION", "")),
            profile=str(getattr(found, "PROFILE", "golden")),
            deviations=Path(found.__file__).parent / deviations if deviations else None,
            run_tflite=found.run_tflite if defined == ["run_tflite"] else None,
            run_onnx=found.run_onnx if defined == ["run_onnx"] else None,
            run_tflite_frames=getattr(found, "run_tflite_frames", None),
        )
    load = getattr(found, "load", found)
    if inspect.isfunction(load) and isinstance(backend := call_with_options(load, options), Backend):
        return backend
    raise UserError(f"it defines no way to run a case; add one of the functions {', '.join(forms)}")


def call_with_options(load: Callable[..., Any], options: Node | None) -> Any:
    """Call a `load` function with its options, read as its parameter's annotation says."""
    takes = [kind for name, kind in get_type_hints(load).items() if name != "return"]
    chosen = _read_options(takes[0] if takes else Options, options)
    try:
        return load(chosen) if takes else load()
    except BadOption as error:
        raise (options.find(*error.where).error(str(error)) if options else error) from None


def _read_options(model: type[Options], node: Node | None) -> Options:
    if node is None:
        for name, field in model.model_fields.items():
            if field.is_required():
                raise UserError(f"it needs '{name}' in {CONFIG_NAME}: {field.description}")
        return model()
    options: Options = _from_folder(node.path.parent, read(model, node, "the backend", "option"))
    return options


def _from_folder(folder: Path, value: Any) -> Any:
    if isinstance(value, Options):
        return value.model_copy(update=_from_folder(folder, dict(value)))
    if isinstance(value, dict):
        return {key: _from_folder(folder, item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_from_folder(folder, item) for item in value)
    return (folder / value.expanduser()).absolute() if isinstance(value, Path) else value


def through_model(to_model: Callable[[Case], Model], run_model: RunModel) -> Run:
    """Run each case as a model of one operator."""

    def run(case: Case) -> Array | Sequence[Array]:
        with writing(case, "a model"):
            model = to_model(case)
        outputs = run_model(model.content, model.inputs)
        if not isinstance(outputs, list | tuple) or len(outputs) != len(case.outputs):
            found = counted(len(outputs), "output") if isinstance(outputs, list | tuple) else type(outputs).__name__
            wanted = "one output" if len(case.outputs) == 1 else f"{len(case.outputs)} outputs"
            raise WrongReturn(f"the backend returned {found}; return a list with the model's {wanted}")
        return outputs[0] if len(outputs) == 1 else outputs

    return run


@contextmanager
def writing(case: Case, form: str) -> Iterator[None]:
    """Keep an error in translating a case from counting as the runtime's, which never saw it."""
    try:
        yield
    except NotImplementedError:
        raise
    except UserError as error:  # such as a mistake in a plugin's table
        raise HarnessFault(str(error)) from None
    except Exception:
        if ops.is_valid(case):
            with our_fault(f"write {case.id} as {form}"):
                raise
        raise NotImplementedError(f"this invalid case cannot be written as {form}") from None


def _through_onnx(run_model: RunModel) -> Run:
    onnx.require_onnx()  # once, rather than as an error in every case
    return through_model(onnx.to_model, run_model)


class BadOption(UserError):
    """A backend's `load` found fault with an option. `where`, such as `("sources", 2)`, leads to its line."""

    def __init__(self, message: str, *where: str | int) -> None:
        super().__init__(message)
        self.where = where


class WrongReturn(TypeError):
    """The backend answered, but not with an array for each output. Unlike an error of its own, that rejects nothing."""
