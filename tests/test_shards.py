"""However a run is split, every case gets the same verdict."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.new_interpreter]  # shards must agree whatever their hash seeds

SPEC = """
op: mul
matrix:
  dtype: [int8, int32]
  shape: [[1..10]]
"""
BACKEND = """
from opconform import ops

def run(case):
    if case.output.size == 9:
        raise NotImplementedError("nine")
    return ops.reference(case) ^ (case.output.size % 4 == 0)
"""
RUN = ("run", "specs", "-b", "kernels.py", "-b", "numpy", "--shrink-time", "0")


def verdicts(results):
    return [(r["case"], r["backend"], r["status"], r.get("digest")) for r in results]


@pytest.fixture(scope="module")
def shards(module_cli):
    module_cli.write("specs/a.yaml", SPEC)
    module_cli.write("specs/b.yaml", SPEC.replace("1..10", "3..4"))
    module_cli.write("kernels.py", BACKEND)
    for i in (1, 2, 3):
        module_cli(*RUN, "--shard", f"{i}/3", "--json", f"{i}.json")
    return module_cli


def test_jobs_shards_and_pytest_agree(shards):
    whole = shards(*RUN, "-j1")
    assert whole.status == 1
    assert verdicts(shards(*RUN, "-j2").results) == verdicts(whole.results)
    merged = shards("merge", "3.json", "1.json", "2.json")
    assert (merged.status, verdicts(merged.results)) == (1, verdicts(whole.results))
    assert merged.report["specs"] == whole.report["specs"]
    assert sum(finding["count"] for finding in merged.report["findings"]) == 6
    backends = ("--opconform-backend", "kernels.py", "--opconform-backend", "numpy")
    tested = shards("--opconform", "specs", *backends, "-n2", program=(sys.executable, "-m", "pytest"))
    assert (tested.status, verdicts(tested.results)) == (1, verdicts(whole.results))


def test_shards_are_even(shards):
    assert [len(json.loads((shards.folder / f"{i}.json").read_text())["results"]) for i in (1, 2, 3)] == [16] * 3


@pytest.mark.parametrize(
    ("files", "message"),
    [(("1.json", "3.json"), "shard 2/3 is missing"), (("1.json", "2.json", "2.json", "3.json"), "2/3 is repeated")],
)
def test_merge_wants_each_shard_once(shards, files, message):
    refused = shards("merge", *files)
    assert (refused.status, refused.report) == (2, None)
    assert message in refused.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [(("-k", "a/"), "suites differ"), (("--lsb", "1"), "flags differ"), (("-b", "c"), "backends differ")],
)
def test_merge_refuses_shards_of_another_run(shards, flags, message):
    shards(*RUN, *flags, "--shard", "3/3", "--json", "other.json")
    refused = shards("merge", "1.json", "2.json", "other.json")
    assert refused.status == 2
    assert message in refused.stderr


@pytest.mark.parametrize("shard", ["0/3", "4/3", "two", "25/25"])
def test_a_wrong_or_empty_shard_is_refused(shards, shard):
    assert shards(*RUN, "--shard", shard).status == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda text: text[:-20], "cut short"), (lambda text: text.replace('"format": ', '"format": 9'), "upgrade")],
)
def test_a_damaged_results_file_gets_a_message(shards, damage, message):
    shards.write("damaged.json", damage((shards.folder / "3.json").read_text()))
    refused = shards("merge", "1.json", "2.json", "damaged.json")
    assert refused.status == 2
    assert message in refused.stderr


def test_one_variant_must_fit_all_shards(cli):
    cli.write("specs/a.yaml", "op: mul\nmatrix: {dtype: int8, shape: [[200]], values: ties, seed: 0..1}")
    cli.write(
        "fickle.py",
        """
        import os
        from opconform import ops
        from opconform.arithmetic.profiles import variants_of

        PROFILE = "xnnpack"

        def run(case):
            pick = variants_of(PROFILE)[os.environ["CPU"]]
            return ops.reference(case, pick(case, ops.operator(case.op).arithmetic(case)))
        """,
    )
    for i, cpu in ((1, "avx2"), (2, "arm64")):
        assert (
            cli("run", "specs", "-b", "fickle.py", "--shard", f"{i}/2", "--json", f"{i}.json", env={"CPU": cpu}).status
            == 0
        )
    merged = cli("merge", "1.json", "2.json")
    assert merged.status == 1
    assert "no one variant" in merged.stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_its_results_and_records_nothing(cli, number):
    cli.write("specs/a.yaml", SPEC)
    cli.write(
        "stalls.py",
        """
        import pathlib, time
        from opconform import ops

        def run(case):
            if case.output.dtype == "int32" and case.output.size > 5:
                pathlib.Path("stalled").touch()
                time.sleep(600)
            return ops.reference(case)
        """,
    )
    flags = ["-b", "stalls.py", "-j1", "--timeout", "600", "--baseline", "known.txt", "--update-baseline"]
    with subprocess.Popen([sys.executable, "-m", "opconform", "run", "specs", *flags], cwd=cli.folder) as process:
        while process.poll() is None and not (cli.folder / "stalled").exists():
            time.sleep(0.05)
        time.sleep(0.5)
        os.kill(process.pid, number)
    report = json.loads((cli.folder / "opconform-report/results.json").read_text())
    assert (process.returncode, report["complete"], report["conforms"]) == (130, False, False)
    assert 10 <= len(report["results"]) <= 15
    assert not (cli.folder / "known.txt").exists()


def test_a_full_disk_leaves_the_old_files_whole(cli):
    cli.write("specs/a.yaml", SPEC)
    cli.write("old.json", "old")
    limited = ("sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$0" -m opconform "$@"', sys.executable)
    refused = cli(
        "run", "specs", "-b", "numpy", "--json", "old.json", program=limited, env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert (refused.status, (cli.folder / "old.json").read_text()) == (2, "old")
    assert "cannot write old.json" in refused.stderr
    assert not list(cli.folder.glob(".*.tmp"))
