"""One run of every planted fault, which the tests of causes and of shrinking share."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from conftest import Cli
from opconform.execute.cache import locked
from planted.faults import FAULTS

HERE = Path(__file__).parent
ENV = {"PYTHONPATH": str(HERE.parent)}


def backend(cli, name):
    return cli.write(f"{name}.py", f"from planted.faults import {name}\n\nrun = {name}.run\n")


def spec(name):
    return HERE / "specs" / f"{name}.yaml"


@cache
def findings(temporary):
    """By fault, the largest first. Of xdist's workers, the first to ask does the run."""
    shared = (temporary.parent if "PYTEST_XDIST_WORKER" in os.environ else temporary) / "planted.json"
    with locked(shared):
        if not shared.exists():
            shared.write_text(json.dumps(_run_all(temporary)))
    return json.loads(shared.read_text())


def _run_all(temporary):
    def run(spec_name):
        cli = Cli(temporary / f"planted-{spec_name}")
        backends = [f"-b{backend(cli, name)}" for name, fault in FAULTS.items() if fault.spec == spec_name]
        outcome = cli("run", spec(spec_name), *backends, "-j1", "--shrink-time", 240, env=ENV)
        assert outcome.status == 1, outcome.output
        return outcome.report["findings"]

    with ThreadPoolExecutor(2) as pool:
        found = [f for part in pool.map(run, sorted({fault.spec for fault in FAULTS.values()})) for f in part]
    return {name: [finding for finding in found if finding["backend"] == f"{name}.py"] for name in FAULTS}
