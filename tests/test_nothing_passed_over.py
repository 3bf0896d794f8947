"""What a user wrote is used or refused, and never dropped without a word."""

import os
import sys

import pytest

from opconform import api
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.run.selection import select_specs
from opconform.spec.document import load_document
from opconform.spec.suite import find_specs

SPEC = "op: mul\nmatrix: {dtype: int32, shape: [[2]]}\n"


@pytest.fixture
def specs(cli):
    for name in ("first", "second", "third"):
        cli.write(f"specs/{name}.yaml", SPEC)
    return cli.folder / "specs"


@pytest.mark.parametrize("name", ["opconform.yml", "OpConform.YAML"])
def test_the_configuration_is_found_however_it_is_spelled(cli, specs, monkeypatch, name):
    monkeypatch.chdir(cli.folder)
    cli.write(name, "strict: true")
    assert load_config().strict
    assert len(find_specs([cli.folder])) == 3
    cli.write("opconform.yaml", "")
    with pytest.raises(UserError, match="are both configurations"):
        load_config()


def test_a_configuration_that_links_to_nothing_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "opconform.yaml").symlink_to("gone")
    with pytest.raises(UserError, match=r"opconform\.yaml: No such file"):
        load_config()


def test_linked_folders_are_followed_once(cli, specs):
    cli.write("shared/linked.YML", SPEC)
    cli.write("specs/opconform.yaml", SPEC)
    for name, target in {"link": "../shared", "again": "../shared", "circle": "."}.items():
        (specs / name).symlink_to(target)
    assert [path.stem for path in find_specs([specs])] == ["first", "linked", "opconform", "second", "third"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.symlink_to("gone"), "the link leads nowhere"),
        (lambda path: path.with_suffix("").symlink_to("gone"), "the link leads nowhere"),
        (lambda path: path.symlink_to(path.name), "symbolic links"),
        (os.mkfifo, "a pipe"),
    ],
)
def test_what_may_be_a_spec_and_cannot_be_read_is_an_error(specs, make, message):
    make(specs / "odd.yaml")
    with pytest.raises(UserError, match=f"odd.*{message}"):
        find_specs([specs])


def test_an_unreadable_folder_is_an_error(cli, specs):
    (specs / "locked").mkdir(mode=0)
    as_user = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()
    refused = cli("list", "specs", "specs", program=(*as_user, sys.executable, "-m", "opconform"))
    assert (refused.status, refused.stderr) == (2, "specs/locked: Permission denied\n")


def test_several_selections_add_up_and_each_must_find_a_case(cli, specs):
    listed = cli("list", "cases", "specs", "-k", "first/", "-k", "hird").stdout
    assert [line.partition("/")[0] for line in listed.splitlines()] == ["first", "third"]
    assert len(api.run(specs, backends="numpy", select="second", jobs=1).results) == 1
    with pytest.raises(UserError, match="no case's id contains 'fourth'"):
        select_specs([specs], ["first", "fourth"])


def test_fuzz_draws_each_named_operator(cli):
    outcome = cli("fuzz", "-k", "mul", "-k", "relu6", "-b", "numpy", "--cases", 4, "-j1")
    assert {tally["op"] for tally in outcome.report["tallies"]} == {"mul", "relu6"}


@pytest.mark.parametrize(
    "words",
    [
        ["run", "--target", "host", "--target=aarch64"],
        ["golden", "update", "--from", "a.py", "--from", "b.py"],
        ["shrink", "a/b", "-bc", "--backend", "tflite"],
    ],
)
def test_an_option_of_one_value_refuses_two(cli, words):
    refused = cli(*words)
    assert (refused.status, "takes one value" in refused.stderr) == (2, True)


def test_the_same_value_twice_and_another_pace_are_fine(cli, specs):
    assert cli("run", "specs", "-b", "numpy", "--lsb", 1, "--lsb", 1, "-j2", "-j1").status == 0


def test_a_later_tolerance_overrides_an_earlier_one_and_says_so(cli, specs):
    run = cli("run", "specs", "-b", "numpy", "--lsb", 1, "--lsb", 0, "-j1")
    assert (run.status, run.report["flags"]) == (0, ["--lsb", "0"])
    assert "--lsb takes one value, and has 1 and 0; the last one counts" in run.stderr


def test_pytest_refuses_two_values_too(cli, specs):
    words = ("--opconform=specs", "--opconform-target", "host", "--opconform-target=aarch64")
    refused = cli(*words, program=(sys.executable, "-m", "pytest"))
    assert (refused.status, "takes one value" in refused.stderr) == (4, True)


def test_an_unquoted_negation_is_not_dropped_as_a_tag(cli):
    with pytest.raises(UserError, match=r"a\.yaml:1: YAML takes '!=' for a tag"):
        load_document(cli.folder / cli.write("a.yaml", "activation: != none"))
