"""Generic code reads what an operator declares. It never tests an operator's name, class or attribute names."""

import ast
import inspect
from pathlib import Path

import pytest

import opconform
from opconform import ops
from opconform.ops.base import Operator

PACKAGE = Path(opconform.__file__).parent
MAY_KNOW_OPERATORS = ("ops", "arithmetic", "formats", "backends", "plugin.py")  # the last only passes names on

NAMES = {name for op in ops.operators().values() for name in (op.name, *op.aliases)}
NAMES |= {name.upper() for name in NAMES}
# Names that are also ordinary keys and words. One counts only beside an `op`, or beside another operator's name.
WORDS = {"and", "div", "equal", "fill", "log", "or", "select", "shape", "slice", "where"}
CLASSES = {
    cls.__name__ for op in ops.operators().values() for cls in inspect.getmro(type(op)) if cls not in Operator.__mro__
}


def texts(node):
    """The strings that a literal holds."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return [text for each in node.elts for text in texts(each)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def is_called(node, *names):
    return getattr(node, "attr", getattr(node, "id", None)) in names


def is_operator_name(node):
    return is_called(node, "op", "operator") or (is_called(node, "name") and is_called(getattr(node, "value", 0), "op"))


def names_beside_op(sides):
    return any(map(is_operator_name, sides)) and [text for side in sides for text in texts(side) if text in NAMES]


def knowledge(node):
    """What this node knows of one operator or family, if anything."""
    attributes = ("attrs", "attributes")
    match node:
        case ast.Constant(value=str(text)) if text in NAMES - WORDS:
            return text
        case ast.Compare(left=left, comparators=others) if named := names_beside_op([left, *others]):
            return named
        case ast.Match(subject=subject, cases=cases) if is_operator_name(subject):
            return [text for each in cases for part in ast.walk(each.pattern) for text in texts(part)]
        case ast.Dict(keys=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts) if (
            len(named := {text for part in parts for text in texts(part)} & WORDS) > 1
        ):
            return sorted(named)
        case ast.Call(func=function, args=[first, *_]) if is_called(function, "operator"):
            return texts(first)
        case ast.ImportFrom(module=str(module), names=names) if module.startswith(
            ("opconform.ops", "opconform.plugin")
        ):
            return [each.name for each in names if each.name in CLASSES]
        case ast.Call(func=ast.Name(id="isinstance" | "type"), args=[first, *_]) if is_called(first, "op", "_op"):
            return "its class"
        case ast.Subscript(value=mapping, slice=key) if is_called(mapping, *attributes):
            return texts(key)
        case ast.Compare(left=key, comparators=[mapping]) if is_called(mapping, *attributes):
            return texts(key)
        case ast.Call(func=ast.Attribute(attr="with_attrs"), keywords=keywords):
            return [each.arg for each in keywords if each.arg]
        case ast.Call(func=ast.Attribute(value=owner), args=[key, *_]) if is_called(owner, "op", *attributes):
            return texts(key)  # as in attrs.get("stride") and case.op.endswith("pool")
        case ast.Compare(left=part, ops=[ast.In() | ast.NotIn()], comparators=[whole]) if is_called(whole, "op"):
            return texts(part)
    return None


def findings(source):
    return [(node.lineno, found) for node in ast.walk(ast.parse(source)) if (found := knowledge(node))]


def test_no_generic_module_knows_an_operator():
    parts = [part for part in PACKAGE.iterdir() if part.name not in MAY_KNOW_OPERATORS]
    files = [
        file for part in parts for file in (part.rglob("*.py") if part.is_dir() else [part]) if file.suffix == ".py"
    ]
    assert {"judge", "explain", "reports"} <= {file.relative_to(PACKAGE).parts[0] for file in files}
    assert {str(file): found for file in files if (found := findings(file.read_bytes()))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "case.op == 'conv'",
        "TABLE = {'CONV_2D': 1}",
        "case.op == 'shape'",
        "op.name in ('fill',)",
        "match case.op:\n case 'select': pass",
        "TABLE = {'slice': 1, 'fill': 2}",
        "TABLE = {'SHAPE': 1}",
        "ops.operator('slice')",
        "case.op.endswith('_pool')",
        "'pool' in case.op",
        "isinstance(op, Elementwise)",
        "from opconform.ops.weighted import Weighted as W",
        "'stride' in case.attrs",
        "case.attrs['stride']",
        "attrs.get('stride')",
        "'stride' in op.attributes",
        "case.with_attrs(activation='none')",
    ],
)
def test_the_rule_sees(line):
    assert findings(line)


@pytest.mark.parametrize("line", ["stated['shape']", "{'dtype': 1, 'shape': 2}", "name == 'fill'"])
def test_the_rule_lets_ordinary_words_pass(line):
    assert not findings(line)
