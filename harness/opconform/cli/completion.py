"""Shell completion. It runs at every Tab, so it loads no backend and complains of nothing."""

from collections.abc import Iterable
from pathlib import Path

import click
from click.shell_completion import BashComplete, CompletionItem, FishComplete, ZshComplete

TARGETS = ("host", "cortex-m4", "cortex-m55", "aarch64", "riscv64")
_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS), case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's script for completing opconform's commands.

    \b
    ~/.bashrc:                   eval "$(opconform completion bash)"
    ~/.zshrc, after compinit:    eval "$(opconform completion zsh)"
    ~/.config/fish/config.fish:  opconform completion fish | source
    """
    click.echo(_SHELLS[shell](context.find_root().command, {}, "opconform", "_OPCONFORM_COMPLETE").source())


def backends(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    from importlib.metadata import entry_points

    names = [*_names_in(_configuration(context), "backends"), *sorted(entry_points(group="opconform.backends").names)]
    # Files come first, because click's script for bash forgets the names that it has when it meets them.
    return [CompletionItem(typed, type="file"), *_matching(names, typed)]


def profiles(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    from opconform.arithmetic import profiles

    pinned = (f"{name}:{variant}" for name, variants in profiles.profiles().items() for variant in variants if variant)
    return _matching(pinned if ":" in typed else profiles.profiles(), typed)


def targets(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    configuration = _configuration(context)
    owners = [configuration, *_names_in(configuration, "backends").values()]
    return _matching([*(name for owner in owners for name in _names_in(owner, "targets")), *TARGETS], typed)


def _matching(names: Iterable[str], typed: str) -> list[CompletionItem]:
    matches = (name for name in dict.fromkeys(names) if name.startswith(typed.lower()))
    return [CompletionItem(name) for name in matches if name.isprintable()]


def _configuration(context: click.Context) -> object:
    """Unchecked: checking would import numpy and pydantic, and a half-written file should still give its names."""
    import yaml

    try:
        usual = (path for path in Path().iterdir() if path.name.lower() in ("opconform.yaml", "opconform.yml"))
        path = Path(context.params.get("config") or next(usual, "")).expanduser()
        return yaml.load(path.read_bytes(), yaml.BaseLoader) if path.is_file() else None
    except (OSError, RuntimeError, yaml.YAMLError):
        return None


def _names_in(owner: object, key: str) -> dict[str, object]:
    entries = owner.get(key) if isinstance(owner, dict) else None
    return {name.lower(): entry for name, entry in entries.items()} if isinstance(entries, dict) else {}
