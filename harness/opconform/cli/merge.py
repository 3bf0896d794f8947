from pathlib import Path

import click

from opconform.cli import options, output


@click.command()
@click.argument("shards", metavar="RESULTS.json...", nargs=-1, required=True, type=options.PATH)
@output.report_files
def merge(shards: tuple[Path, ...], **reports: Path | None) -> int:
    """Join all shards of a run, and give the verdict on the whole."""
    from opconform.run.merge import merge

    wanted = output.writable(reports, shards)
    return output.publish(merge(shards), wanted)
