"""A TFLite external delegate, by the path of its shared library."""

import ctypes
from importlib.metadata import version
from pathlib import Path

from ai_edge_litert.interpreter import Delegate, Interpreter, OpResolverType
from pydantic import Field

from opconform.backends import DEVIATIONS
from opconform.backends.interpreter import model_functions, on_interpreter
from opconform.errors import UserError
from opconform.execute.backend import Backend, Options

_PLUGIN_FUNCTIONS = ("tflite_plugin_create_delegate", "tflite_plugin_destroy_delegate")


class DelegateOptions(Options):
    library: Path = Field(description="the path of the delegate's shared library")
    options: dict[str, str] = Field({}, description="the delegate's own options: a text for each name")


def load(settings: DelegateOptions) -> Backend:
    _check_library(settings.library)
    try:
        delegate = Delegate(str(settings.library), settings.options)
    except ValueError as error:
        reason = " ".join(str(error).split()) or "it gave no reason"
        raise UserError(f"{settings.library} made no delegate: {reason}; check its 'options'") from None

    def create(model: bytes) -> Interpreter:
        # With the default delegates on, XNNPACK would answer for the nodes that this one leaves.
        resolver = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        return Interpreter(
            model_content=model, experimental_delegates=[delegate], experimental_op_resolver_type=resolver
        )

    details = {"library": str(settings.library), **{f"option {key}": text for key, text in settings.options.items()}}
    return Backend(
        on_interpreter(create, delegated=True),
        version("ai-edge-litert"),
        deviations=DEVIATIONS / "tflite-delegate.yaml",
        details=details,
        **model_functions(create, delegated=True),
    )


def _check_library(path: Path) -> None:
    if not path.is_file():
        raise UserError(f"{path}: no such file; set 'library' to the path of the delegate's shared library")
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        raise UserError(
            f"{path} does not load: {str(error).removeprefix(f'{path}: ')};"
            " it must be a shared library for this machine, with its dependencies on the library path"
        ) from None
    for name in _PLUGIN_FUNCTIONS:
        if not hasattr(library, name):
            raise UserError(f"{path} is not an external delegate: it does not export {name}")
