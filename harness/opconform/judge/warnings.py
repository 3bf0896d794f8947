"""What a run's verdict does not vouch for, although it fails nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from opconform.judge.degenerate import zeros_warnings
from opconform.result import BackendRecord, Result
from opconform.text import counted


def warnings_of(backends: Sequence[BackendRecord], results: Sequence[Result]) -> tuple[str, ...]:
    return (*_open_deviations(backends, results), *zeros_warnings(results))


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
