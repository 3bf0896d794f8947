"""Files that an earlier release wrote, in `stored/`, still open whole. Never write them anew: add a folder."""

import json
import shutil
from pathlib import Path

import pytest

from opconform import api
from spec_helpers import ids

FOLDERS = sorted((Path(__file__).parent / "stored").glob("format_*"))
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=[folder.name for folder in FOLDERS])


@each_format
def test_a_project_gets_the_verdicts_that_it_recorded(cli, folder):
    shutil.copytree(folder, cli.folder, dirs_exist_ok=True)
    before = json.loads((folder / "results.json").read_bytes())["results"]
    outcome = cli("run", "--baseline", "baseline.txt", "--strict", "-j", 1)
    assert outcome.status == 0, outcome.output
    excused = {result["case"]: result["status"].replace("fail", "xfail") for result in before}
    assert {result["case"]: result["status"] for result in outcome.results} == excused
    assert set(excused.values()) == {"pass", "xfail"}
    assert {result["expected_from"] for result in outcome.results} == {"golden"}


@each_format
def test_results_lose_nothing_and_render(tmp_path, folder):
    run = api.read_results(folder / "results.json")
    assert run.findings and run.exhibits
    for kind in ("json", "html", "junit", "markdown"):
        api.write_report(run, kind, tmp_path / kind)
    stored = json.loads((folder / "results.json").read_bytes())
    del stored["format"]
    assert as_far_as(stored, json.loads((tmp_path / "json").read_bytes())) == stored


def test_a_models_results_of_format_2_lose_nothing_and_render(tmp_path):
    path = Path(__file__).parent / "stored/model_results_2.json"
    for kind in ("json", "html", "junit", "markdown"):
        api.write_report(api.read_results(path), kind, tmp_path / kind)
    stored = json.loads(path.read_bytes())
    del stored["format"]
    assert as_far_as(stored, json.loads((tmp_path / "json").read_bytes())) == stored


def as_far_as(old, new):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items()}
    return [as_far_as(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_specs_and_a_configuration_of_format_2_give_their_goldens(cli):
    shutil.copytree(Path(__file__).parent / "stored/spec_format_2", cli.folder, dirs_exist_ok=True)
    assert cli("golden", "check").stdout == "10 goldens, all current.\n"
    assert cli("run", "-j", 1).statuses == ["pass"] * 10


def test_a_backend_may_use_every_name_of_the_first_release_s_manual(cli):
    source = """
        from pydantic import Field

        import opconform.errors
        import opconform.tensor
        from opconform.backends.reference import run as reference
        from opconform.execute.backend import Backend, Options, needs_extra

        class MyOptions(Options):
            threads: int = Field(1, ge=1, description="a whole number from 1")

        def run_case(case):
            x, weights = case.inputs[:2]
            if x.dtype != "int8":
                raise opconform.errors.Refused("only int8")
            depthwise = opconform.tensor.DepthwiseFilter(weights, x.channels)
            assert depthwise.values("HWCM").shape == (2, 2, depthwise.depth, depthwise.multiplier)
            assert x.at(0, 2, 1, 0, 0) == x.data[0, 1, 0, 2] and x.layout == "NHWC"
            assert (type(x.scale), type(x.zero_point), case.output.data) == (float, int, None)
            return reference(case).astype(case.output.dtype)

        def load(options: MyOptions) -> Backend:
            return Backend(run=run_case, version="1.2", profile="golden")
    """
    spec = cli.write("s.yaml", "op: depthwise_conv\nmatrix: {dtype: [float32, int8], shape: [1, 3, 3, 4], kernel: 2}")
    assert sorted(cli("run", spec, "-b", cli.write("mine.py", source)).statuses) == ["pass", "unsupported"]


def test_every_operator_s_cover_keeps_the_rows_of_the_first_release(tmp_path):
    """A type that an operator gains was an invalid row before, and must not move the others."""
    stored = json.loads((Path(__file__).parent / "stored/cover_ids.json").read_bytes())
    lost = {text: set(before) - set(ids(tmp_path, text)) for text, before in stored.items()}
    assert {text: each for text, each in lost.items() if each} == {}
