"""From what follows `-b` to a loaded backend."""

import importlib.util
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from opconform.errors import UserError, suggestion
from opconform.execute.adapters import adapt
from opconform.execute.backend import Backend
from opconform.execute.config import BackendConfig, Config

GROUP = "opconform.backends"
DEFAULT = ("numpy", "tflite", "c")


@dataclass(frozen=True)
class Source:
    """Where a backend comes from. Finding one imports nothing."""

    name: str
    argument: str
    file: Path | None = None
    entry_point: str = ""  # module, or module:object
    config: BackendConfig | None = None


@cache
def installed() -> Mapping[str, str]:
    return {point.name: point.value for point in sorted(entry_points(group=GROUP), key=lambda point: point.name)}


def find_backends(arguments: Sequence[str], config: Config) -> tuple[Source, ...]:
    """With no argument, the configured backends, or else the default ones."""
    arguments = list(dict.fromkeys(arguments or config.backends or DEFAULT))
    file_names = Counter(Path(argument).name for argument in arguments)
    sources = (
        _configured(argument.lower(), config)
        if argument.lower() in config.backends
        else _find(argument, config, file_names[Path(argument).name] == 1)
        for argument in arguments
    )
    return tuple({source.name: source for source in sources}.values())


def _configured(name: str, config: Config) -> Source:
    settings = config.backends[name]
    try:
        return replace(_find(settings.backend, Config()), name=name, argument=name, config=settings)
    except UserError as error:
        raise settings.options.error(str(error)) from None


def _find(argument: str, config: Config, file_name_is_unique: bool = True) -> Source:
    path = Path(argument)
    if path.suffix.lower() == ".py":
        if not path.is_file():
            raise UserError(f"{argument}: no such backend file")
        return Source(path.name if file_name_is_unique else argument, argument, file=path.absolute())
    name = argument if argument in installed() else argument.lower()
    if name not in installed():
        raise UserError(
            f"there is no backend '{argument}'; {suggestion(name, [*config.backends, *installed(), 'a .py file'])}"
        )
    return Source(name, name, entry_point=installed()[name])


def load_backend(source: Source) -> Backend:
    """Import the backend, and its runtime with it. Only a worker process calls this."""
    found = _import_file(source.file) if source.file else EntryPoint(source.name, source.entry_point, GROUP).load()
    return adapt(found, source.config.options if source.config else None)


def _import_file(path: Path) -> Any:
    sys.path.append(str(path.parent))  # last, so that a file called numpy.py hides nothing
    spec = importlib.util.spec_from_loader("opconform_user_backend", loader=None, origin=str(path))
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    # From source every time: cached bytecode can outlive an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
