"""Which file holds a spec's goldens, where specs of one name share a store."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from opconform.errors import UserError
from opconform.file_kinds import kind_at
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec
from opconform.judge.digest import input_digest
from opconform.judge.goldens import Golden, golden_path, read_goldens
from opconform.spec.suite import SUFFIXES


class GoldenFiles:
    """`golden/NAME.txt` serves a spec with no namesake. Namesakes get files that are named after their whole paths.

    If `golden/NAME.txt` is older than a namesake, it stays with the spec whose cases it fits best.
    """

    def __init__(self) -> None:
        self._files_near: dict[Path, Mapping[str, list[Path]]] = {}  # by store, then by name

    def to_read(self, spec: Path) -> Path:
        if (own := _own_path(spec)).exists():
            return own
        usual = golden_path(spec)
        return usual if not usual.exists() or _real(spec) in self._heirs(spec) else own

    def to_write(self, spec: Path) -> Path:
        own, usual = _own_path(spec), golden_path(spec)
        if own.exists():
            return own
        is_alone = not self._namesakes(spec)
        return usual if is_alone or (usual.exists() and self._heirs(spec, surely=True) == [_real(spec)]) else own

    def is_in_use(self, file: Path, store: Path) -> bool:
        names = (file.stem, Path(file.stem).stem)
        return any(self.to_read(spec) == file for name in names for spec in self._specs_called(name, store))

    def _heirs(self, spec: Path, *, surely: bool = False) -> list[Path]:
        """The specs that `golden/NAME.txt` may belong to."""
        rivals = [other for other in self._namesakes(spec) if not _own_path(other).exists()]
        if not rivals:
            return [_real(spec)]
        goldens = read_goldens(golden_path(spec)).goldens
        try:
            fits = {each: _fit(each, goldens) for each in (_real(spec), *rivals)}
        except UserError:  # a namesake that cannot be read may be the one
            return [_real(spec), *rivals]
        best = max(fits.values())
        return [each for each, fit in fits.items() if fit == best and (fit[0] or not surely)]

    def _namesakes(self, spec: Path) -> list[Path]:
        named = self._specs_called(spec.stem, golden_path(spec).parent)
        return [other for other in named if other.resolve() != spec.resolve() and kind_at(other) == "spec"]

    def _specs_called(self, name: str, store: Path) -> list[Path]:
        """Those that have their goldens in this store, whether or not the command names them."""
        if store not in self._files_near:
            self._files_near[store] = by_name = defaultdict(list)
            for file in chain(store.parent.glob("*/*.[yY]*"), store.parent.glob("specs/*/*.[yY]*")):
                by_name[file.stem].append(file)
        files = (file for file in self._files_near[store][name] if file.suffix.lower() in SUFFIXES and file.is_file())
        return sorted({_real(file) for file in files if golden_path(file).parent == store})


def _real(spec: Path) -> Path:
    """Through no link to a folder. A link to a file keeps its name, as the cases' ids do."""
    return spec.parent.resolve() / spec.name


def _own_path(spec: Path) -> Path:
    store = golden_path(spec).parent
    return store / spec.resolve().parent.relative_to(store.parent) / f"{spec.name}.txt"


def _fit(spec: Path, goldens: Mapping[str, Golden]) -> tuple[int, int]:
    """How many of the goldens are of the spec's cases, and how many have at least their ids."""
    templates = [template for template in load_spec(spec).templates if template.id in goldens]
    return sum(input_digest(generate_case(template)) == goldens[template.id].inputs for template in templates), len(
        templates
    )
