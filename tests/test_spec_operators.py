"""One file that serves several operators."""

import json
import shlex
import sys

import pytest

from opconform.errors import UserError
from opconform.generate.suite import load_specs
from opconform.run.selection import select_specs
from opconform.spec.names import names_in
from opconform.spec.suite import BUILT_IN

BODY = """
matrix: {dtype: int32, shape: [[2..3]]}
cases:
  - name: small
    inputs: [{dtype: int32, shape: [2], data: [5, 7]}, {dtype: int32, shape: [2], data: [1, 2]}]
"""
UNARY = "\nmatrix: {dtype: float32, shape: [[1, 4, 4, 1]]}"
ALWAYS_ADDS = "def run(case):\n    return case.inputs[0].values + case.inputs[1].values\n"


def write(folder, stem, op, body=BODY):
    path = folder / f"{stem}.yaml"
    path.write_text(f"op: {op}{body}")
    return path


def contents(specs):
    return [(spec.name, [(each.id, each.case.op) for each in spec.templates]) for spec in specs]


@pytest.mark.parametrize(
    ("stem", "op", "names"),
    [
        ("relu_sizes", "[relu, tanh, relu6]", ["relu_sizes", "tanh_sizes", "relu6_sizes"]),
        ("my-RELU.v2", "[Relu, TANH]", ["my-RELU.v2", "my-tanh.v2"]),
        ("sizes", "[relu, tanh]", ["sizes", "tanh_sizes"]),
        ("relu6_sizes", "[relu, tanh]", ["relu6_sizes", "tanh_relu6_sizes"]),  # relu is no word of it
        ("leaky_relu_sizes", "[leaky_relu, relu]", ["leaky_relu_sizes", "relu_sizes"]),
        ("relu_then_relu", "[relu, tanh]", ["relu_then_relu", "tanh_then_relu"]),
        ("tanh_sizes", "[relu]", ["tanh_sizes"]),
        ("relu_sizes", "\n  - relu  # first\n  - tanh", ["relu_sizes", "tanh_sizes"]),
    ],
)
def test_names(tmp_path, stem, op, names):
    path = write(tmp_path, stem, op, UNARY)
    assert [spec.name for spec in load_specs(path)] == names == names_in(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_aliases_count_as_their_operators_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "avg_pool_small.yaml"
    path.write_text('{"OP": [AVERAGE_POOL_2D, max_pool_2d], matrix: {dtype: int8, size: [[4]], kernel: 2}}', encoding)
    assert [spec.name for spec in load_specs(path)] == ["avg_pool_small", "max_pool_small"] == names_in(path)


def test_one_file_gives_the_cases_of_separate_files_in_their_order(tmp_path):
    for folder in ("apart", "merged"):
        (tmp_path / folder).mkdir()
        write(tmp_path / folder, "mul_other", "mul")
    write(tmp_path / "apart", "add_few", "add")
    write(tmp_path / "apart", "sub_few", "sub")
    write(tmp_path / "merged", "add_few", "[add, sub]")
    merged = select_specs([tmp_path / "merged"])
    assert [spec.name for spec in merged] == ["add_few", "mul_other", "sub_few"]
    assert contents(merged) == contents(select_specs([tmp_path / "apart"]))


@pytest.mark.parametrize(
    ("op", "body", "line", "message"),
    [
        ("[]", BODY, 1, "op is an empty list"),
        ("", BODY, 1, "op is empty; it takes an operator's name, or a list"),
        ("[add, [sub]]", BODY, 1, "it takes an operator's name, or a list"),
        ("\n- add\n- subb", BODY, 3, "no operator 'subb'; did you mean 'sub'"),
        ("[add, ADD]", BODY, 1, "op lists add twice"),
        ("[conv, conv_2d]", BODY, 1, "op lists conv twice, as 'conv' and 'conv_2d'"),
        ("[sub, add]", BODY, 1, "the file is named for add, but its name goes to the first operator, sub"),
        ("[leaky_relu, relu]", UNARY.replace("}", ", alpha: 0.5}"), 2, "a matrix of relu has no axis 'alpha'"),
        ("[relu, tanh]", UNARY.replace("float32", "int32"), 2, "(for relu)"),
        ("[add, relu]", BODY, 5, "(for relu)"),
        ("[add, sub]", BODY + "    output: {data: [6, 9]}", 6, "those of one operator"),
        ("[relu, mirror_pad]", UNARY, 2, "(for pad)"),
    ],
)
def test_errors(tmp_path, op, body, line, message):
    path = write(tmp_path, "add_few", op, body)
    with pytest.raises(UserError) as caught:
        select_specs([path])
    assert str(caught.value).startswith(f"{path}:{line}: ")
    assert message in str(caught.value)


def test_a_name_that_another_file_has_is_refused_whatever_is_selected(tmp_path):
    write(tmp_path, "add_few", "[add, sub]")
    write(tmp_path, "sub_few", "mul")
    with pytest.raises(UserError, match=r"sub_few\.yaml and .*add_few\.yaml .* both hold a spec called sub_few"):
        select_specs([tmp_path], "add_few/")


def test_selecting_by_name_reads_no_other_file(tmp_path):
    write(tmp_path, "add_few", "[add, sub]")
    write(tmp_path, "broken", "[mul, nothing]")
    assert [spec.name for spec in select_specs([tmp_path], "sub_few/")] == ["sub_few"]


def test_each_operator_has_its_own_goldens(cli):
    def update():
        assert cli("golden", "update", "specs", "-b", "numpy", "-j1").status == 0
        return {path.name: path.read_text() for path in (cli.folder / "golden").glob("*.txt")}

    cli.write("specs/add_few.yaml", "op: add" + BODY)
    alone = update()
    cli.write("specs/add_few.yaml", "op: [add, sub]" + BODY)
    assert "sub_few/small has no golden" in cli("golden", "check", "specs", "-j1").output
    both = update()
    assert (sorted(both), both["add_few.txt"]) == (["add_few.txt", "sub_few.txt"], alone["add_few.txt"])

    # They are no orphans where the command names only another file of the store.
    cli.write("specs/other.yaml", "op: mul" + BODY)
    assert "sub_few" not in cli("golden", "check", "specs/other.yaml", "-j1").output
    cli.write("specs/add_few.yaml", "op: add" + BODY)
    assert "sub_few.txt" in cli("golden", "check", "specs/other.yaml", "-j1").output


def test_namesakes_in_one_store_keep_their_goldens_apart(cli):
    shared = cli.write("specs/a/add_few.yaml", "op: [add, sub]" + BODY)
    namesake = cli.write("specs/b/sub_few.yaml", "op: mul" + BODY)
    for spec in (shared, namesake):
        assert cli("golden", "update", spec, "-b", "numpy", "-j1").status == 0
    assert (cli.folder / "golden/specs/a/sub_few.yaml.txt").exists()
    assert cli("golden", "check", shared, "-j1").output == "6 goldens, all current.\n"


@pytest.mark.slow
def test_commands_find_a_case_of_a_later_operator(cli):
    spec, backend = cli.write("specs/add_few.yaml", "op: [add, sub]" + BODY), cli.write("adds.py", ALWAYS_ADDS)
    run = cli("run", spec, "-b", backend, "-j1", "--shrink-time", 0, "--json", "kept.json")
    rerun = next(line for line in run.stdout.splitlines() if "$ opconform run" in line)
    repeated = cli(*shlex.split(rerun.partition("$ opconform")[2]))
    assert (repeated.status, "sub_few/" in repeated.stdout) == (1, True)

    cli("run", "--last-failed", "--json", "kept.json", "-j1", "--shrink-time", 0)
    again = json.loads((cli.folder / "kept.json").read_bytes())
    assert [(each["name"], each["path"], each["cases"]) for each in again["specs"]] == [("sub_few", spec, 3)]

    assert cli("show", "sub_few/small", spec, "-b", backend).stdout.startswith("sub_few/small")
    assert "op: sub\n" in cli("shrink", "sub_few/small", spec, "-b", backend).stdout
    assert cli("export", "sub_few/small", spec, "-o", "out").status == 0
    plugin = ("--opconform", spec, "--opconform-backend", backend, "--opconform-shrink-time=0")
    assert " 3 failed in " in cli(*plugin, "opconform::sub_few", program=(sys.executable, "-m", "pytest")).stdout


@pytest.mark.parametrize("stored_path", ["", str(BUILT_IN / "add_sub/sub_leading_ones.yaml")], ids=["suite", "file"])
@pytest.mark.slow
def test_stored_failures_outlive_the_built_in_file_that_held_them(cli, stored_path):
    flags = ("--json", "kept.json", "-j1", "--shrink-time", 0)
    assert cli("run", "-k", "sub_leading_ones/", "-b", cli.write("adds.py", ALWAYS_ADDS), *flags).status == 1
    kept = cli.folder / "kept.json"
    earlier = json.loads(kept.read_bytes())
    earlier["specs"][0]["path"] = stored_path
    kept.write_text(json.dumps(earlier))
    assert cli("run", "--last-failed", *flags).status == 1
    failed = {each["case"] for each in earlier["results"] if each["status"] != "pass"}
    assert {each["case"] for each in json.loads(kept.read_bytes())["results"]} == failed
