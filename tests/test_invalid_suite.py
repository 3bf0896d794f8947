"""The suite of cases that a backend must refuse."""

import shlex


def test_the_reference_and_the_c_kernels_refuse_what_they_are_given(cli):
    run = cli("run", "built-in-invalid", "-b", "numpy", "-b", "c", "-j1")
    assert (run.status, {each["tolerance"] for each in run.results}) == (0, {"reject"})
    assert {each["status"] for each in run.results if each["backend"] == "numpy"} == {"pass"}


def test_an_answer_fails_with_the_rule_and_a_command_that_repeats_it(cli):
    source = """
        import numpy as np
        def run(case):
            if case.op != "pad":
                raise NotImplementedError
            if case.attrs["mode"] != "reflect":
                raise ValueError("refused")
            return np.pad(case.inputs[0].data, case.attrs["pads"])
    """
    run = cli("run", "built-in-invalid", "-b", cli.write("zeros.py", source), "-j1")
    causes = [finding["cause"] for finding in run.report["findings"]]
    rule = "reflect can pad an axis of length 3 by at most 2, not 3"
    assert f"an invalid case is answered instead of refused: {rule} (or with other numbers)" in causes
    command = shlex.split(run.stdout.partition("$ opconform ")[2].splitlines()[0])
    assert (command[1], cli(*command).status) == ("built-in-invalid", 1)


def test_a_configuration_may_name_it(cli):
    cli.write("opconform.yaml", "specs: [built-in-invalid]")
    assert set(cli("run", "-b", "numpy", "-k", "pad_invalid/", "-j1").statuses) == {"pass"}


def test_a_spec_that_breaks_a_rule_is_told_of_reject(cli):
    spec = "op: add\ncases: [{name: a, inputs: [{dtype: float32, shape: [2]}, {dtype: float32, shape: [3]%s}]}]"
    assert "give it `output: reject`" in cli("run", cli.write("a.yaml", spec % "")).stderr
    malformed = cli("run", cli.write("a.yaml", spec % ", data: [1]"))
    assert (malformed.status, "reject" in malformed.stderr) == (2, False)


def test_cases_that_break_one_rule_with_other_numbers_are_one_group(cli):
    source = """
        import numpy as np
        def run(case):
            if case.op != "add_n":
                raise NotImplementedError
            return np.zeros(case.output.shape, np.float32)
    """
    (finding,) = cli("run", "built-in-invalid", "-b", cli.write("zeros.py", source), "-j1").report["findings"]
    assert finding["count"] > 1
    assert finding["cause"].endswith("(or with other numbers)")
