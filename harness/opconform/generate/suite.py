"""From a checked spec to the templates of its cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.core.tensor import Array
from opconform.errors import InvalidCase
from opconform.generate.matrix import expand_matrix
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate, Distribution
from opconform.spec.axes import StatedRow
from opconform.spec.checked import CheckedSpec, naming_operator, read_specs
from opconform.spec.explicit import ExplicitCase


@dataclass(frozen=True)
class Spec:
    """The cases that a file has for one operator."""

    name: str  # what their ids start with
    path: Path
    templates: tuple[CaseTemplate, ...]
    invalid: int = 0  # combinations that the matrix skipped

    def stated_values(self) -> Iterator[Array]:
        """Yield the values that the spec, or a file beside it, gives its tensors."""
        return (x.data for template in self.templates for x in template.case.tensors if x.data is not None)


def load_specs(path: Path, texts: Sequence[str] = ("",)) -> list[Spec]:
    """Read a file's specs and generate their templates, keeping those whose id contains one of `texts`."""
    checked, specs = read_specs(path), []
    for spec in checked:
        with naming_operator(spec.op, is_shared=len(checked) > 1):
            specs.append(_generate(spec, path, texts))
    return specs


def load_spec(path: Path, name: str | None = None) -> Spec:
    """Load the spec of this name from a file, with all its cases. A file for one operator needs no name."""
    (spec,) = (spec for spec in read_specs(path) if name in (None, spec.name))
    return _generate(spec, path, [""])


def _generate(spec: CheckedSpec, path: Path, texts: Sequence[str]) -> Spec:
    templates = [_template_of(explicit) for explicit in spec.cases]
    invalid = 0
    if any(_may_be_generated(text, spec.name) for text in texts):
        generated, invalid = expand_matrix(spec.matrix, spec) if spec.matrix else ([], 0)
        generated += (_template_of_stated(row, spec) for row in spec.rows)
        templates += {template.id: template for template in generated}.values()  # a row may be in the matrix too
    _require_alias_fits(spec, templates)
    kept = (template for template in templates if any(text in template.id for text in texts))
    return Spec(spec.name, path, tuple(kept), invalid)


def _template_of(explicit: ExplicitCase) -> CaseTemplate:
    return CaseTemplate(explicit.case, (Distribution(explicit.values),) * len(explicit.case.inputs))


def _template_of_stated(row: StatedRow, spec: CheckedSpec) -> CaseTemplate:
    try:
        return template_of_row(spec.name, spec.op, row.values, spec.tolerances)
    except InvalidCase as error:
        raise row.node.error(f"the row is invalid: {error}") from None


def _may_be_generated(text: str, spec: str) -> bool:
    """Whether an id of the form spec/hash can contain `text`. If not, the matrix need not be expanded."""
    name, slash, rest = text.rpartition("/")
    is_hash = set(rest) <= set("0123456789abcdef")
    return spec.endswith(name) and is_hash if slash else is_hash or text in spec


def _require_alias_fits(spec: CheckedSpec, templates: Sequence[CaseTemplate]) -> None:
    """Refuse an alias that implies an attribute's value, if a case has another value."""
    alias = spec.op_node.spelled()
    if implied := spec.op.alias_implies.get(alias.lower()):
        name, fitting = implied
        if any(template.case.attrs[name] not in fitting for template in templates):
            raise spec.op_node.error(f"{alias} needs `{name}`: {' or '.join(fitting)}; set it, or write {spec.op.name}")
