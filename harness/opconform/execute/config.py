"""opconform.yaml: a project's own backends, boards and specs. docs/guides/backends.md has the format."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from opconform import ops
from opconform.core.case import Tolerance
from opconform.core.scope import Scope, ScopedTolerance
from opconform.errors import InvalidCase, UnreadConfig, UserError
from opconform.registry import use_files
from opconform.spec.document import Node, listed, load_document, read
from opconform.spec.models import DType, Nested, Strict, read_tolerance
from opconform.spec.suite import SUITES, find_specs, is_config

FORMAT = 3


class _ConfigModel(Strict):
    format: int = Field(FORMAT, ge=1, le=FORMAT, description=f"1 to {FORMAT}; a later format needs a later opconform")
    backends: Nested = Field(None, description="a name for each backend, with its settings")
    specs: Nested = Field(None, description="a list of spec files and folders; built-in is the built-in suite")
    plugins: Nested = Field(None, description="a list of .py files that add operators or profiles")
    targets: Nested = Field(None, description="a name for each board, with its settings")
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    baseline: str = Field("", description="the name of a file")
    strict: bool = Field(False, description="true or false")


class _BackendModel(Strict):
    backend: str = Field("", description="the backend that this one configures: its name, or a file")
    profile: str = Field("", description="the name of a profile")
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    deviations: str = Field("", description="a file of known deviations")
    overrides: Nested = Field(None, description="a list of entries, each with op or dtype, and profile or tolerance")


class _OverrideModel(Strict):
    op: Nested = Field(None, description="an operator's name, or a list of names")
    dtype: DType | tuple[DType, ...] = Field((), description="a type such as int16, or a list of types")
    profile: str = Field("", description="the name of a profile")
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")


class Override(NamedTuple):
    """Terms for some of a backend's cases."""

    operators: Sequence[Node]  # as written: a plugin may bring one
    dtypes: tuple[str, ...]
    profile: str
    tolerances: tuple[Tolerance, ...]

    def scope(self) -> Scope:
        return Scope(tuple(map(_operator_name, self.operators)), self.dtypes)


@dataclass(frozen=True)
class BackendConfig:
    backend: str  # a name, or a file's path from the current folder
    options: Node  # the keys that only the backend knows
    profile: str = ""
    tolerances: tuple[Tolerance, ...] = ()
    deviations: Path | None = None
    overrides: tuple[Override, ...] = ()

    def all_tolerances(self) -> tuple[Tolerance, ...]:
        scoped = (ScopedTolerance(scope=each.scope(), within=own) for each in self.overrides for own in each.tolerances)
        return (*scoped, *self.tolerances)

    def whole_profile(self, own: str) -> str:
        """Join the profiles of the overrides to the general one, which is the backend's `own` unless it is set."""
        general = (self.profile or own).partition(":")
        scoped = [(each.profile.partition(":"), each.scope()) for each in self.overrides if each.profile]
        variants = {variant for _, _, variant in (general, *(parts for parts, _ in scoped)) if variant}
        if len(variants) > 1:
            raise UserError(f"its profiles pin the variants {' and '.join(sorted(variants))}; a run has only one")
        names = [general[0], *(f"{name} for {scope}" for (name, _, _), scope in scoped)]
        return ":".join([", ".join(names), *variants])


@dataclass(frozen=True)
class Config:
    backends: Mapping[str, BackendConfig] = field(default_factory=dict)
    specs: tuple[Node, ...] = ()  # as written; see `spec_paths`
    targets: Mapping[str, Node] = field(default_factory=dict)  # for every C backend
    tolerances: tuple[Tolerance, ...] = ()  # for every backend, after its own
    baseline: Path | None = None
    strict: bool = False
    plugins: tuple[Node, ...] = ()  # as written; see `use_plugins`

    def spec_paths(self) -> tuple[Path, ...]:
        """List what to run when the command names no spec."""
        return tuple(map(_spec_path, self.specs))


