import re
from typing import Any

import click

from opconform.cli import options, output
from opconform.cli.progress import show_progress
from opconform.text import printable


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{text!r} is no shard; write I/N with I from 1 to N, such as 2/3.")
    return int(match[1]), int(match[2])


@click.command()
@options.specs
@options.backends()
@options.select
@click.option("--sample", metavar="N", type=click.IntRange(min=1), help="Run N fixed cases, spread over all specs.")
@click.option("--shard", metavar="I/N", callback=_shard, help="Run the Ith of N equal parts, counted from 1.")
@click.option("--last-failed", "--lf", is_flag=True, help="Run what failed in the results file, on its terms.")
@click.option("--fail-fast", "-x", is_flag=True, help="Stop at the first failure.")
@options.jobs
@options.terms
@options.instruments
@click.option("--baseline", metavar="FILE", type=options.PATH, help="Known failures; only a departure fails the run.")
@click.option("--update-baseline", is_flag=True, help="Record this run's failures in the baseline.")
@click.option("--strict", is_flag=True, help="Fail if a known failure passes.")
@options.shrink_time
@output.report_files
def run(last_failed: bool, **settings: Any) -> int:
    """Run specs on backends and judge the outputs. With no SPEC, run the configured ones or the built-in suite."""
    from opconform.execute.executors import Executors

    paths = output.report_paths(settings)
    with Executors(settings["jobs"]) as executors:  # an executor imports while this process does
        from opconform.execute.config import use_plugins
        from opconform.run import session
        from opconform.run.last_failed import in_light_of, plan_again, read_earlier

        reports = output.writable(paths, shard=bool(settings["shard"]))
        earlier = read_earlier(reports["json"]) if last_failed else None
        plan = options.plan(**settings)
        narrowed = bool(plan.select or plan.specs or plan.backends or plan.sample or plan.shard)
        plan = (plan_again(earlier, plan) if earlier else plan).with_configured_gate()
        use_plugins(plan.config)  # the earlier run may have named one
        output.writable(reports, [plan.baseline] if plan.baseline else [])
        try:
            with show_progress() as progress:
                result = session.run(plan, executors, progress)
        except session.Interrupted as interruption:
            output.publish(in_light_of(earlier, interruption.run, narrowed) if earlier else interruption.run, reports)
            raise
    result = in_light_of(earlier, result, narrowed) if earlier else result
    status = output.publish(result, reports)
    if plan.update_baseline:
        click.echo(printable(f"Recorded: {plan.baseline}"))
    return status
