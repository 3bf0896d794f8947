"""Steering a fuzzing run by the code of its C backends, and keeping the cases that reach more of it than the specs."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from opconform.core.case import Case
from opconform.core.result import BackendRecord, Reply
from opconform.errors import UserError
from opconform.execute.discovery import Source, instrument_of
from opconform.execute.executors import Executors, Workers
from opconform.fuzz.corpus import Corpus, Mutation
from opconform.fuzz.feedback import Features
from opconform.fuzz.saving import save_cases
from opconform.generate.mutate import Seed
from opconform.generate.template import CaseTemplate
from opconform.run.backends import BackendUnderTest, wait_for
from opconform.run.batch import Batch, batches, replies_to
from opconform.run.instruments import measurements, survivors
from opconform.sequences import in_parts

_ELEMENTS_IN_A_SPEC = 200_000  # their text stays below the limit of a file


class Found(NamedTuple):
    backend: str
    seed: Seed
    features: Features


class Guide:
    def __init__(self, backends: Sequence[BackendUnderTest], seed: int) -> None:
        self.backends, self._seed = backends, seed
        self._corpora = {backend.name: Corpus(seed) for backend in backends}
        self._numbers = count()

    @property
    def edges(self) -> int:
        return sum(corpus.edges for corpus in self._corpora.values())

    def add(self, found: Sequence[Found]) -> None:
        for each in found:
            self._corpora[each.backend].add(each.seed, each.features)

    def mutations(self, wanted: int) -> list[tuple[str, Mutation]]:
        """Choose about so many, each after the id that its case will have."""
        share = -(-wanted // max(len(self._corpora), 1))
        chosen = (each for corpus in self._corpora.values() for each in corpus.mutations(share))
        return [(f"{each[0].op}_{self._seed}_g{next(self._numbers)}/guided", each) for each in chosen]

    def keep(self, executors: Executors, known: Sequence[CaseTemplate], folder: Path) -> Iterator[Path]:
        """Save the cases that reached edges which the known ones do not."""
        by_operator = defaultdict(list)
        for backend in self.backends:
            templates = [template for template in known if template.case.op not in backend.declined]
            reached = executors.map(_edges_of, batches([backend], templates, {}, executors.jobs))
            for seed in self._corpora[backend.name].covering({edge for _, edges in reached for edge in edges}):
                by_operator[seed.op].append(seed)
        for op, seeds in sorted(by_operator.items()):
            cases = [seed.case(f"{op}/case_{number}") for number, seed in enumerate(seeds, 1)]
            size = max(_ELEMENTS_IN_A_SPEC // max(case.elements for case in cases), 1)
            comment = "Cases that `opconform fuzz` found, and that run code which the other specs did not."
            yield from (
                save_cases(folder, f"{op}_fuzzed_{self._seed}", part, comment) for part in in_parts(cases, size)
            )


def start_guide(
    executors: Executors, backends: Sequence[tuple[BackendUnderTest, BackendRecord]], seed: int, *, insist: bool
) -> Guide:
    """Build each C backend for feedback. Unless we `insist`, one that cannot be built so gets only drawn cases."""
    guided = []
    for backend, record in (pair for pair in backends if pair[0].source.is_c):
        try:
            if insist or "run" not in record.details:  # a board
                wait_for(executors, replace(backend, source=_instrument(backend)))
                guided.append(backend)
        except UserError as error:
            if insist:
                raise
            logging.getLogger(__name__).info("Fuzzing %s blindly. %s", backend.name, error)
    if insist and not guided:
        raise UserError("--guided and --keep are for C backends, and there is none; leave them out")
    return Guide(guided, seed)


def feedback(
    workers: Workers, backend: BackendUnderTest, seeds: dict[Case, Seed], replies: Sequence[Reply]
) -> Iterator[Found]:
    measured = measurements(workers, _instrument(backend), backend.timeout, survivors(list(seeds), replies))
    return (Found(backend.name, seeds[case], Features.read(payload)) for case, payload in measured.items())


def _instrument(backend: BackendUnderTest) -> Source:
    return instrument_of(backend.source, "feedback")


def _edges_of(workers: Workers, batch: Batch) -> set[int]:
    """A program reports only what is news to it, so this takes another than the fuzzer's."""
    (backend,), cases = batch.backends, batch.draw()
    source = replace(_instrument(backend), name=f"{backend.name} (on the specs)")
    measured = measurements(workers, source, backend.timeout, survivors(cases, replies_to(workers, backend, cases)))
    return {edge for payload in measured.values() for edge in Features.read(payload).edges}
