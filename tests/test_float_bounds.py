"""The derived bound admits the usual float32 kernels, and at real sizes still rejects wrong ones."""

import sys

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from built_in_specs import loaded
from opconform import ops
from opconform.core.tensor import Tensor
from opconform.generate.cases import generate_case
from opconform.judge.bound import Bound
from opconform.judge.compare import compare
from opconform.judge.expected import Expectations
from spec_helpers import ROOT

sys.path.insert(0, str(ROOT))

from benchmarks.float_sums.kernels import (
    F32,
    ORDERS,
    bfloat16,
    float16,
    fused,
    kinds_of_data,
    right_sums,
    sequential,
    wrong_means,
)


def expected_of(op, *operands, layout=None, **attrs):
    inputs = [Tensor("float32", x.shape, x, layout=None if i else layout) for i, x in enumerate(operands)]
    return Expectations(ops.shaped(ops.assemble("spec/case", ops.operator(op), attrs, inputs))).golden[0]


def passes(actual, expected):
    assert actual.dtype == F32
    return compare(actual.reshape(expected.wide.shape), expected, None) is None


def uniform(*shape, low=-1):
    return np.random.default_rng(shape).uniform(low, 1, shape).astype(F32)


def built_in_floats(*patterns):
    templates = (template for spec in loaded(*patterns) for template in spec.templates)
    found = [Expectations(generate_case(template)).golden[0] for template in templates if template.case.output.is_float]
    assert found
    return found


@pytest.mark.parametrize("shape", [(40, 3, 3, 8), (8, 3, 3, 64), (1, 112, 112, 1)])
def test_every_usual_mean_passes_on_every_kind_of_data(shape):
    count = F32(np.prod(shape[1:]))
    for kind, x in kinds_of_data(np.random.default_rng(0), shape).items():
        expected = expected_of("mean", x, axes=(1, 2, 3))
        assert [name for name, total in right_sums(x) if not passes(total / count, expected)] == [], kind
        assert [name for name, mean in right_sums(x * (1 / count)) if not passes(mean, expected)] == [], kind


@pytest.mark.parametrize("weighting", ["random", "positive", "constant"])
def test_every_usual_convolution_passes_on_every_kind_of_data(weighting):
    shape, bias = (8, 3, 3, 32), F32([30.1])
    weights = uniform(1, *shape[1:], low={"random": -1, "positive": 0, "constant": 1}[weighting]) * F32(0.3)
    for kind, x in kinds_of_data(np.random.default_rng(1), shape).items():
        expected, products = expected_of("conv", x, weights, bias), (x * weights.astype(float)).reshape(len(x), -1)
        assert [name for name, total in right_sums(x * weights) if not passes(total + bias, expected)] == [], kind
        bias_first = np.insert(products, 0, bias, axis=1)
        assert passes(sequential(bias_first.astype(F32)), expected), kind
        assert passes(fused(bias_first), expected), kind


def test_roots_and_shares_of_usual_sums_pass_on_every_kind_of_data():
    for kind, x in kinds_of_data(np.random.default_rng(2), (4, 32, 32, 1)).items():
        rows = x.reshape(4, -1)
        powers = np.exp(rows - rows.max(axis=1, keepdims=True))
        roots, shares = expected_of("l2_pool", x, kernel=32), expected_of("softmax", rows)
        for name, add in ORDERS.items():
            assert passes(np.sqrt(add(rows * rows)) / F32(32), roots), (kind, name)
            assert passes(powers * (1 / add(powers))[:, None], shares), (kind, name)


def test_a_long_constant_sum_passes_although_its_error_grows_with_its_length():
    x = np.full((1, 512, 512, 1), 0.1, F32)
    mean = sequential(x.ravel()) / F32(x.size)
    assert abs(mean - 0.1) > 1e-4  # 1,000 epsilons of the mean would be 1.2e-5
    assert passes(mean, expected_of("avg_pool", x, kernel=512))


@pytest.mark.parametrize(
    ("op", "shape", "low", "unseen"),
    [
        ("mean", (1, 224, 224, 3), -1, {"float16 inputs"}),
        ("avg_pool", (1, 512, 512, 2), -1, {"float16 inputs"}),
        ("avg_pool", (1, 56, 56, 16), -1, set()),
        # The partial sums of positive terms are so large that float32 itself errs by as much as these faults do.
        ("mean", (1, 224, 224, 3), 0, {"bfloat16 inputs", "float16 inputs", "dropped term"}),
        ("avg_pool", (1, 512, 512, 1), 0, {"bfloat16 inputs", "float16 inputs", "dropped term"}),
    ],
)
def test_wrong_means_fail_at_real_sizes(op, shape, low, unseen):
    x = uniform(*shape, low=low)
    expected = expected_of(op, x, **({"axes": (1, 2)} if op == "mean" else {"kernel": shape[1]}))
    assert {name for name, mean in wrong_means(x).items() if passes(mean, expected)} <= unseen


