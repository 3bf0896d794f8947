"""Files that an earlier release wrote, in `stored/`, still open whole. Never write them anew: add a folder."""

import json
import shutil
from pathlib import Path

import pytest

from opconform import api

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


def as_far_as(old, new):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items()}
    return [as_far_as(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new
