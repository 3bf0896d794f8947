import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

import click
from benchmarks.catch_rate.cases import shuffled_place
from benchmarks.catch_rate.changes import Change, equivalents, faults, mutants, reported
from benchmarks.catch_rate.outcomes import Benchmark
from benchmarks.catch_rate.report import report
from benchmarks.catch_rate.sources import Sources

from opconform.backends.c.options import KERNELS


@click.command()
@click.option("--sample", type=click.IntRange(0), help="Try only this many mutants; 0 leaves the catalogues.")
@click.option("--seed", default=0, help="Of the sample.")
@click.option("--op", "ops", multiple=True, help="Only changes to code that no other operator runs. Repeatable.")
@click.option("-k", "text", default="", help="Only changes whose name contains this.")
@click.option("--json", "output", type=click.File("w"), help="Write each outcome, with the case that caught it.")
def main(sample: int | None, seed: int, ops: tuple[str, ...], text: str, output: TextIO | None) -> None:
    """Measure how many faults in the C kernels the built-in suite catches."""
    sources = Sources(KERNELS.sources[0].parent)

    def is_wanted(change: Change) -> bool:
        return text in change.name and (not ops or sources.operators_of(change.definition) <= set(ops))

    shuffled = sorted(filter(is_wanted, mutants(sources)), key=lambda change: shuffled_place(change.name, seed))
    groups = {
        "Reported faults": list(filter(is_wanted, reported(sources))),
        "Model-written faults": list(filter(is_wanted, faults(sources))),
        "Mechanical mutants": shuffled[:sample],
    }
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(sources, Path(folder))
        outcomes = {title: list(map(benchmark.outcome, changes)) for title, changes in groups.items() if changes}
    for title, group in outcomes.items():
        click.echo("\n".join(report(title, group, equivalents())) + "\n")
    # A kernel has changed since. That can only lower the figure: its new mutants count until they are listed.
    for name in sorted(equivalents().keys() - {mutant.name for mutant in mutants(sources)}):
        click.echo(f"- listed as equivalent, but no mutant any more: `{name}`")
    if output:
        entries = [asdict(outcome) for group in outcomes.values() for outcome in group]
        json.dump({"format": 1, "outcomes": entries}, output, indent=1)


main()
