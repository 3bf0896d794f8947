"""Goldens of a user's specs: writing them, judging by them, and noticing when they no longer fit."""

import base64
import re

import numpy as np
import pytest

from opconform.errors import UserError
from opconform.generate.suite import load_spec
from opconform.judge.digest import output_digest
from opconform.judge.goldens import Golden, GoldenFile, golden_path, read_goldens, write_goldens
from opconform.run.selection import stored_goldens

SPEC = """
op: mul
cases:
  - {name: second, inputs: [{dtype: int32, shape: [2], data: [2, 3]}, {dtype: int32, shape: [2], data: [5, 7]}]}
  - {name: first, inputs: [{dtype: int32, shape: [1], data: [4]}, {dtype: int32, shape: [1], data: [6]}]}
"""
ONE_OFF = "def run(case):\n    return case.inputs[0].data * case.inputs[1].data + 1"
FILE = GoldenFile({"a/b": Golden("0" * 12, "f" * 12, ("c", "tflite"), "AAE=")}, {"c": "1.0", "tflite": "2"})


@pytest.fixture(scope="module")
def first_update(module_cli):
    outcome = module_cli("golden", "update", module_cli.write("specs/product.yaml", SPEC), "-j", 1)
    assert outcome.status == 0, outcome.output
    return outcome, (module_cli.folder / "golden/product.txt").read_text()


@pytest.fixture
def store(cli, first_update):
    """A project with a spec and its goldens."""
    cli.write("specs/product.yaml", SPEC)
    return cli.folder / cli.write("golden/product.txt", first_update[1])


def rows(text):
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


def run(cli, *backends):
    return cli("run", "specs", "-j", 1, *(f"-b{name}" for name in backends or ["numpy"]))


def test_update_writes_sorted_confirmed_lines(first_update):
    outcome, text = first_update
    assert "2 goldens (2 new, 0 changed, 0 removed)" in outcome.stdout
    assert [(id, output, names) for id, _, output, names in rows(text)] == [
        ("product/first", output_digest(np.int32([24])), "c,tflite"),
        ("product/second", output_digest(np.int32([10, 21])), "c,tflite"),
    ]
    assert re.findall(r"# version\t(\w+)\t\d", text) == ["c", "tflite"]


@pytest.mark.new_interpreter
@pytest.mark.slow
def test_a_run_uses_goldens_where_there_are_some_and_never_writes_them(cli, store):
    before = store.read_bytes()
    assert cli("golden", "check", "specs", "-j", 1).stdout == "2 goldens, all current.\n"
    cli.write("specs/product.yaml", SPEC.replace("first", "renamed"))
    assert [result["expected_from"] for result in run(cli).results] == ["golden", "reference"]
    check = cli("golden", "check", "specs", "-j", 1)
    assert check.status == 1
    assert "product/renamed has no golden" in check.stdout
    assert "product/first is no longer a case" in check.stdout
    assert store.read_bytes() == before


def test_check_warns_of_goldens_whose_spec_is_gone(cli, store):
    for name in ("gone", "grouped", "else[where]"):
        cli.write(f"golden/{name}.txt", store.read_text())
    cli.write("specs/group/grouped.yaml", SPEC)
    cli.write("cases/else[where].YML", SPEC)
    cli.write("golden/notes.txt", "my notes")
    check = cli("golden", "check", "specs/product.yaml", "-j", 1)
    assert (check.status, check.stdout) == (0, "2 goldens, all current.\n")
    assert re.findall(r"Warning: .*/(.*) has no spec", check.stderr) == ["gone.txt"]


def test_a_changed_case_stops_the_run_until_an_update(cli, store):
    cli.write("specs/product.yaml", SPEC.replace("[2, 3]", "[2, 4]"))
    outcome = run(cli)
    assert (outcome.status, outcome.report) == (2, None)
    assert "product.txt:6: product/second: the case has changed" in outcome.stderr
    assert "(0 new, 1 changed, 0 removed)" in cli("golden", "update", "specs", "-b", "c", "-j", 1).stdout
    assert [row[3] for row in rows(store.read_text())] == ["c,tflite", "c"]  # tflite never saw the new case
    assert run(cli).status == 0


