"""From what follows `-b` to a loaded backend."""

import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from opconform.core.case import Case
from opconform.errors import UserError, suggestion
from opconform.execute.adapters import adapt, call_with_options
from opconform.execute.backend import Backend
from opconform.execute.config import BackendConfig, Config
from opconform.execute.user_file import import_backend_file
from opconform.formats.c.source import language
from opconform.spec.document import Node, listed
from opconform.spec.suite import CONFIG_NAME

GROUP = "opconform.backends"
DEFAULT = ("numpy", "tflite", "c")
_C_LISTS = ("sources", "exclude", "includes", "defines", "flags", "per_file", "archives")


@dataclass(frozen=True)
class Source:
    """Where a backend comes from. Finding one imports nothing."""

    name: str
    argument: str
    file: Path | None = None
    entry_point: str = ""  # module, or module:object
    config: BackendConfig | None = None
    options: Node | None = None  # the configured ones, with what the command line adds

    @property
    def is_c(self) -> bool:
        return self.entry_point == installed()["c"]

    @property
    def is_compiled(self) -> bool:
        """Whether it is a C backend, or an instrument of one."""
        return self.entry_point.startswith(installed()["c"])

    @property
    def is_built_in(self) -> bool:
        return self.entry_point.startswith("opconform.")


@cache
def installed() -> Mapping[str, str]:
    return {point.name: point.value for point in sorted(entry_points(group=GROUP), key=lambda point: point.name)}


def find_backends(arguments: Sequence[str], config: Config, c_options: Mapping[str, str] = {}) -> tuple[Source, ...]:
    """With no argument, the configured backends, or else the default ones. Every C backend gets `c_options`."""
    sources = _find_all(arguments or list(config.backends) or DEFAULT, config)
    if "target" in c_options and not arguments:
        sources = [source for source in sources if source.is_c]
        if not sources:
            raise UserError(
                "--target is for C backends, and the configuration has none; "
                "leave out the flag, or test opconform's own kernels with -b c"
            )
    others = [source.name for source in sources if not source.is_c]
    if c_options and others and ("target" in c_options or len(others) == len(sources)):
        flag = next(iter(c_options))
        raise UserError(f"--{flag} is for C backends, and {others[0]} is not one; leave out the flag or the backend")
    return tuple(_for_c(source, config, c_options) if source.is_c else source for source in sources)


def _find_all(arguments: Sequence[str], config: Config) -> list[Source]:
    arguments = list(dict.fromkeys(arguments))
    file_names = Counter(Path(argument).name for argument in arguments)
    sources = (
        _configured(argument.lower(), config)
        if argument.lower() in config.backends
        else _find(argument, config, file_names[Path(argument).name] == 1)
        for argument in arguments
    )
    by_name: dict[str, Source] = {}
    for source in sources:
        if (other := by_name.setdefault(source.name, source)) != source:
            raise UserError(f"{other.argument} and {source.argument} would both be called {source.name}; rename one")
    return list(by_name.values())


def _for_c(source: Source, config: Config, c_options: Mapping[str, str]) -> Source:
    """Add the configuration's boards and the command line's options to the backend's own."""
    own = source.options or _given({})
    boards = {"targets": replace(own, value=dict(config.targets))} if config.targets else {}
    given = {name: _given(value) for name, value in c_options.items()}
    return replace(source, options=_merged(_merged(replace(own, value=boards), own), replace(own, value=given)))


def _merged(first: Node, second: Node, key: str = "") -> Node:
    """Mappings and a library's lists add up; of other values the second wins."""
    if isinstance(first.value, dict) and isinstance(second.value, dict):
        both = {k: _merged(first.value[k], node, k) for k, node in second.value.items() if k in first.value}
        return replace(second, value=first.value | second.value | both)
    if key in _C_LISTS:
        return replace(second, value=_entries(first, key) + _entries(second, key))
    return first if second.value is None else second


def _entries(node: Node, key: str) -> list[Node]:
    if key != "flags" or not isinstance(node.value, str):
        return listed(node)
    try:
        return [replace(node, value=word) for word in shlex.split(node.value)]
    except ValueError:
        raise node.error(f"flags is {node.quote()}; close its quotes") from None


def _given(value: str | dict[str, Node]) -> Node:
    """From the command line, as if the configuration said it."""
    return Node(value, Path(CONFIG_NAME), 0)


def _configured(name: str, config: Config) -> Source:
    settings = config.backends[name]
    try:
        source = _find(settings.backend, Config())
    except UserError as error:
        raise settings.options.error(str(error)) from None
    options = _merged(source.options, settings.options) if source.options else settings.options
    return replace(source, name=name, argument=name, config=settings, options=options)


def _find(argument: str, config: Config, file_name_is_unique: bool = True) -> Source:
    path = Path(argument)
    if path.suffix.lower() == ".py" or language(path):
        if not path.is_file():
            raise UserError(f"{argument}: no such backend file")
        name = path.name if file_name_is_unique else argument
        if language(path):
            options = _given({"sources": _given(str(path.absolute()))})
            return Source(name, argument, entry_point=installed()["c"], options=options)
        return Source(name, argument, file=path.absolute())
    name = argument if argument in installed() else argument.lower()
    if name not in installed():
        choices = [*config.backends, *installed(), "a .py or .c file"]
        raise UserError(f"there is no backend '{argument}'; {suggestion(name, choices)}")
    return Source(name, name, entry_point=installed()[name])


def instrument_of(source: Source, name: str, **options: str) -> Source:
    """Give the backend that measures a C backend's kernels: `count`, `coverage` or `feedback`."""
    given = _given({key: _given(value) for key, value in options.items()})
    own = _merged(given, source.options) if source.options else given
    entry_point = f"{installed()['c']}.instruments:{name}"
    return replace(source, name=f"{source.name} (for {name})", entry_point=entry_point, options=own)


def load_debugger(source: Source) -> Callable[[Case, Sequence[str]], int]:
    """Give the function that runs a case of a C backend under gdb. No kernel is loaded here."""
    load = EntryPoint(source.name, f"{installed()['c']}.debugger:load", GROUP).load()
    debug: Callable[[Case, Sequence[str]], int] = call_with_options(load, source.options)
    return debug


def load_backend(source: Source) -> Backend:
    """Import the backend, and its runtime with it. Only a worker process calls this."""
    found = (
        import_backend_file(source.file) if source.file else EntryPoint(source.name, source.entry_point, GROUP).load()
    )
    return adapt(found, source.options)