def load_config(path: Path | None = None) -> Config:
    """Read this file, or else the one in the current folder if there is one."""
    if (path := path or find_config()) is None:
        return Config()
    root = load_document(path)
    if root.value is None:
        return Config()
    model = read(_ConfigModel, root, "the configuration")
    entries = model.backends.fields("backends") if model.backends and model.backends.value else {}
    specs = [] if not model.specs or not model.specs.value else listed(model.specs)
    targets = model.targets.fields("targets") if model.targets and model.targets.value else {}
    return Config(
        backends={name: _read_backend(name, node) for name, node in entries.items()},
        specs=tuple(specs),
        targets=targets,
        tolerances=read_tolerance(model.tolerance),
        baseline=root.path.parent / model.baseline if model.baseline else None,
        strict=model.strict,
        plugins=tuple(listed(model.plugins)) if model.plugins and model.plugins.value else (),
    )


def use_plugins(path: Path | None = None) -> None:
    """Make the files that this configuration names the plugins of this process, beside the installed ones."""
    use_files(map(_plugin_path, load_config(path).plugins))


def _plugin_path(node: Node) -> Path:
    if not isinstance(node.value, str) or not node.value.lower().endswith(".py"):
        raise node.error(f"an entry of plugins is {node.quote()}; it takes a .py file. An installed plugin needs none")
    if not (path := node.path.parent / node.value).is_file():
        raise node.error(f"there is no file {path}; a path counts from this file's folder")
    return path.absolute()


def find_config() -> Path | None:
    found = sorted(filter(is_config, Path().glob("*.*")))
    if len(found) > 1:
        raise UserError(f"{found[0]} and {found[1]} are both configurations; keep one, or choose with --config")
    return found[0] if found else None


def refuse_unread_backends(specs: Sequence[Path]) -> None:
    """Fail if a configuration in or above the specs' folders, or the current one, names backends.

    The default backends would conform in place of that project's own.
    """
    files = [file for file in find_specs(specs) if not any(map(file.is_relative_to, SUITES.values()))]
    places = [*(file.parent for file in files), *(file.resolve().parent for file in files), Path()]
    starts = [Path(os.path.abspath(place)) for place in dict.fromkeys(places)]  # noqa: PTH100 (it keeps links)
    for folder in dict.fromkeys(folder for start in starts for folder in (start, *start.parents)):
        for path in sorted(filter(is_config, folder.glob("*.*"))):
            if load_config(path).backends:
                raise UnreadConfig(Path(os.path.relpath(path)))


def _spec_path(node: Node) -> Path:
    if not isinstance(node.value, str):
        raise node.error(f"an entry of specs is {node.quote()}; it takes a file, a folder or built-in")
    path = SUITES.get(node.value.lower()) or node.path.parent / node.value
    if not path.exists():
        raise node.error(f"there is no file or folder {path}; a path counts from this file's folder")
    return path


def _read_backend(name: str, node: Node) -> BackendConfig:
    fields = {} if node.value is None else node.fields(f"backend {name}")
    common = {key: child for key, child in fields.items() if key in _BackendModel.model_fields}
    model = read(_BackendModel, replace(node, value=common), f"backend {name}")
    backend, folder = (
        model.backend or ("c" if {"sources", "compile_commands"} & fields.keys() else name),
        node.path.parent,
    )
    return BackendConfig(
        backend=str(folder / backend) if Path(backend).suffix else backend,
        options=replace(node, value={key: child for key, child in fields.items() if key not in common}),
        profile=model.profile,
        tolerances=read_tolerance(model.tolerance),
        deviations=folder / model.deviations if model.deviations else None,
        overrides=tuple(map(_read_override, listed(model.overrides)))
        if model.overrides and model.overrides.value
        else (),
    )


def _read_override(node: Node) -> Override:
    model = read(_OverrideModel, node, "an entry of overrides")
    operators = listed(model.op) if model.op else []
    if not operators and not model.dtype:
        raise node.error("an entry of overrides needs 'op' or 'dtype'; terms for all cases stand beside `overrides`")
    if not model.profile and not model.tolerance:
        raise node.error("an entry of overrides needs 'profile' or 'tolerance'")
    dtypes = (model.dtype,) if isinstance(model.dtype, str) else model.dtype
    return Override(operators, dtypes, model.profile, read_tolerance(model.tolerance))


def _operator_name(node: Node) -> str:
    try:
        return ops.operator(node.spelled()).name
    except InvalidCase as error:
        raise node.error(str(error)) from None
