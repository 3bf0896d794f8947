"""Which file holds a spec's goldens, where specs of one name share a store."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from opconform.errors import UserError
from opconform.file_kinds import kind_at
from opconform.generate.cases import generate_case
from opconform.generate.suite import Spec, load_spec
from opconform.judge.digest import input_digest
from opconform.judge.goldens import Golden, golden_path, read_goldens
from opconform.spec.names import names_in
from opconform.spec.suite import SUFFIXES


@dataclass(frozen=True, order=True)
class _Source:
    """A spec that need not be loaded: its name, and the file that holds it."""

    name: str
    path: Path

    @classmethod
    def of(cls, name: str, path: Path) -> "_Source":
        """Through no link to a folder. A link to a file keeps its name, as the cases' ids do."""
        return cls(name, path.parent.resolve() / path.name)

    def usual_file(self) -> Path:
        return golden_path(self.path, self.name)

    def own_file(self) -> Path:
        store = self.usual_file().parent
        return store / self.path.resolve().parent.relative_to(store.parent) / f"{self.name}{self.path.suffix}.txt"


class GoldenFiles:
    """`golden/NAME.txt` serves a spec with no namesake. Namesakes get files that are named after their whole paths.

    If `golden/NAME.txt` is older than a namesake, it stays with the spec whose cases it fits best.
    """

    def __init__(self) -> None:
        self._files_near: dict[Path, Mapping[str, list[Path]]] = {}  # by store, then by the names of their specs

    def to_read(self, spec: Spec) -> Path:
        return self._to_read(_Source.of(spec.name, spec.path))

    def to_write(self, spec: Spec) -> Path:
        source = _Source.of(spec.name, spec.path)
        own, usual = source.own_file(), source.usual_file()
        if own.exists():
            return own
        is_alone = not self._namesakes(source)
        return usual if is_alone or (usual.exists() and self._heirs(source, surely=True) == [source]) else own

    def is_in_use(self, file: Path, store: Path) -> bool:
        names = (file.stem, Path(file.stem).stem)
        return any(self._to_read(source) == file for name in names for source in self._specs_called(name, store))

    def _to_read(self, source: _Source) -> Path:
        own, usual = source.own_file(), source.usual_file()
        if own.exists():
            return own
        return usual if not usual.exists() or source in self._heirs(source) else own

    def _heirs(self, source: _Source, *, surely: bool = False) -> list[_Source]:
        """The specs that `golden/NAME.txt` may belong to."""
        rivals = [other for other in self._namesakes(source) if not other.own_file().exists()]
        if not rivals:
            return [source]
        goldens = read_goldens(source.usual_file()).goldens
        try:
            fits = {each: _fit(each, goldens) for each in (source, *rivals)}
        except UserError:  # a namesake that cannot be read may be the one
            return [source, *rivals]
        best = max(fits.values())
        return [each for each, fit in fits.items() if fit == best and (fit[0] or not surely)]

    def _namesakes(self, source: _Source) -> list[_Source]:
        named = self._specs_called(source.name, source.usual_file().parent)
        others = (other for other in named if other.path.resolve() != source.path.resolve())
        return [other for other in others if kind_at(other.path) == "spec"]

    def _specs_called(self, name: str, store: Path) -> list[_Source]:
        """Those that have their goldens in this store, whether or not the command names them."""
        if store not in self._files_near:
            self._files_near[store] = _files_near(store)
        files = (file for file in self._files_near[store].get(name, []) if file.is_file())
        return sorted({_Source.of(name, file) for file in files if golden_path(file).parent == store})


def _files_near(store: Path) -> dict[str, list[Path]]:
    """The YAML files that could have their goldens in this store, by the names of their specs."""
    by_name = defaultdict(list)
    for file in chain(store.parent.glob("*/*.[yY]*"), store.parent.glob("specs/*/*.[yY]*")):
        if file.suffix.lower() in SUFFIXES:
            for name in names_in(file):
                by_name[name].append(file)
    return by_name


def _fit(source: _Source, goldens: Mapping[str, Golden]) -> tuple[int, int]:
    """How many of the goldens are of the spec's cases, and how many have at least their ids."""
    known = [template for template in load_spec(source.path, source.name).templates if template.id in goldens]
    current = sum(input_digest(generate_case(template)) == goldens[template.id].inputs for template in known)
    return current, len(known)
