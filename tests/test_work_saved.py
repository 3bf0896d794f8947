"""What a run saves by its cache, and by asking backends about whole operators, changes no verdict."""

import pickle
from dataclasses import replace

import pytest
import yaml

from opconform.execute.declined import declined_by_name
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_specs
from opconform.judge.digest import input_digest
from opconform.judge.expected import Expectations, StaleGolden
from opconform.run.batch import Batch
from opconform.run.selection import select_specs, stored_goldens
from opconform.run.suite_cache import cached_specs, with_small_cases_drawn

SPEC = "op: [relu, neg, abs]\nmatrix: {dtype: float32, shape: [[3], [5000]]}\n"
FEW = "op: [relu, abs]\nmatrix: {dtype: float32, shape: [[3], [4]]}\n"
MANY = "op: neg\nmatrix: {dtype: float32, shape: [[1], [2], [3], [4]], seed: 0..499}\n"  # only a large run asks
VERDICTS = {
    ("relu", "fail", False),
    ("neg", "unsupported", "no neg"),
    ("abs", "fail", False),
    ("abs", "unsupported", "too long"),
}


@pytest.fixture
def suite(tmp_path, monkeypatch):
    """`suite()` gives the specs of one file through the cache, and `suite.loads` counts how often it was read."""
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))

    def read():
        specs.loads += 1
        return [with_small_cases_drawn(spec) for spec in load_specs(specs.file)]

    def specs():
        return cached_specs([specs.file], read)

    specs.file, specs.loads = tmp_path / "s.yaml", 0
    specs.file.write_text(SPEC)
    return specs


def inputs_of(specs):
    return {each.id: input_digest(generate_case(each)) for spec in specs for each in spec.templates}


def test_cached_cases_are_those_of_the_spec(suite):
    suite()
    assert inputs_of(suite()) == inputs_of(load_specs(suite.file))
    assert suite.loads == 1


def test_a_changed_spec_is_read_again(suite):
    before = inputs_of(suite())
    suite.file.write_text(SPEC.replace("[3]", "[4]"))
    assert inputs_of(suite()) == inputs_of(load_specs(suite.file)) != before


def test_changed_code_draws_the_cases_again(suite, tmp_path, monkeypatch):
    monkeypatch.setattr("opconform.run.suite_cache._PACKAGE", tmp_path)
    for code in ("one = 1", "one = 2"):
        (tmp_path / "module.py").write_text(code)
        suite()
    assert suite.loads == 2


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-100], lambda b: b[:-100] + bytes([b[-100] ^ 1]) + b[-99:]]
)
def test_a_damaged_cache_is_made_again(suite, tmp_path, damage):
    before = inputs_of(suite())
    (file,) = (tmp_path / "cache").rglob("*.suite")
    file.write_bytes(damage(file.read_bytes()))
    assert inputs_of(suite()) == before
    assert suite.loads == 2


def test_a_cache_that_cannot_be_written_costs_only_time(suite, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert inputs_of(suite()) == inputs_of(load_specs(suite.file))


def test_a_cached_case_with_other_values_does_not_fit_its_golden():
    spec = select_specs([], "mul_quantization/")[0]
    template = spec.templates[0]
    case = generate_case(template)
    a, b = case.inputs
    other = replace(case, inputs=(replace(a, data=a.values ^ 1), b))
    (cached,) = Batch([], [pickle.dumps(other)], {}).draw()
    with pytest.raises(StaleGolden):
        _ = Expectations(cached, stored_goldens([spec])[case.id]).golden


def by_name(case):
    if case.op != "relu":
        raise NotImplementedError("only relu")
    return case.inputs[0].data


def by_type(case):
    raise NotImplementedError("no floats" if case.output.is_float else "no integers")


def by_any_error(case):
    try:
        return case.inputs[0].data
    except BaseException:
        raise NotImplementedError("it went wrong") from None


def test_only_a_refusal_by_name_alone_stands_for_all_cases():
    assert str(declined_by_name(by_name, "neg")) == "only relu"
    assert declined_by_name(by_name, "relu") is None
    assert declined_by_name(by_type, "neg") is None
    assert declined_by_name(by_any_error, "neg") is None


def test_a_python_backend_is_asked_once_about_an_operator_that_it_declines(cli):
    backend = """
        def run(case):
            if case.op == "neg":
                with open("asked", "a") as file:
                    file.write("x")
                raise NotImplementedError("no neg")
            if case.op == "abs" and case.output.size > 3:
                raise NotImplementedError("too long")
            return case.inputs[0].data * 0 - 1
    """
    assert verdicts(cli, "-b", cli.write("mine.py", backend)) == VERDICTS
    assert (cli.folder / "asked").read_text() == "x"


def test_c_kernels_get_each_case_that_they_decline_by_more_than_its_operator(cli):
    source = """
        #include "opconform.h"
        opc_result opc_plan(const opc_params *p) {
            if (opc_is(p, "neg")) return opc_unsupported("no neg");
            return opc_is(p, "abs") && p->output.size != 3 ? opc_unsupported("too long") : opc_ok(0);
        }
        int opc_run(const opc_params *p, const opc_buffers *b) {
            for (int i = 0; i < p->output.size; i++) ((float *)b->output)[i] = -1;
            return 0;
        }
    """
    cli.write("opconform.yaml", yaml.safe_dump({"backends": {"mine": {"sources": [cli.write("mine.c", source)]}}}))
    assert verdicts(cli) == VERDICTS


def verdicts(cli, *flags):
    run = cli("run", cli.write("few.yaml", FEW), cli.write("many.yaml", MANY), "-j1", "--shrink-time", "0", *flags)
    return {(each["op"], each["status"], each["status"] == "unsupported" and each["message"]) for each in run.results}
