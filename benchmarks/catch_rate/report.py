"""Outcomes as Markdown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from benchmarks.catch_rate.outcomes import Outcome


def report(title: str, outcomes: Sequence[Outcome], equivalents: Mapping[str, str]) -> Iterator[str]:
    """A mutant that is listed as equivalent and yet is caught counts as caught, and is named."""
    built = [o for o in outcomes if not o.unbuilt]
    counted = [o for o in built if o.name not in equivalents or _shows(o)]
    left_out = Counter[str](o.unbuilt for o in outcomes if o.unbuilt)
    left_out["listed as equivalent"] = len(built) - len(counted)
    yield f"## {title}: {len(outcomes)}\n"
    if reasons := ", ".join(f"{count} {reason}" for reason, count in left_out.items() if count):
        yield f"Left out: {reasons}.\n"
    yield "| kind | count | built-in suite | plain, exact | plain, ±1 |\n|---|---|---|---|---|"
    for kind in sorted({o.kind for o in counted}):
        yield _row(kind, [o for o in counted if o.kind == kind])
    yield _row("**all**", counted) + "\n"
    if small := [o for o in counted if o.caught_by and not o.within_one]:
        caught = sum(o.via_float for o in small)
        yield f"At ±1 the suite misses {len(small)} more. Under via-float it catches {caught} of those.\n"
        yield from (f"- admitted by via-float: `{o.name}`" for o in small if not o.via_float)
    yield from (f"- survived: `{o.name}`" for o in sorted(counted, key=lambda o: o.name) if not o.caught_by)
    yield from (f"- wrongly listed as equivalent: `{o.name}`" for o in counted if o.name in equivalents)


def _shows(outcome: Outcome) -> bool:
    return bool(outcome.caught_by) or outcome.plain_exact


def _row(kind: str, outcomes: Sequence[Outcome]) -> str:
    caught = (
        sum(bool(o.caught_by) for o in outcomes),
        sum(o.plain_exact for o in outcomes),
        sum(o.plain_within_one for o in outcomes),
    )
    shares = " | ".join(f"{count} ({count / max(len(outcomes), 1):.1%})" for count in caught)
    return f"| {kind} | {len(outcomes)} | {shares} |"
