"""`opconform init`, and the starter that it writes."""

from pathlib import Path

from built_in_specs import built_in


def test_the_starter_passes_as_written_and_fails_once_broken(cli):
    assert cli("init").status == 0
    bare, named = cli("run", "-j1"), cli("run", "specs", "-j1")
    assert (bare.status, named.status) == (0, 0), bare.output
    assert bare.statuses == ["pass"] * 31
    assert named.by_name().keys() == bare.by_name().keys()
    adapter = cli.folder / "adapter.c"
    adapter.write_text(adapter.read_text().replace(" + (1 << 30)", ""))
    assert cli("run", "-k", "ties_round").status == 1


def test_the_starter_is_exact_on_the_built_in_cases_that_it_takes(cli):
    cli("init")
    outcome = cli("run", *built_in("mul_*"), "-b", "adapter.c", "-j1")
    assert outcome.status == 0, outcome.output
    assert sum(result["status"] == "pass" for result in outcome.results) > 100


def test_nothing_is_replaced_or_written_without_force(cli):
    cli.write("a b/opconform.yaml", "# mine")
    refused = cli("init", "a b")
    assert (refused.status, "opconform.yaml exists; add --force" in refused.stderr) == (2, True)
    assert [path.read_text() for path in (cli.folder / "a b").iterdir()] == ["# mine"]
    assert "cd 'a b' && opconform run" in cli("init", "a b", "--force").stdout
    assert cli("run", "--config", "a b/opconform.yaml", "-j1").status == 0


def test_include_dir_holds_the_header(cli):
    assert (Path(cli("include-dir").stdout.rstrip("\n")) / "opconform.h").is_file()
