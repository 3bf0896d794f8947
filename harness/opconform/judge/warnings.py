"""What a run's verdict does not vouch for, although it fails nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from opconform.core.result import BackendRecord, Result
from opconform.judge.degenerate import zeros_warnings
from opconform.judge.tolerance import DEFAULTS
from opconform.text import counted


def warnings_of(backends: Sequence[BackendRecord], results: Sequence[Result]) -> tuple[str, ...]:
    own = (f"backend {backend.name}: {warning}" for backend in backends for warning in backend.warnings)
    return (*own, *_open_deviations(backends, results), *_tolerated(results), *zeros_warnings(results))


def _tolerated(results: Sequence[Result]) -> Iterator[str]:
    """A tolerance in a spec or in the configuration shows nowhere on the command line."""
    loose = [
        r for r in results if r.status in ("pass", "xpass") and r.differing and not r.tolerance.startswith(DEFAULTS)
    ]
    if loose:
        yield (
            f"{counted(len(loose), 'output')} that passed would not match the golden by default, and had a set "
            f"tolerance, such as {loose[0].case} on {loose[0].backend} ({loose[0].tolerance})"
        )


def _open_deviations(backends: Sequence[BackendRecord], results: Sequence[Result]) -> Iterator[str]:
    met = Counter((result.backend, result.deviation) for result in results if result.deviation)
    for backend in backends:
        for deviation in backend.deviations:
            if deviation.open_to and (count := met[backend.name, deviation.name]):
                key = "`output`" if "output" in deviation.open_to else "`symptom`"
                yield (
                    f"known deviation {deviation.name} excuses any {' and any '.join(deviation.open_to)}, in "
                    f"{counted(count, 'case')} on {backend.name}; say what goes wrong with {key}"
                )
