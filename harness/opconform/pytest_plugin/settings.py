"""From pytest's options to a plan and the report files."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from opconform.core.case import Tolerance
from opconform.errors import UnreadConfig, UserError
from opconform.execute.config import use_plugins
from opconform.run.options import TAKE_ONE_VALUE, two_values
from opconform.run.plan import Plan
from opconform.text import printable

# The options that were given, by what follows --opconform-. They are plain values, so that they can travel.
Settings = Mapping[str, Any]

_TAKE_ONE_VALUE = [f"--opconform-{name}" for name in TAKE_ONE_VALUE]
_FOLDER = Path("opconform-report")


def read_settings(config: pytest.Config) -> Settings:
    given = {name: value for name, value in vars(config.option).items() if value is not None}
    ours = {name.removeprefix("opconform_"): given[name] for name in given if name.startswith("opconform_")}
    return {"specs": given["opconform"], **ours}


def make_plan(settings: Settings) -> Plan:
    config = Path(settings["config"]) if "config" in settings else None
    use_plugins(config)
    plain = ("timeout", "shrink_time", "profile", "target", "update_baseline", "strict", "sanitize", "misalign")
    return Plan(
        specs=[Path(spec) for spec in settings["specs"]],
        backends=settings.get("backend", ()),
        tolerance=Tolerance(**{name: settings.get(name) for name in ("lsb", "ulp", "atol", "rtol")}),
        config=config,
        baseline=Path(settings["baseline"]) if "baseline" in settings else None,
        **{name: settings[name] for name in plain if name in settings},
    )


def report_files(settings: Settings) -> dict[str, Path]:
    """List the report files by kind."""
    defaults = {"json": _FOLDER / "results.json", "html": _FOLDER / "report.html"}
    return {kind: Path(settings.get(kind, default)) for kind, default in defaults.items()}


def refuse_repeats(config: pytest.Config) -> None:
    """Refuse two targets and the like, as both would seem checked. One may still override `addopts`."""
    words, seen = list(map(str, config.invocation_params.args)), dict[str, str]()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        flag, joined, value = word.partition("=")
        value = value if joined else following
        if flag in _TAKE_ONE_VALUE and seen.setdefault(flag, value) != value:
            raise UserError(f"{two_values(flag, seen[flag], value)}; keep one")


@contextmanager
def usage_errors(place: str = "opconform") -> Iterator[None]:
    """pytest prints a UsageError once, with no traceback, and exits with 4."""
    try:
        yield
    except UnreadConfig as error:
        fix = f"add {shlex.quote(f'--opconform-config={error.path}')}, or name backends with --opconform-backend"
        raise pytest.UsageError(printable(f"{place}: {error.cause}; {fix}")) from None
    except UserError as error:
        raise pytest.UsageError(printable(f"{place}: {error}")) from None
