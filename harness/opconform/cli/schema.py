import json

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of specs, for editors."""
    from opconform.execute.config import use_plugins
    from opconform.spec.schema import spec_schema

    use_plugins()
    click.echo(json.dumps(spec_schema(), indent=1))
