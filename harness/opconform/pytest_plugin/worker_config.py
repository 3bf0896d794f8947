"""What the controller tells each pytest-xdist worker, which may be on another machine."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from pydantic import TypeAdapter

import opconform
from opconform.core.result import Run
from opconform.errors import UserError
from opconform.execute.config import find_config
from opconform.judge.baseline import Baseline, Entry
from opconform.pytest_plugin import LISTS, VALUES
from opconform.pytest_plugin.runner import CaseRunner
from opconform.pytest_plugin.settings import Settings, make_plan
from opconform.run.gate import Gate
from opconform.run.origin import goldens_origin, plugins_origin
from opconform.spec.suite import CONFIG_NAME

KEY = "opconform"  # in xdist's `workerinput`


class Controller:
    """The hooks that hand each worker its configuration."""

    def __init__(self, runner: CaseRunner, settings: Settings, alone: bool) -> None:
        self.runner, self.settings, self.alone = runner, settings, alone

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, config: pytest.Config, specs: Sequence[Any]) -> None:
        """Hide our paths: xdist takes any word that names a file for a test, and refuses one that it does not copy."""
        if any(map(_is_elsewhere, specs)):
            words = tuple(_joined(config.invocation_params.args))
            config.invocation_params = replace(config.invocation_params, args=words)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        roots = node.nodemanager.roots if _is_elsewhere(node.gateway.spec) else []
        node.workerinput[KEY] = {**self._common, "settings": _relocated(self.settings, roots)}

    @cached_property
    def _common(self) -> dict[str, Any]:
        gate = self.runner.session.gate
        return {
            "version": opconform.__version__,
            "alone": self.alone,
            "outline": self.runner.outline.to_json(),
            "terms": _terms(self.runner),
            "baseline": _plain(gate.baseline or Baseline()),
            "strict": gate.strict,
        }


def worker_runner(given: Mapping[str, Any], config: pytest.Config) -> CaseRunner:
    """Start a worker's runner, with the controller's baseline. Other specs or backends than its own are refused."""
    if given["version"] != opconform.__version__:
        raise UserError(f"it has opconform {opconform.__version__}; install {given['version']}, as the controller")
    plan = make_plan(given["settings"])
    runner = CaseRunner(replace(plan, baseline=None, update_baseline=False))
    config.add_cleanup(runner.close)
    runner.start()
    ours, theirs = _terms(runner), given["terms"]
    if differing := [what for what in theirs | ours if ours.get(what) != theirs.get(what)]:
        raise UserError(f"it differs from the controller in {differing[0]}; bring its copy up to date")
    failures, ran, format = given["baseline"]
    baseline = Baseline({key: Entry(*fields) for key, fields in failures.items()}, ran, format=format)
    runner.session.plan, runner.session.gate = plan, Gate(baseline, given["strict"])
    runner.adopt(TypeAdapter(Run).validate_python(json.loads(given["outline"])))
    return runner


def _plain(baseline: Baseline) -> tuple[Any, ...]:
    """Convert a baseline to values that xdist can send."""
    return {key: astuple(entry) for key, entry in baseline.failures.items()}, baseline.ran, baseline.format


def _terms(runner: CaseRunner) -> dict[str, str]:
    """Describe what a verdict or a report rests on, free of paths."""
    session, terms = runner.session, plugins_origin()
    for spec in session.selection.specs:
        terms[f"spec {spec.name}"] = _digest(_text(spec.path), *(values.tobytes() for values in spec.stated_values()))
        goldens = {
            template.id: golden for template in spec.templates if (golden := session.table.goldens.get(template.id))
        }
        terms[f"the goldens of {spec.name}"] = ascii(goldens_origin(goldens))
    for number, (backend, record) in enumerate(zip(session.table.backends, session.records, strict=True), 1):
        terms[f"the version of backend number {number}"] = ascii(record.version)
        terms[f"the profile, tolerances or deviations of backend number {number}"] = ascii(
            (backend.profile, backend.tolerances, record.deviations)
        )
        terms |= {f"{name} of backend number {number}": ascii(value) for name, value in record.origin.items()}
    return terms


def _text(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r", b"")


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _is_elsewhere(spec: Any) -> bool:
    return bool(not spec.popen or spec.chdir)


def _joined(arguments: Sequence[str]) -> Iterator[str]:
    """Spell `--opconform specs` as `--opconform=specs`."""
    words = map(str, arguments)
    for word in words:
        yield f"{word}={next(words)}" if word in (*LISTS, *VALUES, "--rsyncdir") else word


def _relocated(settings: Settings, roots: Sequence[Path]) -> Settings:
    """Use the paths that `--rsyncdir` gives these files on a worker. Other paths stay as they were typed."""

    def there(word: str) -> str:
        path = Path(word).resolve()
        holders = (root for root in roots if path.is_relative_to(root) and path.exists())
        return next((str(path.relative_to(root.parent)) for root in holders), word)

    usual = str(find_config() or CONFIG_NAME) if "config" not in settings else ""
    config = there(settings.get("config", usual))
    return {
        **settings,
        "specs": list(map(there, settings["specs"])),
        "backend": [there(word) if Path(word).suffix else word for word in settings.get("backend", ())],
        **({"config": config} if config != usual else {}),
    }
