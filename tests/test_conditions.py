"""How a bound is worded, and that no printed condition is contradicted by the run that printed it."""

import math
import operator
import random
import re

import pytest

from opconform import ops
from opconform.explain.conditions.facts import Facts, parameter_sources
from opconform.explain.conditions.tests import rounded
from opconform.explain.conditions.value_facts import ValueRange, value_sources
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec
from planted import runs


@pytest.mark.parametrize(
    ("value", "least", "most"), [(1234.5, 1230, 1240), (88.7, 88.7, 88.7), (-0.12345, -0.124, -0.123), (math.inf,) * 3]
)
def test_a_bound_is_rounded_outward_if_it_is_finite(value, least, most):
    assert (rounded(value, math.floor), rounded(value, math.ceil)) == (least, most)


TRIGGERS = [
    *("x.size > 40", "x.size % 4", "y.size % 2 == 0", "x.shape[-1] >= 3", "x.shape[-1] in (1, 8)", "x.shape[0] > 1"),
    *("x.is_float", "x.is_quantized", "x.zero_point < 0", "len(case.inputs) == 3", "x.wide.max() > 100"),
    *("x.wide.min() >= 0", "case.attrs.get('activation') != 'none'", "max(case.attrs.get('stride', [1])) > 1"),
    *("case.attrs.get('padding') == 'same'", "x.wide.flat[0] > x.wide.flat[-1]", "zlib.crc32(x.data.tobytes()) % 3"),
]
HARMS = [
    *("y[...] = 0", "y.flat[-1] += 9", "y = y[..., ::-1]", "y = y // 2", "raise IndexError('no')"),
    "y = ops.reference(case.with_attrs(activation='none'))",
]
RELATIONS = {"=": operator.eq, "≠": operator.ne, ">": operator.gt, "<": operator.lt, "≥": operator.ge, "≤": operator.le}
CONDITION = re.compile(r"(fails|error|it shows) (only |mostly )?when (.*?)(?:, in (\d+)% of such cases)?(?:;|$)")


def random_backend(seed):
    """Write one or two faults, each behind some random tests."""
    rng, lines = random.Random(seed), []
    for _ in range(rng.choice([1, 1, 2])):
        lines += [
            f"    if {' and '.join(rng.sample(TRIGGERS, rng.choice([1, 2, 2])))}:",
            f"        {rng.choice(HARMS)}",
        ]
    head = ["import zlib", "from opconform import ops", "def run(case):"]
    return "\n".join([*head, "    x, y = case.inputs[0], ops.reference(case).copy()", *lines, "    return y"])


def says(text, case):
    """Read a condition as a person would, from its words alone."""
    sources = [*parameter_sources(case.op), *value_sources(case.op)]
    for name, low, high in re.findall(
        r"(\w+) (?:holds|does not hold) (?:a value from )?([-\d.e+]+)(?: to (\S+))?", text
    ):
        position = [each for each, _ in ops.named_inputs(case)].index(name)
        sources.append(ValueRange(position, name, float(low), float(high or low)))
    facts = Facts(case)
    found = [pair for source in sources for pair in facts.of(source).items()]
    sentences = {(each.name if value else each.otherwise) for each, value in found if each.is_flag}
    sentences |= {each.if_any for each, value in found if value != "none"}

    def holds(test):
        values = [(test.removeprefix(each.name + " "), value) for each, value in found if test.startswith(each.name)]
        numbers = {each.name: value for each, value in found if type(value) is int}
        if (match := re.fullmatch("(.*) ([=≠><≥≤]) (.*)", test)) and {match[1], match[3]} <= set(numbers):
            return RELATIONS[match[2]](numbers[match[1]], numbers[match[3]])
        return test in sentences or any(compares(rest, value) for rest, value in values)

    parts = text.split(" and ")  # a flag's sentence may have an "and" of its own

    def holds_from(start):
        ends = range(start + 1, len(parts) + 1)
        return start == len(parts) or any(holds(" and ".join(parts[start:end])) and holds_from(end) for end in ends)

    return holds_from(0)


def compares(rest, value):
    if match := re.fullmatch("is (a|no) power of 2", rest):
        return isinstance(value, int) and (value.bit_count() == 1) == (match[1] == "a")
    if " and " not in rest and (match := re.fullmatch(r"is (not )?(.*)", rest)):
        return isinstance(value, str | bool) and (str(value).lower() in re.split(", | or ", match[2].lower())) != bool(
            match[1]
        )
    if isinstance(value, str) or not (match := re.fullmatch(r"(?:mod (\d+) )?([=≠><≥≤]) ([-\d.e+]+)", rest)):
        return False
    return RELATIONS[match[2]](value % int(match[1]) if match[1] else value, float(match[3]))


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["convs", "maxima", "sums", "dense"])
def test_no_cause_is_contradicted_by_its_smallest_case_or_by_a_pass(cli, spec):
    backends = [f"-b{cli.write(f'fault{n}.py', random_backend(f'{spec} {n}'))}" for n in range(14)]
    run = cli("run", runs.spec(spec), *backends, "-j1", "--shrink-time", 240)
    cases = {template.id: generate_case(template) for template in load_spec(runs.spec(spec)).templates}
    checked = 0
    for finding in run.report["findings"]:
        if not (condition := CONDITION.search(finding["cause"])):
            continue
        verb, hedge, text, share = condition.groups()
        own = [each for each in run.results if each["backend"] == finding["backend"]]
        members = [cases[each["case"]] for each in own if each.get("cause") == finding["cause"]]
        assert all(says(text, case) for case in members), finding["cause"]
        if finding["smallest"]:
            (smallest,) = load_spec(cli.folder / cli.write("small.yaml", finding["smallest"]["spec"])).templates
            assert says(text, generate_case(smallest)), finding
        passes = [cases[each["case"]] for each in own if each["status"] == "pass"]
        if verb == "it shows":  # the fault that it names, an ignored activation, says nothing of the others
            passes = [case for case in passes if case.attrs["activation"] != "none" and shows_activation(case)]
        if "in this run" not in finding["cause"]:
            assert bool(share) == any(says(text, case) for case in passes), finding["cause"]
        if hedge == "only " and "in this run" not in finding["cause"] and verb == "error":
            assert all(says(text, cases[each["case"]]) for each in own if each["status"] == "error"), finding["cause"]
        checked += 1
    assert checked >= 3


def shows_activation(case):
    return (ops.reference(case) != ops.reference(case.with_attrs(activation="none"))).any()
