import json

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of specs, for editors."""
    from opconform.spec.schema import spec_schema

    click.echo(json.dumps(spec_schema(), indent=1))
