"""An entry of a baseline covers one failure of one build, and an update loses nothing."""

import os
import subprocess
import sys

import pytest

from opconform.judge.baseline import Baseline, Entry
from opconform.judge.baseline.file import read_baseline, update_baseline
from planted_c import RELU
from toolchains import emulated, require_target

BASELINE = ("--baseline", "known.txt")
GATE = ("run", "a.yaml", "-j1", "--shrink-time", "0", *BASELINE)
FORMAT_1 = "# opconform baseline, format 1\n{}\n# end\n"


@pytest.fixture
def in_c(in_c):
    """The shared fixture, with a baseline."""
    return lambda defines, *flags, **options: in_c(defines, *BASELINE, *flags, **options)


@pytest.fixture
def in_python(cli):
    """Runs the gate on a backend with this body."""
    cli.write("a.yaml", RELU)
    return lambda body, *flags: cli(*GATE, "-b", cli.write("k.py", f"import os\ndef run(case):\n    {body}"), *flags)


@pytest.mark.parametrize(
    ("known", "others", "flags"),
    [
        ("READS_PAST", ["GIVES=42", "WRITES_PAST=1", "READS_BEFORE", "TRUSTS_SCRATCH"], ()),
        ("WRITES_PAST=1", ["GIVES=42", "READS_PAST", "WRITES_PAST=9"], ()),
        ("READS_BEFORE", ["GIVES=42", "READS_PAST"], ()),
        ("GIVES=1", ["READS_PAST"], ()),
        ("READS_PAST", ["GIVES=42", "WRITES_PAST=1"], ("--sanitize",)),
        ("SHIFTS", ["OVERRUNS"], ("--sanitize",)),
        emulated("READS_PAST", ["GIVES=42", "READS_BEFORE"], ("--target", "cortex-m4")),
    ],
)
@pytest.mark.slow
def test_values_and_each_misuse_of_memory_are_verdicts_of_their_own(in_c, known, others, flags):
    if "--target" in flags:
        require_target(flags[1])
    in_c(known, "--update-baseline", *flags)
    same = in_c(known, *flags)
    assert (same.status, same.statuses, same.report["warnings"]) == (0, ["xfail"], [])
    for other in others:
        changed = in_c(other if other[:-1] == known[:-1] else f"{known} {other}", *flags)
        assert (changed.status, changed.statuses) == (1, ["fail"]), other
        assert "CHANGED a/x on mine" in changed.stdout


def test_wrong_values_beside_a_misuse_are_recorded_and_reported(in_c):
    recorded = in_c("READS_PAST GIVES=1", "--update-baseline").results[0]
    assert recorded["symptoms"] == ["a read past an input (inputs[0])"]
    assert "besides, 4 of 5 values differ" in recorded["message"]
    assert in_c("READS_PAST GIVES=2").status == 1


def test_a_deviation_for_a_misuse_of_memory_hides_no_wrong_value(cli, in_c):
    entry = "{name: over, when: {op: relu}, symptom: a read past an input, reason: SIMD, versions: '1'}"
    cli.write("known.txt", FORMAT_1.format("~ran mine a x"))
    deviations = cli.write("deviations.yaml", f"format: 2\ndeviations: [{entry}]")
    assert in_c("READS_PAST", deviations=deviations).statuses == ["xfail"]
    for more in ("GIVES=42", "WRITES_PAST=1"):
        assert in_c(f"READS_PAST {more}", deviations=deviations).statuses == ["fail"]


@pytest.mark.parametrize(
    ("known", "other"),
    [
        ("raise ValueError(f'no room at {id(case):#x} in /tmp/{os.getpid()}')", "raise NameError('no room')"),
        ("raise ValueError('no dilation')", "raise ValueError('shapes do not align')"),
        ("os.abort()", "os.kill(os.getpid(), 11)"),
        ("os._exit(3)", "os._exit(4)"),
    ],
)
def test_one_error_or_signal_does_not_hide_another(in_python, known, other):
    in_python(known, "--update-baseline")
    assert in_python(known).statuses == ["xfail"]
    assert in_python(other).status == 1


@pytest.mark.parametrize("flags", [emulated(("--target", "cortex-m4")), ("--sanitize",), ("--misalign",)])
def test_each_build_has_entries_of_its_own(cli, in_c, flags):
    if "--target" in flags:
        require_target(flags[1])
    in_c("GIVES=1", "--update-baseline")
    unknown = in_c("GIVES=1", *flags)
    assert unknown.status == 1
    assert "Warning: the baseline has no entry for mine" in unknown.stdout
    in_c("GIVES=2", "--update-baseline", *flags)
    assert (in_c("GIVES=1").statuses, in_c("GIVES=2", *flags).statuses) == (["xfail"], ["xfail"])
    assert in_c("GIVES=2").status == 1


def test_format_1_holds_for_every_build_until_an_update_says_what_fails(cli, in_c):
    cli.write("known.txt", FORMAT_1.format("a/x mine fail -  # ticket 7"))
    old = in_c("READS_PAST", "--misalign")
    assert (old.status, old.results[0]["baseline"]) == (0, "ticket 7")
    assert "excuses any output or any symptom in 1 case" in old.stdout
    assert in_c("READS_PAST GIVES=42").status == 1
    assert in_c("TRUSTS_SCRATCH GIVES=y[i]+1").status == 0  # it had no digest, and this misuse spoils values
    in_c("READS_PAST", "--misalign", "--update-baseline")
    assert read_baseline(cli.folder / "known.txt").failures == {
        ("a/x", "mine"): Entry("fail", "-", ("*",), "ticket 7"),
        ("a/x", "mine+misalign"): Entry("fail", "-", ("a read past an input (inputs[0])",), "ticket 7"),
    }