def wrong_products(rows, weights):
    """Of `rows @ weights.T`, by name."""
    return {
        "zeros": np.zeros((len(rows), len(weights)), F32),
        "bfloat16 inputs": bfloat16(rows) @ bfloat16(weights).T,
        "float16 inputs": float16(rows) @ float16(weights).T,
        "float16 weights": rows @ float16(weights).T,
        "float16 accumulator": float16(rows @ weights.T),  # at its very best
        "dropped term": rows[:, :-1] @ weights[:, :-1].T,
    }


@pytest.mark.parametrize("low", [-1, 0])
def test_wrong_products_fail_at_real_sizes(low):
    x, weights = uniform(1, 4096, low=low), uniform(100, 4096)
    expected = expected_of("fully_connected", x, weights)
    assert passes(x @ weights.T, expected)
    assert [name for name, y in wrong_products(x, weights).items() if passes(y, expected)] == []

    x, weights = uniform(1, 7, 7, 512, low=low), uniform(4, 3, 3, 512)
    expected = expected_of("conv", x, weights)
    rows = sliding_window_view(x[0], (3, 3, 512)).reshape(25, -1)
    assert passes(rows @ weights.reshape(4, -1).T, expected)
    assert [name for name, y in wrong_products(rows, weights.reshape(4, -1)).items() if passes(y, expected)] == []


def test_wrong_roots_and_shares_fail_at_real_sizes():
    x = uniform(1, 224, 224, 1)
    assert not passes(np.sqrt(sequential(x.ravel() ** 2) / F32(223 * 224)), expected_of("l2_pool", x, kernel=224))
    x = uniform(1, 32003)
    powers, expected = np.exp(x), expected_of("softmax", x)
    assert not passes(powers / powers[:, :32000].sum(), expected)
    assert not passes(float16(powers) / powers.sum(), expected)


@pytest.mark.parametrize("narrow", [bfloat16, float16])
def test_the_built_in_suite_shows_16_bit_inputs_in_the_long_sums_of_every_operator(narrow):
    caught = set()
    for expected in built_in_floats("*_float_sums"):
        case = expected.case
        narrowed = expected_of(case.op, *(narrow(x.values) for x in case.inputs), **case.attrs)
        caught |= set() if passes(narrowed.values, expected) else {case.op}
    assert caught >= {"mean", "avg_pool", "conv", "depthwise_conv", "fully_connected", "softmax"}


@pytest.mark.parametrize("layout", ["NHWC", "NCHW"])
def test_each_element_of_a_grouped_convolution_gets_the_bound_of_its_own_terms(layout):
    x, weights, bias = uniform(1, 2, 3, 160), uniform(6, 1, 1, 80), uniform(6)
    stored = x if layout == "NHWC" else x.transpose(0, 3, 1, 2)
    bound = expected_of("conv", stored, weights, bias, layout=layout).bound
    # Row 1, column 0 and filter 4, which is in the second group.
    alone = expected_of("fully_connected", x[0, 1, :1, 80:], weights[4, 0], bias[4:5]).bound
    assert bound[(0, 1, 0, 4) if layout == "NHWC" else (0, 4, 1, 0)] == pytest.approx(alone.item())


@pytest.mark.parametrize("activation", ["none", "relu"])
def test_the_shortcuts_of_a_costly_bound_change_no_verdict(activation):
    expected = expected_of("fully_connected", uniform(5, 3000), uniform(8, 3000), activation=activation)
    refinement = ops.operator("fully_connected").refinement(expected.case)
    assert (refinement.least.ravel() < refinement.at(np.arange(40))).all()
    assert Bound(expected.case).admits(0.999 * expected.bound).all()
    assert not Bound(expected.case).admits(1.001 * expected.bound + 1e-30).any()


