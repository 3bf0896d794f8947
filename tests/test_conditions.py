"""How the condition that a group of failures shares is worded."""

import math

import pytest

from opconform.explain.causes.conditions import _shown


@pytest.mark.parametrize(
    ("value", "least", "most"),
    [(1234.5, "1.23e+03", "1.24e+03"), (math.inf, "inf", "inf"), (-math.inf, "-inf", "-inf"), (math.nan, "nan", "nan")],
)
def test_a_bound_is_rounded_outward_if_it_is_finite(value, least, most):
    assert (_shown(value, math.floor), _shown(value, math.ceil)) == (least, most)
