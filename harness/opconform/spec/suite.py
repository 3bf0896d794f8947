"""Finding spec files and reading them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import opconform
from opconform import ops
from opconform.errors import InvalidCase, UserError
from opconform.spec.document import load_document, read
from opconform.spec.draft import Draft
from opconform.spec.explicit import read_cases
from opconform.spec.matrix import expand_matrix
from opconform.spec.models import SpecModel, read_tolerance

BUILT_IN = (Path(opconform.__file__).parent / "specs").resolve()
CONFIG_NAME = "opconform.yaml"


@dataclass(frozen=True)
class Spec:
    path: Path
    drafts: tuple[Draft, ...]
    invalid: int = 0  # combinations that the matrix skipped

    @property
    def name(self) -> str:
        return self.path.stem


def load_spec(path: Path, text: str = "") -> Spec:
    """With only the cases whose id contains `text`."""
    root = load_document(path)
    if root.value is None:
        raise root.error("the spec is empty; start it with `op: mul`, then a `matrix` or `cases`")
    model = read(SpecModel, root, "a spec")
    try:
        op = ops.operator(model.op)
    except InvalidCase as error:
        raise root.find("op").error(str(error)) from None
    tolerances = read_tolerance(model.tolerance)
    drafts = read_cases(model.cases, op, tolerances, model.follow_profile) if model.cases else []
    wanted = model.matrix and _may_be_generated(text, path.stem)
    generated, invalid = expand_matrix(model, op, tolerances) if wanted else ([], 0)
    for key in sorted(model.model_fields_set & {"cover", "exclude"}) if not model.matrix else ():
        raise root.find(key).error(f"{key} applies to a matrix, and the spec has none; add one, or remove {key}")
    if not drafts and not model.matrix:
        raise root.find("cases").error("the spec has no case; add a `matrix`, or entries under `cases`")
    if implied := op.alias_implies.get(model.op.lower()):
        name, fitting = implied
        if any(draft.case.attrs[name] not in fitting for draft in (*drafts, *generated)):
            raise root.find("op").error(
                f"{model.op} needs `{name}`: {' or '.join(fitting)}; set it, or write {op.name}"
            )
    return Spec(path, tuple(draft for draft in (*drafts, *generated) if text in draft.id), invalid)


def _may_be_generated(text: str, spec: str) -> bool:
    """Whether an id of the form spec/hash can contain `text`. If not, the matrix need not be expanded."""
    name, slash, rest = text.rpartition("/")
    is_hash = set(rest) <= set("0123456789abcdef")
    return spec.endswith(name) and is_hash if slash else is_hash or text in spec


def find_specs(paths: Sequence[Path]) -> list[Path]:
    """The spec files at and below these paths, by name. With no path, the built-in suite."""
    by_name: dict[str, Path] = {}
    for path in (file for given in paths or [BUILT_IN] for file in _files_at(given)):
        other = by_name.setdefault(path.stem, path)
        if not other.samefile(path):
            raise UserError(f"{path} and {other} would give their cases the same ids; rename one of them")
    return [by_name[name] for name in sorted(by_name)]


def narrow(files: Sequence[Path], text: str) -> list[Path]:
    """The specs to read for ids that contain `text`: all, unless it starts with a spec's name and a slash."""
    name, slash, _ = text.partition("/")
    if slash and any(file.stem == name for file in files):
        return [file for file in files if file.stem.endswith(name)]
    return list(files)


def _files_at(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UserError(f"{path}: no such file or folder")
    if not path.is_dir():
        yield path
        return
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in (".yaml", ".yml")
        and file.name != CONFIG_NAME
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    ]
    if not files:
        raise UserError(f"{path}: the folder holds no .yaml file")
    yield from files
