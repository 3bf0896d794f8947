"""Fixtures that run the real command line in a temporary folder."""

import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from opconform.backends.c import load
from opconform.backends.c.options import COptions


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
    """`cli("run", spec, "-b", "numpy")` runs opconform in `folder`. A traceback fails the test."""

    folder: Path

    def __call__(self, *arguments, env=None, program=(sys.executable, "-P", "-m", "opconform"), timeout=300):
        results = self.folder / "opconform-report" / "results.json"
        results.unlink(missing_ok=True)
        done = subprocess.run(
            [*program, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        report = json.loads(results.read_bytes(), parse_constant=_not_json) if results.exists() else None
        return Outcome(done.returncode, done.stdout, done.stderr, report)

    def write(self, name, text):
        """Write a file, dedented, and return its path relative to the folder."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name


def _not_json(word):
    raise AssertionError(f"{word} is not strict JSON")


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture(scope="module")
def module_cli(tmp_path_factory):
    """For a run that several tests of one module read."""
    return Cli(tmp_path_factory.mktemp("cli"))


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    """The built-in C kernels, built afresh and loaded into this process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPCONFORM_CACHE", str(tmp_path_factory.mktemp("cache")))
        return load(COptions())
