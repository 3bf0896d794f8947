"""The pytest plugin. Every pytest run imports this module, so it holds only the options. See docs/guides/pytest.md."""

import argparse
import math
from collections.abc import Callable

import pytest


def _number(kind: Callable[[str], float], wanted: str, *, zero: bool = True) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not 0 <= value < math.inf or (value == 0 and not zero):
            raise argparse.ArgumentTypeError(f"{text} is not {wanted}")
        return value

    return number


_STEPS = _number(int, "a whole number from 0")
_AMOUNT = _number(float, "a finite number from 0")
_SECONDS = _number(float, "a finite number above 0", zero=False)

LISTS = {
    "--opconform": ("SPEC|DIR", "Test these specs; built-in is the built-in suite. Repeat for more."),
    "--opconform-backend": ("BACKEND", "A backend's name or file. Repeat for more. Default: numpy, tflite, c."),
}
VALUES = {
    "--opconform-baseline": ("FILE", str, "Known failures; only a departure fails."),
    "--opconform-json": ("FILE", str, "The results file. Default: opconform-report/results.json."),
    "--opconform-html": ("FILE", str, "The HTML report. Default: opconform-report/report.html."),
    "--opconform-config": ("FILE", str, "The configuration. Default: opconform.yaml."),
    "--opconform-timeout": ("S", _SECONDS, "Seconds per case. Default: 30."),
    "--opconform-shrink-time": ("S", _AMOUNT, "Seconds for smallest cases and experiments."),
    "--opconform-profile": ("NAME", str, "Hold every backend to this arithmetic, not its own."),
    "--opconform-target": ("NAME", str, "Run C backends on this processor or board."),
    "--opconform-lsb": ("N", _STEPS, "Allow integers to be N off."),
    "--opconform-ulp": ("N", _STEPS, "Allow floats to be N float32 steps off."),
    "--opconform-atol": ("X", _AMOUNT, "Allow an error of atol + rtol * |expected|."),
    "--opconform-rtol": ("X", _AMOUNT, "See --opconform-atol."),
}
SWITCHES = {
    "--opconform-update-baseline": "Record this run's failures in the baseline.",
    "--opconform-strict": "Fail if a known failure passes.",
    "--opconform-sanitize": "Build C backends with AddressSanitizer and UBSan.",
    "--opconform-misalign": "Give C backends buffers that are not aligned.",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("opconform", "conformance of neural-network operators")
    for flag, (metavar, help) in LISTS.items():
        group.addoption(flag, action="append", metavar=metavar, help=help)
    for flag, (metavar, kind, help) in VALUES.items():
        group.addoption(flag, type=kind, metavar=metavar, help=help)
    for flag, help in SWITCHES.items():
        group.addoption(flag, action="store_true", help=help)


def pytest_configure(config: pytest.Config) -> None:
    typed = {str(word).partition("=")[0] for word in config.invocation_params.args}
    if config.getoption("--opconform") or "opconform" in getattr(config, "workerinput", ()):
        from opconform.pytest_plugin.roles import register

        register(config, alone="--opconform" in typed)
    elif stray := sorted(typed & {*LISTS, *VALUES, *SWITCHES}):
        raise pytest.UsageError(f"{stray[0]} needs specs to run; add --opconform SPEC|DIR, or --opconform built-in")
