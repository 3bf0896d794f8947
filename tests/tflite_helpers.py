"""What the tests of TFLite's backends share."""

CONFORMING = {"pass", "unsupported", "xfail"}


def deviations_met(outcome):
    return {result["deviation"] for result in outcome.results if result["status"] == "xfail"}


def failed_ops(outcome):
    return {result["op"] for result in outcome.results if result["status"] == "fail"}


def assert_conforms(outcome):
    assert outcome.status == 0, outcome.output
    assert {result["status"] for result in outcome.results} <= CONFORMING


def long_int16(cli, op, extra=""):
    """Enough 16-bit values that some lie between a float32 multiplier's result and a float64 one's."""
    matrix = f"dtype: int16, shape: [[20011]], seed: 0..3{extra}"
    return cli.write(f"long_{op}.yaml", f"op: {op}\nmatrix: {{{matrix}}}\n")
