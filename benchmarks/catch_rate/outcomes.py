"""The outcome of one change, on the suite and on plain random cases."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.catch_rate.builder import Builder, Unbuilt
from benchmarks.catch_rate.cases import plain_templates, suite_templates
from benchmarks.catch_rate.changes import Change
from benchmarks.catch_rate.packed import VIA_FLOAT, WITHIN_ONE, PackedCase, first_failure, pack
from benchmarks.catch_rate.runner import Runner
from benchmarks.catch_rate.sources import Sources

from opconform.generate.template import CaseTemplate


@dataclass(frozen=True)
class Outcome:
    name: str
    kind: str
    unbuilt: Unbuilt | None = None
    caught_by: str | None = None  # a case of the suite
    plain_exact: bool = False
    plain_within_one: bool = False
    within_one: bool = False  # the suite catches it at ±1 too
    via_float: bool = False  # it does not, but it does under that profile


class Benchmark:
    def __init__(self, sources: Sources, folder: Path) -> None:
        self._sources, self._folder, self._builder = sources, folder, Builder(sources, folder)
        self._original = Runner(self._builder.original)
        self.suite: dict[str, list[PackedCase]] = {}  # by operator, packed on first use
        self.plain: dict[str, list[PackedCase]] = {}

    def outcome(self, change: Change) -> Outcome:
        library = self._builder.build(change)
        if not isinstance(library, Path):
            return Outcome(change.name, change.kind, library)
        ops = sorted(self._sources.operators_of(change.definition))
        for op in ops:
            self.prepare(op)
        suite, plain = _cheapest_first(self.suite[op] for op in ops), _cheapest_first(self.plain[op] for op in ops)
        caught, exact = first_failure(library, suite), first_failure(library, plain)
        plainly = exact is not None, exact is not None and first_failure(library, plain[exact:], WITHIN_ONE) is not None
        if caught is None:
            return Outcome(change.name, change.kind, None, None, *plainly)
        within_one = first_failure(library, suite[caught:], WITHIN_ONE) is not None
        via_float = not within_one and first_failure(library, suite[caught:], VIA_FLOAT) is not None
        return Outcome(change.name, change.kind, None, suite[caught].case.id, *plainly, within_one, via_float)

    def prepare(self, op: str) -> None:
        if op not in self.suite:
            self.suite[op] = self._packed(suite_templates(op))
        if op not in self.plain:
            self.plain[op] = self._packed(plain_templates(op, self._folder))

    def _packed(self, templates: Iterable[CaseTemplate]) -> list[PackedCase]:
        return [packed for template in templates if (packed := pack(template, self._original))]


def _cheapest_first(groups: Iterable[list[PackedCase]]) -> list[PackedCase]:
    return sorted((packed for group in groups for packed in group), key=lambda packed: packed.seconds)
