"""Comparing what the cases of two runs cost."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from opconform.core.comparison import Comparison, CostChange
from opconform.core.result import Cost, Result
from opconform.errors import UserError
from opconform.text import counted, growth

Limits = Mapping[str, float]  # by the field of `Cost`: the percent by which it may grow

# One more test in a dispatcher is a large share of a tiny case, so this much never counts.
_NEGLIGIBLE = {"instructions": 100, "scratch_bytes": 32, "stack_bytes": 32}


def with_costs(comparison: Comparison, limits: Limits) -> Comparison:
    before = {(result.case, result.backend): result for result in comparison.old.results if result.cost}
    pairs = [(before[key], new) for new in comparison.new.results if (key := (new.case, new.backend)) in before]
    groups = defaultdict(list)
    for old, new in (pair for pair in pairs if pair[1].cost):
        groups[new.backend, new.op].append((old, new))
    if limits and not groups:
        raise UserError("no case has counts in both runs, so no limit can be held; make both with --count")
    found = (_change(groups[key], measure, limits.get(measure)) for key in sorted(groups) for measure in Cost._fields)
    changes = tuple(filter(None, found))
    problems = (*comparison.problems, *_past_limits(changes, limits), *(_uncounted(pairs) if limits else ()))
    return replace(comparison, costs=changes, counted=sum(map(len, groups.values())), problems=problems)


def _change(pairs: Sequence[tuple[Result, Result]], measure: str, limit: float | None) -> CostChange | None:
    counts = [(new.case, getattr(old, measure), getattr(new, measure)) for old, new in pairs]
    if all(old == new for _, old, new in counts):
        return None
    _, olds, news = zip(*counts, strict=True)
    old, new = (sum(each) if measure == "instructions" else max(each) for each in (olds, news))
    grown = (each for each in counts if each[2] - each[1] > _NEGLIGIBLE[measure])
    worst = max(grown, key=lambda each: each[2] / max(each[1], 1), default=None)
    is_past = limit is not None and any(
        after - before > max(before * limit / 100, _NEGLIGIBLE[measure])
        for _, before, after in [("", old, new), *counts]
    )
    return CostChange(pairs[0][1].backend, pairs[0][1].op, measure, len(pairs), old, new, worst, is_past)


def _past_limits(changes: Sequence[CostChange], limits: Limits) -> Iterator[str]:
    for each in (each for each in changes if each.is_past_limit):
        worst = f", and by {growth(*each.worst[1:])} in {each.worst[0]}" if each.worst else ""
        yield (
            f"the {each.measure.replace('_', ' ')} of {each.op} on {each.backend} grew past the limit of "
            f"{limits[each.measure]:g}%: by {growth(each.old, each.new)} over all cases{worst}"
        )


def _uncounted(pairs: Sequence[tuple[Result, Result]]) -> Iterator[str]:
    if lost := [new for _, new in pairs if not new.cost and new.status in ("pass", "xpass")]:
        yield f"there are no counts for {counted(len(lost), 'case')} that had some, such as {lost[0].case}"