def softmax(z):
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax_in_base_two(x, beta):
    z = x * F32(beta * np.log2(np.e))
    powers = np.exp2(z - z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


TEXTBOOK = [
    ("tanh", lambda x: 2 / (1 + np.exp(-2 * x)) - 1),
    ("tanh", lambda x: 1 - 2 / (np.exp(2 * x) + 1)),
    ("tanh", lambda x: np.sign(x) * (1 - np.exp(-2 * np.abs(x))) / (1 + np.exp(-2 * np.abs(x)))),
    ("logistic", lambda x: 1 / (1 + np.exp(-x))),
    ("logistic", lambda x: 1 - 1 / (1 + np.exp(x))),
    ("logistic", lambda x: (1 + np.tanh(x / 2)) / 2),
    ("logistic", lambda x: np.exp(-np.logaddexp(F32(0), -x))),
    ("hard_swish", lambda x: x * np.clip(x + 3, 0, 6) / 6),
    ("hard_swish", lambda x: x * np.clip(x * F32(1 / 6) + F32(0.5), 0, 1)),
    ("hard_swish", lambda x: np.where(x < -3, 0, np.where(x > 3, x, x * x / 6 + x / 2))),
    ("leaky_relu", lambda x: np.maximum(x, F32(0.2) * x)),
    ("leaky_relu", lambda x: np.maximum(x, 0) + F32(0.2) * np.minimum(x, 0)),
]
COARSE = [
    ("tanh", lambda x: float16(np.tanh(x))),
    ("tanh", lambda x: np.where(np.abs(x) < 0.02, x, np.tanh(x))),  # off by x³ / 3, up to 2.7e-6
    ("tanh", lambda x: np.tanh(np.clip(x, -7, 7))),  # off by 1.7e-6
    ("logistic", lambda x: np.where(x < -15, 0, 1 / (1 + np.exp(-x)))),  # off by 3.1e-7
    ("hard_swish", lambda x: x * np.clip(x + 3, 0, 6) * F32(0.16667)),
]


@pytest.mark.parametrize(("op", "formula", "right"), [(*e, True) for e in TEXTBOOK] + [(*e, False) for e in COARSE])
def test_textbook_curves_pass_and_coarse_ones_fail(op, formula, right):
    sizes = np.concatenate([np.geomspace(1e-30, 1e30, 2000), np.linspace(0, 20, 20000)])
    x = np.concatenate([sizes, -sizes]).astype(F32)
    with np.errstate(all="ignore"):
        assert passes(formula(x), expected_of(op, x)) == right


@pytest.mark.parametrize(
    "formula",
    [
        lambda x, beta: softmax(beta * x),
        lambda x, beta: np.exp(beta * x) / np.exp(beta * x).sum(axis=-1, keepdims=True),
        lambda x, beta: np.exp(beta * x - np.log(np.exp(beta * x).sum(axis=-1, keepdims=True))),
        softmax_in_base_two,
    ],
)
def test_textbook_softmaxes_pass_as_far_as_their_exponentials_fit(formula):
    x, beta = uniform(500, 3) * 4 + np.linspace(-110, 110, 500, dtype=F32)[:, None], F32(0.7)
    assert passes(formula(x, beta), expected_of("softmax", x, beta=float(beta)))


def test_a_softmax_that_loses_the_differences_of_huge_inputs_fails():
    x, beta = uniform(20, 3) + 1e5, F32(0.7)
    assert not passes(softmax(beta * x), expected_of("softmax", x, beta=float(beta)))


def test_a_running_mean_and_a_mean_of_means_pass():
    for kind, x in kinds_of_data(np.random.default_rng(3), (8, 24, 24, 1)).items():
        expected, running = expected_of("mean", x, axes=(1, 2, 3)), np.zeros(8, F32)
        for count, value in enumerate(x.reshape(8, -1).T, 1):
            running += (value - running) / F32(count)
        assert passes(running, expected), kind
        assert passes(sequential(sequential(x[..., 0]) / 24) / 24, expected), kind


@pytest.mark.parametrize("blend", [lambda a, b, t: a + (b - a) * t, lambda a, b, t: a * (1 - t) + b * t])
def test_textbook_bilinear_blends_pass(blend):
    x = y = uniform(1, 37, 301, 2)
    for axis, size in ((2, 113), (1, 90)):
        at = np.maximum((np.arange(size, dtype=F32) + 0.5) * F32(x.shape[axis] / size) - 0.5, 0)
        before, after = (y.take(at.astype(int) + step, axis, mode="clip") for step in (0, 1))
        y = blend(before, after, (at % 1).reshape(-1, *[1] * (3 - axis)))
    assert passes(y, expected_of("resize_bilinear", x, output_size=(90, 113), half_pixel_centers=True))


def test_logistic_may_not_fall_below_zero(cli):
    cli.write("a.yaml", "op: logistic\ncases: [{name: tail, inputs: [{dtype: float32, shape: [1], data: [-18]}]}]")
    cli.write("k.py", "import numpy as np\ndef run(case):\n    return np.float32([-(2**-24)])")
    assert cli("run", "a.yaml", "-b", "k.py", "-j1", "--shrink-time", 0).statuses == ["fail"]


def test_a_normalization_with_no_variance_and_no_epsilon_can_be_judged():
    ones, zero = (Tensor("float32", (1,), np.full(1, value, np.float32)) for value in (1, 0))
    inputs = [Tensor("float32", (1, 1), np.ones((1, 1), np.float32)), ones, zero, zero, zero]
    case = ops.shaped(ops.assemble("", ops.operator("batch_normalization"), {"epsilon": 0.0}, inputs))
    (expected,) = Expectations(case).golden
    wrong = [compare(np.full((1, 1), value, np.float32), expected, None) is not None for value in (np.inf, 1e19)]
    assert wrong == [False, True]  # 1 / √0
