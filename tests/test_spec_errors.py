"""A wrong spec is refused with file, line, cause and fix."""

import re
import subprocess
import sys

import pytest

from opconform import ops
from opconform.errors import UserError
from opconform.generate.cases import generate_case
from opconform.spec.suite import find_specs
from spec_helpers import EXAMPLE, edited, load, refusal, write

MISTAKES = [
    ("stride: 1..3", "strde: 1..3", 6, "no axis 'strde'; did you mean 'stride'?"),
    ("stride: [1, 2]", "strde: [1, 2]", 15, "no attribute 'strde'; did you mean 'stride'?"),
    ("stride: 1,", "stride:1,", 20, "put a space after the colon"),
    ("op: avg_pool", "op: avg_pol", 1, "did you mean 'avg_pool'?"),
    ("[floor, ceil]", "[floor, ciel]", 8, "rounding is 'ciel'; did you mean 'ceil'?"),
    ("padding: valid,", "padding: VALD,", 15, "did you mean 'valid'?"),
    ("{dtype: float32", "{dtype: flaot32", 21, "did you mean 'float32'?"),
    ("{dtype: float32", "{layout: nhcw, dtype: float32", 21, "did you mean 'N"),
    ("output: reject", "output: rejct", 22, "did you mean 'reject'?"),
    ("cover: 2", "cover: al", 10, "did you mean 'all'?"),
    ("{padding: same,", "{padding: sane,", 12, "did you mean 'same'?"),
    ("cover: 2", "cover: 2\nCover: 3", 11, "'cover' is repeated, from line 10"),
    ("kernel_larger_than_input", "last_window_is_partial", 19, "is repeated, from line 14"),
    ("kernel_larger_than_input", '"two\\Llines"', 19, "one line"),
    ("[1, 2, 7]", "[1, 2]", 17, "there are 2 values, but shape [1, 1, 3, 1] holds 3"),
    ("[1, 2, 7]", "[1 2 7]", 17, "with commas between them"),
    ("[1, 2, 7]", "[[1, 2], [7]]", 17, "the nested lists differ in length"),
    ("[1, 2, 7]", "[1, 2, 128]", 17, "'128' is out of range for int8"),
    ("[1, 2, 7]", "[1, 2, 0.5]", 17, "'0.5' is not a whole number"),
    ("[1, 2, 7]", "[1, true, 7]", 17, "data holds 'true'"),
    ("[1, 2, 7]", "[1, .nan, 7]", 17, "out of range for int8"),
    ("scale: 0.5", "scale: 0", 17, "scale is '0'; it takes a positive float32"),
    ("scale: 0.5", "scale: .inf", 17, "a positive float32"),
    ("scale: 0.5", "scale: [0.5, 1]", 17, "only weights"),
    ("zero_point: 0", "zero_point: 128", 17, "outside int8; use -128 to 127"),
    ("stride: 1,", "stride: 0,", 20, "stride is '0'; it takes a whole number from 1"),
    ("stride: 1,", "stride: true,", 20, "stride is 'true'"),
    ("stride: 1,", "value: 3,", 20, "set `pad_mode: constant`"),
    ("1..3", "0..3", 6, "stride is '0..3'"),
    ("1..3", "3..1", 6, "write 1..3"),
    ("[[1, 5, 7, 3], [2, 8, 8, 17]]", "[1, 5, 0, 3]", 4, "shape is [1, 5, 0, 3]"),
    ("  stride: 1..3", "\tstride: 1..3", 6, "no tab here; indent with spaces"),
    ("1..3", "a: b\t# a tab before a comment is fine", 6, "not valid YAML"),
    ("[floor, ceil]", "*roundings", 8, "define &roundings first"),
    ("cover: 2", "---\ncover: 2", 11, "a second YAML document"),
    ("cover: 2", "format: 3", 10, "a later opconform"),
    ("cover: 2", "tolerance: 1e-3", 10, "as in {atol: 1e-6}"),
    ("cover: 2", "tolerance: {}", 10, "as in {atol: 1e-6}"),
    ("cover: 2", "tolerance: {atol: }", 10, "atol is empty"),
    ("cover: 2", "tolerance: {atol: -1}", 10, "from 0"),
    ("cover: 2", "tolerance: {rtol: inf}", 10, "from 0"),
    ("cover: 2", "tolerance: {lsb: 0.5}", 10, "a whole number"),
    ("{padding: same, rounding: ceil}", "{}", 12, "would match every case"),
    ("{padding: same, rounding: ceil}", "{stride: 1..3}", 2, "exclude removes them all"),
    ("[[2, 2], [3, 2]]", "[[2, 2, 2]]", 2, "no valid case: kernel has 3 entries"),
    ("[1, 1, 2, 1]", "[1, 2, 1, 1]", 18, "the output has shape [1, 1, 2, 1]"),
    ("output: {", "output: {constant: true, ", 18, "only an input can be constant"),
    ("[5, 5]", "[2, 2]", 22, "the case is valid"),
    ("output: reject", "", 20, "shrink the kernel or add padding"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("old", "new", "line", "text"), MISTAKES)
def test_a_mistake_gets_its_line_and_cause(tmp_path, old, new, line, text, encoding):
    found, message = refusal(tmp_path, edited(old, new).encode(encoding))
    assert text in message
    assert found == line


@pytest.mark.parametrize("content", ["", "# nothing\n", "---\n", "\ufeff"])
def test_an_empty_file(tmp_path, content):
    assert "the spec is empty" in refusal(tmp_path, content)[1]


def test_bytes_that_are_no_text(tmp_path):
    line, message = refusal(tmp_path, b"op: mul\n# caf\xe9 au lait\n")
    assert (line, "save the file as UTF-8" in message) == (2, True)


def bomb(leaf, levels):
    return f"a0: &a0 {leaf}\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(levels))


def matrix(**axes):
    return "op: mul\nmatrix:\n" + "".join(f"  {name}: {values}\n" for name, values in axes.items())


WIDE = matrix(size="[[3]]", batch="1..600", channels="1..600", seed="1..600")
PAST_A_LIMIT = {
    "file": (EXAMPLE + "#" * 2**22, "4 MiB"),
    "flow nesting": ("op: " + "[" * 100_000, "32 levels"),
    "block nesting": ("- " * 100_000, "32 levels"),
    "nesting by aliases": ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)), "32 levels"),
    "aliases": (bomb("x", 12), "aliases expand"),
    "aliases of long text": (bomb("x" * 255, 5), "aliases expand"),
    "long value": (edited("avg_pool", "x" * 10**6), "255 characters"),
    "long number": (edited("[1, 2, 7]", f"[1, 2, {'9' * 5000}]"), "255 characters"),
    "elements": (edited("[1, 2, 2, 1]", "[9999, 9999, 9999, 1]"), "16,777,216"),
    "axes": (edited("[1, 2, 2, 1]", str([2**24] * 1000)), "limit of 6"),
    "output of a reject case": (edited("stride: 1, padding: valid", "padding: 9999999"), "limit"),
    "matrix elements": (matrix(shape="[[99999, 99999]]"), "16,777,216"),
    "matrix elements in late rows": (matrix(shape="[[1..400, 1..400, 110]]"), "16,777,216"),
    "matrix axes": (matrix(shape=[[2**24] * 1000]), "limit of 6"),
    "broadcast": (matrix(shape="[[99999, 1]]", b_shape="[[1, 99999]]"), "16,777,216"),
    "range": (matrix(shape="[[1]]", seed="0..999999999999"), "250,000"),
    "ranges in a list": (matrix(shape="[[1..999, 1..999]]"), "250,000"),
    "ranges in one value": (matrix(shape="[1..999, 1..999]"), "250,000"),
    "ranges in exclude": (matrix(shape="[[1]]") + "exclude:\n" + "- {seed: 0..200000}\n" * 1000, "250,000"),
    "cover all": (WIDE, "250,000"),
    "cover 2": (WIDE + "cover: 2", "250,000"),
    "cover 3": (WIDE + "  dtype: [int8, int16]\ncover: 3", "250,000"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_limits(tmp_path, name):
    content, text = PAST_A_LIMIT[name]
    message = refusal(tmp_path, content)[1]
    assert "limit" in message
    assert text in message


@pytest.mark.parametrize("old", ["avg_pool", "1..3", "0.5", "[5, 5]", "last_window_is_partial"])
def test_a_large_wrong_value_is_quoted_in_part(tmp_path, old):
    assert "..." in refusal(tmp_path, edited(old, "[{a: [" + "word, " * 5000 + "]}]"))[1]


FULL = """\
{format: 1, op: conv, follow_profile: no, tolerance: {lsb: 1, ulp: 2, atol: 0, rtol: 0}, cover: all,
 matrix: {dtype: int8, size: [[3, 3]], batch: 1, channels: 2, kernel: 2, bias: true, scale: 0.5, seed: 0},
 exclude: [{seed: 1}],
 cases: [{name: a, values: ties, follow_profile: yes, tolerance: {lsb: 0}, attrs: {stride: 1, padding: same},
   inputs: [{dtype: int8, shape: [1, 1, 1, 1], data: [1], scale: 1, zero_point: 0, layout: NHWC, constant: no},
            {dtype: int8, shape: [1, 1, 1, 1], scale: 1}],
   output: {dtype: int8, shape: [1, 1, 1, 1], data: [1], scale: 1, zero_point: 0}}]}
"""


def value_spans(text):
    for key in re.finditer(r"\w: ", text):
        end, depth = key.end(), 0
        while depth or text[end] not in ",]}":
            depth += (text[end] in "[{") - (text[end] in "]}")
            end += 1
        yield key.end(), end


@pytest.mark.parametrize("value", ["null", "''", "[]", "{}", "[null]", "[[]]", "{a: 1}", "true", "-1", "0.5", "word"])
def test_any_value_at_any_key_is_refused_or_runs(tmp_path, value):
    assert len(load(tmp_path, FULL).templates) == 2
    accepted = []
    for start, end in value_spans(FULL):
        try:
            spec = load(tmp_path, FULL[:start] + value + FULL[end:])
        except UserError as error:
            assert re.search(r"s\.yaml:[1-7]: ", str(error))
            continue
        accepted.append(re.search(r"(\w+): $", FULL[:start])[1])
        for template in spec.templates:
            ops.reference(generate_case(template))
    if value in ("null", "''", "[null]", "{a: 1}", "word"):
        assert accepted == {"null": ["attrs"], "word": ["name"]}.get(value, [])


def test_two_specs_with_one_stem(tmp_path):
    for name in ("s.yaml", "s.yml"):
        (tmp_path / name).write_text(EXAMPLE)
    with pytest.raises(UserError, match="rename one"):
        find_specs([tmp_path])


@pytest.mark.parametrize("content", [edited("stride: 1..3", "strde: 1"), bomb("x", 12), ""], ids=range(3))
def test_the_command_stops_with_status_2(tmp_path, content):
    write(tmp_path, content)
    command = [sys.executable, "-m", "opconform", "run", "s.yaml", "-b", "numpy", "-j", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert re.fullmatch(r"s\.yaml:\d+: .*; .*\n", done.stderr)
    assert not list(tmp_path.glob("opconform-report/*"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"```yaml\n{EXAMPLE}```\n", "Markdown"),
        (edited("cover: 2", "cover:\xa02"), "no-break space"),
        (edited("op: avg_pool", "op:\xa0avg_pool"), "no-break space"),
        (edited("  stride: 1..3", "\xa0\xa0stride: 1..3"), "no-break space"),
    ],
    ids=["fence", "after a key", "in the first line", "indent"],
)
def test_what_pasting_from_a_page_leaves_is_named(tmp_path, content, cause):
    assert cause in refusal(tmp_path, content)[1]


def test_a_list_as_the_output_points_to_outputs(tmp_path):
    assert "several go under `outputs`" in refusal(tmp_path, edited("reject", "[{a: [" + "word, " * 5000 + "]}]"))[1]
