"""The workflow files in examples/ci, with their commands run as each service would run them."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from report_helpers import program, shell_environment

EXAMPLES = Path(__file__).parents[1] / "examples/ci"
GITHUB, GITLAB = (yaml.safe_load((EXAMPLES / name).read_bytes()) for name in ("github.yml", "gitlab.yml"))
BACKEND = """
import os

def run(case):
    return case.inputs[0].data * case.inputs[1].data + (case.output.size == int(os.environ["WRONG_SIZE"]))
"""


@pytest.fixture
def shell(cli):
    """Runs one command in a project that has three cases."""
    cli.write("specs/product.yaml", "op: mul\nmatrix: {dtype: int32, shape: [[2..4]]}")
    cli.write("kernels.py", BACKEND)
    cli.write("opconform.yaml", "specs: [specs]\nbackends: {mine: {backend: kernels.py}}")

    def run(command, **variables):
        environment = shell_environment(**{name: str(value) for name, value in variables.items()})
        return subprocess.run(["bash", "-ec", command], cwd=cli.folder, env=environment, timeout=300).returncode

    return run


def commands(job):
    return [step["run"] for step in job["steps"] if "run" in step]


def test_actionlint_accepts_the_github_workflow():
    done = subprocess.run([program("actionlint"), EXAMPLES / "github.yml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_on_github_a_fault_fails_the_gate_and_reaches_the_summary(cli, shell):
    (_, run), (_, merge, summarize) = map(commands, GITHUB["jobs"].values())
    shards = GITHUB["jobs"]["shard"]["strategy"]["matrix"]["shard"]
    assert [shell(run, SHARD=shard, SHARDS=len(shards), WRONG_SIZE=3) for shard in shards] == [0, 0, 0]
    assert shell(merge) == 1
    assert shell(summarize, GITHUB_STEP_SUMMARY="page.md") == 0
    assert "2 pass, 1 fail" in (cli.folder / "page.md").read_text(encoding="utf-8")

    (cli.folder / "shards/2.json").unlink()
    assert shell(merge) == 2
    assert shell(run, SHARD=4, SHARDS=3) != 0


@pytest.mark.slow
def test_on_gitlab_a_sound_backend_passes_with_a_junit_report(cli, shell):
    shard, gate = GITLAB["opconform-shard"], GITLAB["opconform-gate"]
    (run,), (merge,), total = shard["script"], gate["script"], shard["parallel"]
    assert [shell(run, CI_NODE_INDEX=i + 1, CI_NODE_TOTAL=total, WRONG_SIZE=0) for i in range(total)] == [0, 0, 0]
    assert shell(merge) == 0
    assert ElementTree.parse(cli.folder / gate["artifacts"]["reports"]["junit"]).getroot().get("tests") == "3"
    assert json.loads((cli.folder / gate["artifacts"]["paths"][0] / "results.json").read_bytes())["conforms"]


def test_without_the_url_the_install_stops_and_names_the_variable(shell, capfd):
    for install in (*(commands(job)[0] for job in GITHUB["jobs"].values()), *GITLAB[".opconform"]["before_script"]):
        assert shell(install, OPCONFORM_GIT_URL="") != 0
        assert "OPCONFORM_GIT_URL: set this" in capfd.readouterr().err