def test_a_reference_that_misses_the_digest_stops_the_run(cli, store):
    store.write_text(store.read_text().replace(output_digest(np.int32([24])), output_digest(np.int32([25]))))
    outcome, check = run(cli, "c"), cli("golden", "check", "specs", "-j", 1)
    assert (outcome.status, check.status) == (2, 1)
    for text in (outcome.stderr, check.stdout):
        assert "product/first: the reference no longer gives the golden output" in text


def test_a_disagreeing_confirmer_writes_nothing(cli, store):
    before = store.read_bytes()
    cli.write("specs/another.yaml", SPEC)
    outcome = cli("golden", "update", "specs", "-b", "c", "-b", cli.write("off.py", ONE_OFF), "-j", 1)
    assert outcome.status == 1
    assert "is 25, expected 24" in outcome.stdout
    assert "No golden was written" in outcome.stdout
    assert {path: path.read_bytes() for path in store.parent.iterdir()} == {store: before}


def test_update_says_what_nothing_confirmed(cli):
    idle = cli.write("idle.py", "def run(case):\n    raise NotImplementedError")
    outcome = cli("golden", "update", cli.write("specs/product.yaml", SPEC), "-b", "numpy", "-b", idle, "-j", 1)
    assert "2 confirmed by no backend" in outcome.stdout
    assert [row[3] for row in rows((cli.folder / "golden/product.txt").read_text())] == ["-", "-"]


def test_a_page_lists_the_goldens_that_no_runtime_confirms(cli):
    for name, backend in {"by_tflite": "tflite", "by_c": "c", "by_numpy": "numpy"}.items():
        assert cli("golden", "update", cli.write(f"specs/{name}.yaml", SPEC), "-b", backend, "-j", 1).status == 0
    cli.write("specs/no_goldens.yaml", SPEC)
    page = cli("golden", "unconfirmed", "specs", "-j", 1).stdout
    assert "Of 8 goldens, 2 have the same output" in page
    counts = [line.split(" | ")[:4] for line in page.splitlines()[-3:]]
    assert counts == [["| by_c", "2", "2", "0"], ["| by_numpy", "2", "0", "2"], ["| no_goldens", "2", "0", "2"]]


def test_recorded_outputs_replace_the_reference(cli, store):
    assert cli("golden", "update", "specs", "--from", cli.write("off.py", ONE_OFF), "-j", 1).status == 0
    recorded = base64.b64encode(bytes([25, 0, 0, 0])).decode()
    assert rows(store.read_text())[0][3:] == ["off.py", recorded]
    assert [result["status"] for result in run(cli, "off.py", "numpy").results] == ["pass", "fail"] * 2
    store.write_text(store.read_text().replace(recorded, base64.b64encode(bytes([24, 0, 0, 0])).decode()))
    damaged = run(cli)
    assert damaged.status == 2
    assert "the recorded output is damaged" in damaged.stderr


@pytest.mark.parametrize("body", ["import os; os.abort()", "return case.inputs[0].data[None]"])
def test_nothing_is_recorded_from_a_broken_backend(cli, store, body):
    before = store.read_bytes()
    outcome = cli("golden", "update", "specs", "--from", cli.write("bad.py", f"def run(case):\n    {body}"), "-j", 1)
    assert (outcome.status, store.read_bytes()) == (2, before)
    assert "no golden was written" in outcome.stderr


def test_update_leaves_a_strangers_file_alone(cli, store):
    store.write_text("my notes\n")
    outcome = cli("golden", "update", "specs")
    assert (outcome.status, store.read_text()) == (2, "my notes\n")
    assert "product.txt:1: this is not a file of goldens" in outcome.stderr


def test_a_bom_and_crlf_change_nothing(tmp_path):
    write_goldens(path := tmp_path / "a.txt", FILE)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_goldens(path) == FILE


