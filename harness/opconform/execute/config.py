"""opconform.yaml: a project's own backends. docs/backends.md has the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import Field

from opconform.case import Tolerance
from opconform.spec.document import Node, load_document, read
from opconform.spec.models import Nested, Strict, read_tolerance
from opconform.spec.suite import CONFIG_NAME

FORMAT = 1


class _ConfigModel(Strict):
    format: int = Field(FORMAT, ge=1, le=FORMAT, description=f"{FORMAT}; a later format needs a later opconform")
    backends: Nested = Field(None, description="a name for each backend, with its settings")


class _BackendModel(Strict):
    backend: str = Field("", description="the backend that this one configures: its name, or a file")
    profile: str = Field("", description="the name of a profile")
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    deviations: str = Field("", description="a file of known deviations")


@dataclass(frozen=True)
class BackendConfig:
    backend: str  # a name, or a file's path from the current folder
    options: Node  # the keys that only the backend knows
    profile: str = ""
    tolerances: tuple[Tolerance, ...] = ()
    deviations: Path | None = None


@dataclass(frozen=True)
class Config:
    backends: Mapping[str, BackendConfig] = field(default_factory=dict)


def load_config(path: Path | None = None) -> Config:
    """Of this file, or else of opconform.yaml in the current folder if there is one."""
    if path is None and not Path(CONFIG_NAME).exists():
        return Config()
    root = load_document(path or Path(CONFIG_NAME))
    if root.value is None:
        return Config()
    model = read(_ConfigModel, root, "the configuration")
    entries = model.backends.fields("backends") if model.backends and model.backends.value else {}
    return Config({name: _read_backend(name, node) for name, node in entries.items()})


def _read_backend(name: str, node: Node) -> BackendConfig:
    fields = {} if node.value is None else node.fields(f"backend {name}")
    common = {key: child for key, child in fields.items() if key in _BackendModel.model_fields}
    model = read(_BackendModel, replace(node, value=common), f"backend {name}")
    backend, folder = model.backend or name, node.path.parent
    return BackendConfig(
        backend=str(folder / backend) if Path(backend).suffix else backend,
        options=replace(node, value={key: child for key, child in fields.items() if key not in common}),
        profile=model.profile,
        tolerances=read_tolerance(model.tolerance),
        deviations=folder / model.deviations if model.deviations else None,
    )
