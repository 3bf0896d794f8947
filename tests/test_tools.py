"""The programs that write specs/gaps/ and invalid/rules/."""

from tools.gaps.__main__ import rows_for
from tools.invalid import invalid_cases

from opconform import ops
from opconform.generate.suite import load_spec
from opconform.spec.write import spec_text


def test_rows_fill_what_a_suite_lacks(tmp_path):
    (path := tmp_path / "few.yaml").write_text("op: dynamic_quantize\nmatrix: {shape: [[2, 3], [5]]}")
    rows = list(rows_for("dynamic_quantize", load_spec(path).templates))
    assert "0..0" in [row.get("values") for row in rows]
    assert any(max(row["shape"], default=1) > 2**16 for row in rows)


def test_each_rule_gets_a_case_that_a_spec_can_state(tmp_path):
    (path := tmp_path / "rules.yaml").write_text(spec_text(list(invalid_cases("split_v"))))
    cases = [template.case for template in load_spec(path).templates]
    assert all(case.reject and not ops.is_valid(case) for case in cases)
    assert any(min(case.attrs["sizes"]) < -1 and sum(case.attrs["sizes"]) in case.inputs[0].shape for case in cases)
