"""Running cases on backends: one attempt for each pair."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from opconform.arithmetic.profiles import variants_of
from opconform.execute.lanes import Lanes
from opconform.explain.diagnosis import NO_CAUSE, Cause
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.result import Result
from opconform.session.batch import Judged, batches, run_batch
from opconform.session.subjects import Subject
from opconform.spec.draft import Draft
from opconform.spec.fill import fill
from opconform.tensor import Array

Progress = Callable[[int, int], None]  # cases done, cases in all


@dataclass(frozen=True, eq=False)
class Attempt:
    draft: Draft
    golden: Golden | None
    result: Result
    output: Array | None  # kept only where it was wrong
    cause: Cause = NO_CAUSE

    def expected(self, subject: Subject) -> Expected:
        """Draws the case again, which is cheaper than keeping it."""
        return Expectations(fill(self.draft), self.golden).for_profile(subject.pick)


@dataclass(frozen=True)
class Column:
    """All attempts of one backend, in the order of the cases."""

    subject: Subject  # with the variant of its profile that judged them
    attempts: Sequence[Attempt]


def attempt_all(
    lanes: Lanes,
    subjects: Sequence[Subject],
    drafts: Sequence[Draft],
    goldens: Mapping[str, Golden],
    progress: Progress,
) -> list[Column]:
    finished: dict[int, list[Judged]] = {}
    done = 0
    for position, answers in lanes.map(run_batch, batches(subjects, drafts, goldens, lanes.jobs)):
        finished[position] = answers
        done += len(answers) // len(subjects)
        progress(done, len(drafts))
    judged = [each for position in sorted(finished) for each in finished[position]]
    return [_settle(subject, drafts, goldens, judged[i :: len(subjects)]) for i, subject in enumerate(subjects)]


def _settle(
    subject: Subject, drafts: Sequence[Draft], goldens: Mapping[str, Golden], judged: Sequence[Judged]
) -> Column:
    """One variant of the profile judges the whole run: the one with the fewest failures."""
    variants = list(variants_of(subject.profile))
    best = min(range(len(variants)), key=lambda i: sum(each.results[i].failed for each in judged))
    attempts = [
        Attempt(draft, goldens.get(draft.id), each.results[best], each.output)
        for draft, each in zip(drafts, judged, strict=True)
    ]
    return Column(replace(subject, profile=f"{subject.profile.partition(':')[0]}:{variants[best]}"), attempts)