def test_updates_at_the_same_time_keep_each_other_s_entries(tmp_path):
    script = """if True:
        import sys, time
        from dataclasses import replace
        from pathlib import Path
        from opconform.judge.baseline.file import update_baseline
        def add(baseline):
            time.sleep(0.02)
            return replace(baseline, ran=baseline.ran | {(f"a/{len(baseline.ran)}", sys.argv[1])})
        for _ in range(20):
            update_baseline(Path("known.txt"), add)
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, name], cwd=tmp_path) for name in "pq"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(read_baseline(tmp_path / "known.txt").ran) == 40
    assert os.listdir(tmp_path) == ["known.txt"]  # noqa: PTH208


def test_every_comment_survives_an_update(cli, in_python):
    comments = ["# above a failure that is fixed", "# after the last entry", "# beside cases that ran", "# at the end"]
    lines = f"{comments[0]}\na/x k.py crash -\n{comments[1]}\n~ran other a x  {comments[2]}"
    cli.write("known.txt", FORMAT_1.format(lines) + comments[3])
    for _ in range(2):
        assert in_python("return case.inputs[0].data.clip(0)", "--update-baseline").status == 0
        kept = (cli.folder / "known.txt").read_text().splitlines()
        assert [kept.count(comment) for comment in comments] == [1, 1, 1, 1]


def test_any_symptom_stays_one_word(tmp_path):
    baseline = Baseline({("a/x", "k"): Entry("error", "-", ('Error: "a" # b\\', "", "\u2028\x1c"), "why")})
    update_baseline(tmp_path / "known.txt", lambda _: baseline)
    assert read_baseline(tmp_path / "known.txt") == baseline


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_by_name_and_kept(cli, in_python, encoding):
    content = FORMAT_1.format("a/x k.py crash -  # très long").encode(encoding)
    (cli.folder / "known.txt").write_bytes(content)
    refused = in_python("os.abort()", "--update-baseline")
    assert (refused.status, (cli.folder / "known.txt").read_bytes()) == (2, content)
    assert encoding in refused.stderr.lower()
    assert refused.stderr.startswith("known.txt:2" if encoding == "cp1252" else "known.txt:1")


def test_a_spec_of_the_same_name_drops_no_entries(cli):
    cli.write("k.py", "def run(case):\n    return case.inputs[0].data")
    for dtype in ("int8", "float32"):
        spec = cli.write(f"specs/{dtype}/relu.yaml", f"op: relu\nmatrix: {{dtype: {dtype}, shape: [[40]]}}")
        cli("run", spec, "-b", "k.py", *GATE[2:], "--update-baseline")
    assert cli("run", "specs/int8", "-b", "k.py", *GATE[2:]).statuses == ["xfail"]


def test_diff_sees_another_symptom(cli, in_c):
    cli.write("known.txt", FORMAT_1.format(""))
    in_c("READS_PAST", "--json", "old.json")
    in_c("READS_PAST READS_BEFORE", "--json", "new.json")
    assert (cli("diff", "old.json", "old.json").status, cli("diff", "old.json", "new.json").status) == (0, 1)


def test_a_backend_that_ran_nothing_keeps_its_entries(cli, in_python):
    in_python("os.abort()", "--update-baseline")
    before = (cli.folder / "known.txt").read_text()
    assert in_python("raise NotImplementedError", "--update-baseline").status == 1
    assert (cli.folder / "known.txt").read_text() == before


def test_a_renamed_spec_with_unsupported_cases_is_pointed_out(cli):
    cli.write("known.txt", FORMAT_1.format("~ran k.py old x"))
    cli.write("a.yaml", "op: relu\nmatrix: {shape: [[2..3]]}")
    cli.write(
        "k.py",
        "def run(c):\n    if c.output.size == 2: raise NotImplementedError\n    return c.inputs[0].data.clip(0)",
    )
    assert "Warning: the baseline has no entry for spec a" in cli(*GATE, "-b", "k.py").stdout


def test_one_known_failure_alone_does_not_pass_under_another_variant(cli):
    cli.write("a.yaml", "op: sub\nmatrix: {dtype: int16, shape: [[20011]], seed: 0..3}")
    cli.write(
        "k.py",
        """
        from opconform import ops
        from opconform.arithmetic.profiles.tflite import OLDER_MICRO
        PROFILE = "tflite-micro"
        def run(case):
            return ops.reference(case, OLDER_MICRO(case, ops.operator(case.op).arithmetic(case)))
        """,
    )
    recorded = cli(*GATE, "-b", "k.py", "--profile", "tflite-micro:current", "--update-baseline")
    known = next(result["case"] for result in recorded.results if result["status"] == "xfail")
    for flags in ((), ("--update-baseline",)):
        assert cli(*GATE, "-b", "k.py", "-k", known, *flags).statuses == ["xfail"]
