"""The open tables. A module adds to one by setting a name such as `OPERATORS`, whether it is ours or a plugin."""

import importlib
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from opconform.errors import HarnessFault, UserError

GROUP = "opconform.plugins"

Function = TypeVar("Function", bound=Callable[..., Any])

_files: tuple[Path, ...] = ()
_caches: list[Any] = []


def table(build: Function) -> Function:
    """Cache a function whose result depends on what is registered."""
    _caches.append(cached := cache(build))
    return cast(Function, cached)


def use_files(files: Iterable[Path]) -> None:
    """Make these .py files the plugins of this process, beside the installed ones."""
    global _files
    if (files := tuple(files)) != _files:
        _files = files
        for cached in _caches:
            cached.cache_clear()


def files_in_use() -> tuple[Path, ...]:
    return _files


def registered(package: str, name: str) -> Iterator[tuple[ModuleType, Any]]:
    """Yield each module that sets `name`, with its value: first ours below `package`, then the plugins."""
    return ((module, getattr(module, name)) for module in (*_modules_of(package), *plugins()) if hasattr(module, name))


def by_name(entries: Iterable[tuple[ModuleType, str, Any]], what: str) -> dict[str, Any]:
    """Collect (module, name, value) by name. No module may replace what another one registered."""
    found: dict[str, tuple[ModuleType, Any]] = {}
    for module, name, value in entries:
        first, known = found.setdefault(name, (module, value))
        if known is not value:
            owner = first.__file__ if first in plugins() else "opconform"
            raise UserError(f"{module.__file__}: {owner} has {what} '{name}' already; choose another name")
    return {name: value for name, (_, value) in found.items()}


def registered_by_name(package: str, name: str, what: str) -> dict[str, Any]:
    """Merge the mappings that modules set as `name`."""
    mappings = registered(package, name)
    return by_name(((module, key, value) for module, mapping in mappings for key, value in mapping.items()), what)


@table
def plugins() -> Sequence[ModuleType]:
    from importlib.metadata import entry_points  # slow to import, and `--help` needs none

    installed = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    modules = [_loaded(point.load, f"plugin {point.name}") for point in installed]
    # A project may name the file of a plugin that is also installed.
    known = {Path(module.__file__).resolve() for module in modules if module.__file__}
    files = dict.fromkeys(file for file in _files if file.resolve() not in known)
    return [*modules, *(_loaded(partial(_import_file, file), f"plugin {file.name}") for file in files)]


@contextmanager
def our_fault(doing: str) -> Iterator[None]:
    """Turn an exception in an operator's or a format's code into a `HarnessFault` that names its line."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        blame = "this is a fault in opconform or in a plugin, not in a backend"
        raise HarnessFault(f"cannot {doing}: {where_raised(error)}\n{blame}") from None


@contextmanager
def plugin_faults() -> Iterator[None]:
    """Do the same for an exception that passed through a plugin's code, whatever called it."""
    try:
        yield
    except Exception as error:
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        if not isinstance(error, UserError) and not _plugin_files().isdisjoint(files):
            raise HarnessFault(f"a plugin failed: {where_raised(error)}") from None
        raise


def _plugin_files() -> set[str | None]:
    packages = {module.__name__.partition(".")[0] for module in plugins()}
    modules = (module for name, module in list(sys.modules.items()) if name.partition(".")[0] in packages)
    return {getattr(module, "__file__", None) for module in modules}


def where_raised(error: BaseException) -> str:
    """Name the file, the line and the exception, without a traceback. The innermost line of a plugin comes first."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {error.msg}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    ours = str(Path(__file__).parent)
    libraries = tuple(str(Path(sys.modules[name].__file__ or "").parent) for name in ("numpy", "traceback"))
    own = [frame for frame in frames if not frame.filename.startswith(libraries)] or frames
    frame = ([frame for frame in own if not frame.filename.startswith(ours)] or own)[-1]
    return f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}"


def _modules_of(package: str) -> Iterator[ModuleType]:
    yield (root := importlib.import_module(package))
    for module in pkgutil.walk_packages(getattr(root, "__path__", ()), f"{package}."):
        yield importlib.import_module(module.name)


def _loaded(load: Callable[[], Any], what: str) -> ModuleType:
    try:
        module = load()
    except Exception as error:
        raise UserError(f"{what} does not load: {where_raised(error)}") from None
    if not isinstance(module, ModuleType):
        raise UserError(f"the entry point of {what} names a {type(module).__name__}; name the module")
    return module


def _import_file(path: Path) -> ModuleType:
    """Compile it every time: cached bytecode can outlive an edit made within the same second."""
    module = ModuleType(f"opconform_plugin_{path.stem}")
    sys.modules[module.__name__] = module
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
