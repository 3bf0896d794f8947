"""Comparing the verdicts that are not among a run's results: a fuzzer's counts, and a model's coarse comparisons."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from opconform.core.result import FAILURES, Run, Status
from opconform.text import counted

_WHOLE = "the whole model"


def have_any_in_common(old: Run, new: Run) -> bool:
    """Any two checks have a whole model, so only their layers count."""
    layers = [what for what in _coarse(old).keys() & _coarse(new).keys() if not what.startswith(_WHOLE)]
    return bool(layers or _shared_counts(old, new))


def regressions(old: Run, new: Run) -> Iterator[str]:
    for (op, backend), (before, after) in _shared_counts(old, new).items():
        if change := _worse_counts(before, after):
            yield f"fuzzing {op} on backend {backend}: {change}"
    now = _coarse(new)
    for what, (was, _) in _coarse(old).items():
        status, message = now.get(what, (was, ""))
        if was in ("pass", *FAILURES) and status not in ("pass", was):
            yield f"{what}: {was} → {status}" + (f" ({message})" if message else "")


def _shared_counts(old: Run, new: Run) -> dict[tuple[str, str], tuple[Counter[Status], Counter[Status]]]:
    """By operator and backend, if both runs are of the fuzzer. Two seeds have no case in common."""
    if not (old.is_fuzzed and new.is_fuzzed) or (old.suite and new.suite and old.suite != new.suite):
        return {}
    counts: dict[tuple[str, str], tuple[Counter[Status], Counter[Status]]] = defaultdict(lambda: (Counter(), Counter()))
    for side, run in enumerate((old, new)):
        for (op, backend, status), count in run.counts().items():
            counts[op, backend][side][status] = count
    return {key: pair for key, pair in counts.items() if all(pair)}


def _worse_counts(old: Counter[Status], new: Counter[Status]) -> str:
    """The shorter run drew the first cases of the longer one, so a longer run must keep every pass."""
    failed_before, failed = (sum(counts[status] for status in FAILURES) for counts in (old, new))
    passed_before, passed = (counts["pass"] + counts["xpass"] for counts in (old, new))
    now, before = f"of {counted(new.total(), 'case')}", f"of {old.total():,} before"
    if failed > failed_before:
        return f"{failed:,} {now} failed, against {failed_before:,} {before}"
    if passed < passed_before - max(old.total() - new.total(), 0):
        return f"{passed:,} {now} passed, against {passed_before:,} {before}"
    if new["unsupported"] > old["unsupported"] + max(new.total() - old.total(), 0):
        return f"no support for {new['unsupported']:,} {now}, against {old['unsupported']:,} {before}"
    return ""


def _coarse(run: Run) -> dict[str, tuple[str, str]]:
    """The status and message of the whole model and of each layer without cases, by the words for it on a backend."""
    if run.model is None:
        return {}
    layers = {each.position: f"layer {each.position}, {each.operator}," for each in run.model.layers if not each.spec}
    found = {
        f"{what} on backend {backend.name}": ("unjudged", "")
        for what in (*layers.values(), _WHOLE)
        for backend in run.backends
    }
    for chain in run.model.chains:
        for each in (each for each in chain.comparisons if each.position in layers):
            found[f"{layers[each.position]} on backend {chain.backend}"] = each.status, each.message
        if chain.whole:
            found[f"{_WHOLE} on backend {chain.backend}"] = chain.whole.status, chain.whole.message
    return found