def test_separators_in_a_backends_name_do_not_damage_the_file(tmp_path):
    name = "a,b\tc\n.py"
    write_goldens(path := tmp_path / "a.txt", GoldenFile({"a/b": Golden("0" * 12, "f" * 12, (name,))}, {name: "1"}))
    assert read_goldens(path) == GoldenFile({"a/b": Golden("0" * 12, "f" * 12, (name,))}, {name: "1"})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "a.txt:1: this is not a file of goldens"),
        (lambda text: text.replace("format 1", "format 2"), "a.txt:1: these goldens have format 2, .* upgrade"),
        (lambda text: text[: text.index("fff") + 3], "a.txt:5: the line is damaged"),
        (lambda text: text + "<<<<<<< HEAD\n", "a.txt:6: the line is damaged"),
        (lambda text: text + text.splitlines()[-1], "a.txt:6: the line is damaged or repeated"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_its_line(tmp_path, damage, message):
    write_goldens(path := tmp_path / "a.txt", FILE)
    path.write_text(damage(path.read_text()))
    with pytest.raises(UserError, match=message):
        read_goldens(path)


@pytest.mark.parametrize(
    ("spec", "store"),
    [("specs/a.yaml", "golden/a.txt"), ("specs/pool/a.yml", "golden/a.txt"), ("x/y/a.yaml", "x/golden/a.txt")],
)
def test_where_goldens_live(tmp_path, spec, store):
    assert golden_path(tmp_path / spec) == tmp_path.resolve() / store


def test_a_digest_sees_values_shape_and_dtype_but_not_how_they_are_stored():
    x = np.arange(6, dtype=np.int16).reshape(2, 3)
    assert len(set(map(output_digest, [x, x + 1, x.reshape(3, 2), x.view(np.uint16)]))) == 4
    assert len(set(map(output_digest, [x, x.astype(">i2"), np.asfortranarray(x)]))) == 1
    assert output_digest(np.float32([0.0, np.nan])) == output_digest(-np.float32([0.0, np.nan]))


@pytest.mark.parametrize("other", ["specs/float/product.yaml", "cases/product.yaml", "specs/int8/product.yml"])
def test_specs_of_one_name_keep_their_own_goldens(cli, other):
    first, off = cli.write("specs/int8/product.yaml", SPEC), cli.write("off.py", ONE_OFF)
    assert cli("golden", "update", first, "--from", off, "-j1").status == 0
    recorded = (cli.folder / "golden/product.txt").read_bytes()
    cli.write(other, SPEC.replace("[2, 3]", "[2, 4]"))  # the same ids, and one case the same

    def goldens(spec):
        return [bool(golden.recorded) for golden in stored_goldens([load_spec(cli.folder / spec)]).values()]

    assert (goldens(first), goldens(other)) == ([True, True], [])
    assert cli("golden", "update", other, "-b", "numpy", "-j1").status == 0
    assert (goldens(first), goldens(other)) == ([True, True], [False, False])
    assert (cli.folder / "golden/product.txt").read_bytes() == recorded
    assert (cli.folder / f"golden/{other}.txt").exists()


def test_goldens_that_two_specs_may_own_are_never_replaced(cli, store):
    before, twin = store.read_bytes(), cli.write("specs/group/product.yaml", SPEC)
    assert cli("golden", "update", twin, "--from", cli.write("off.py", ONE_OFF), "-j1").status == 0
    assert store.read_bytes() == before
    check = cli("golden", "check", "specs/product.yaml", "-j1")
    assert (check.status, check.stderr) == (0, "")


def test_a_store_that_links_to_nothing_is_not_taken_for_an_empty_one(tmp_path):
    (tmp_path / "golden").symlink_to("unmounted")
    with pytest.raises(UserError, match="golden: the link leads nowhere"):
        read_goldens(tmp_path / "golden/a.txt")


def test_the_reference_does_not_run_for_a_case_that_no_backend_takes(cli):
    cli.write("opconform.yaml", "plugins: [broken.py]")
    source = """
        from opconform.plugin import Operator

        class Broken(Operator):
            name, summary, reference = "broken", "its reference raises", lambda *_: 1 / 0

        OPERATORS = (Broken(),)
    """
    cli.write("broken.py", source)
    spec = cli.write("s.yaml", "op: [relu, broken]\nmatrix: {shape: [3]}")
    assert sorted(cli("run", spec, "-b", "tflite").statuses) == ["pass", "unsupported"]
    assert "ZeroDivisionError" in cli("run", spec, "-b", "numpy").stderr
