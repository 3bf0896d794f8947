"""Fixtures that run the real command line in a temporary folder."""

import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import yaml

import warm_start
from opconform.backends.c import load
from opconform.backends.c.options import COptions
from planted_c import RELU, RELU_SOURCE

OPCONFORM = (sys.executable, "-P", "-m", "opconform")
START_UP_VARIABLES = ("PYTHON", "LD_", "LANG", "LC_", "HOME")  # prefixes of those that only a new interpreter heeds


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str
    report: dict | None  # the results file, if the command wrote it to the default place

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def results(self):
        assert self.report is not None, self.output
        return self.report["results"]

    @property
    def statuses(self):
        return [result["status"] for result in self.results]

    def having(self, status, field="message"):
        """That field of each result with this status, by name."""
        return {name: result.get(field) for name, result in self.by_name().items() if result["status"] == status}

    def by_name(self, backend=None):
        """One backend's results, by what follows the spec's name in each id."""
        results = [result for result in self.results if backend in (None, result["backend"])]
        named = {result["case"].partition("/")[2]: result for result in results}
        assert len(named) == len(results), "several results share a name; ask for one backend of one spec"
        return named


@dataclass(frozen=True)
class Cli:
    """`cli("run", spec, "-b", "numpy")` runs opconform in `folder`. A traceback fails the test.

    The command is a fork of a process that has imported opconform already. It gets a new interpreter if the test is
    marked `new_interpreter`, names a `program`, or sets a variable that is read at start-up.
    """

    folder: Path
    server_environment: dict | None = None  # without one, every command gets a new interpreter

    def __call__(self, *arguments, env=None, program=None, timeout=300):
        results = self.folder / "opconform-report" / "results.json"
        results.unlink(missing_ok=True)
        words = [str(argument) for argument in arguments]
        environment = {**os.environ, **{name: os.fspath(value) for name, value in (env or {}).items()}}
        if not program and _start_up_part(environment) == self.server_environment:
            done = warm_start.run(words, self.folder, environment, timeout)
        else:
            done = subprocess.run(
                [*(program or OPCONFORM), *words],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                timeout=timeout,
            )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        report = json.loads(results.read_bytes(), parse_constant=_not_json) if results.exists() else None
        return Outcome(done.returncode, done.stdout, done.stderr, report)

    def within(self, folder):
        """The same command line in another folder, which may be relative to this one."""
        return replace(self, folder=self.folder / folder)

    def write(self, name, text):
        """Write a file, dedented, and return its path relative to the folder."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name


def _start_up_part(environment):
    return {name: value for name, value in environment.items() if name.startswith(START_UP_VARIABLES)}


def _not_json(word):
    raise AssertionError(f"{word} is not strict JSON")


@pytest.fixture(scope="session")
def server_environment():
    warm_start.start_server()
    return _start_up_part(os.environ)


def _cli_in(folder, request):
    is_cold = request.node.get_closest_marker("new_interpreter")
    return Cli(folder, None if is_cold else request.getfixturevalue("server_environment"))


@pytest.fixture
def cli(tmp_path, request):
    return _cli_in(tmp_path, request)


@pytest.fixture(scope="module")
def module_cli(tmp_path_factory, request):
    """For a run that several tests of one module read."""
    return _cli_in(tmp_path_factory.mktemp("cli"), request)


@pytest.fixture
def in_c(cli):
    """`in_c("GIVES=1", *flags, **options)` runs one case on c/relu.c, built with these macros and backend options."""
    cli.write("a.yaml", RELU)

    def run(defines, *flags, env=None, **options):
        backend = {"sources": [RELU_SOURCE], "defines": defines.split(), **options}
        cli.write("opconform.yaml", yaml.safe_dump({"backends": {"mine": backend}}))
        return cli("run", "a.yaml", "-j1", "--shrink-time", "0", *flags, env=env)

    return run


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    """The built-in C kernels, built afresh and loaded into this process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPCONFORM_CACHE", str(tmp_path_factory.mktemp("cache")))
        return load(COptions())
