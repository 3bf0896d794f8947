"""Reading a file of known deviations."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from opconform.arithmetic.profiles import profiles
from opconform.core.dtypes import DTYPES
from opconform.core.result import FAILURES
from opconform.errors import suggestion
from opconform.judge.deviations import Deviation
from opconform.judge.deviations.arithmetics import arithmetic_names
from opconform.judge.deviations.conditions import one_or_more
from opconform.judge.deviations.elements import read_elements
from opconform.judge.deviations.predicate import read_predicate
from opconform.judge.deviations.wrong_output import WrongOutput
from opconform.ops.parameters import either, words
from opconform.spec.document import Node, load_document, read
from opconform.spec.models import Name, Nested, Strict, read_tolerance

FORMAT = 2
_Failure: Any = words(*FAILURES)
_DType: Any = words("float64", "uint16", "uint32", "uint64", *DTYPES)
_Text = Annotated[str, Field(pattern=r"\S")]
_OUTPUT_TAKES = "arithmetic, elements, distance, values, dtype or shape, as in {distance: {lsb: 1}}; or any"


class _FileModel(Strict):
    format: int = Field(1, ge=1, le=FORMAT, description=f"{FORMAT}; a later format needs a later opconform")
    include: tuple[str, ...] = Field((), description="a list of other files of deviations, beside this one")
    deviations: Nested = Field(None, description="a list of deviations")


class _DeviationModel(Strict):
    name: Name = Field(description="a short name")
    when: Nested = Field(description="conditions on the case, or a list of alternatives")
    status: _Failure | tuple[_Failure, ...] = Field("fail", description=f"how it shows: {either(FAILURES)}, or a list")
    output: Nested = Field(None, description=_OUTPUT_TAKES)
    symptom: _Text | tuple[_Text, ...] = Field((), description="text such as SIGABRT or ValueError, or a list")
    reason: str = Field(min_length=1, description="what the runtime does wrong")
    versions: str = Field(min_length=1, description="the versions in which it was seen")
    link: str = Field("", description="the address of an upstream report")
    output_varies: bool = Field(False, description="true or false")
    corrupts_memory: bool = Field(False, description="true or false")
    variants: tuple[str, ...] = Field((), description="a list of the profile's variants that have it")


class _OutputModel(Strict):
    arithmetic: Nested = Field(None, description="the name of a fault or a profile, or a list")
    elements: Nested = Field(None, description="conditions on an element, or a list of alternatives")
    distance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    values: float | tuple[float, ...] = Field((), description="a number, nan, inf or -inf, or a list")
    distinct_values: int | None = Field(None, ge=1, description="a whole number from 1")
    dtype: _DType = Field("", description="the dtype that comes back, such as int32 or float64")
    shape: tuple[Annotated[int, Field(ge=-1)], ...] | None = Field(None, description="a list of lengths; -1 is any")
    of: _Text | tuple[_Text, ...] = Field((), description="the name of one of several outputs, or a list")


class DeviationFile(NamedTuple):
    document: Node
    deviations: list[Deviation]


def read_deviations(path: Path) -> tuple[Deviation, ...]:
    return tuple(deviation for file in deviation_files(path) for deviation in file.deviations)


def deviation_files(path: Path, including: tuple[Path, ...] = ()) -> list[DeviationFile]:
    """Read a file of deviations, and then those that it includes."""
    root = load_document(path)
    model = read(_FileModel, root, "a file of deviations")
    if path.resolve() in including:
        raise root.find("include").error("the file includes itself; break the circle")
    paths = [each for name in model.include for each in _named(path.parent, name)]
    included = [deviation_files(each, (*including, path.resolve())) for each in paths]
    nodes = model.deviations.items("deviations") if model.deviations else []
    own = DeviationFile(root, [_read_deviation(node, model.format) for node in nodes])
    return [own, *(file for files in included for file in files)]


def _named(folder: Path, name: str) -> list[Path]:
    """A pattern may match nothing, while a file that is named must exist."""
    return sorted(folder.glob(name)) if "*" in name and not Path(name).is_absolute() else [folder / name]


def _read_deviation(node: Node, format: int) -> Deviation:
    model = read(_DeviationModel, node, "a deviation")
    stated = {key: child for key, child in node.fields("a deviation").items() if key in ("output", "symptom")}
    deviation = Deviation(
        name=model.name,
        when=read_predicate(model.when),
        statuses=_several(model.status),
        reason=" ".join(model.reason.split()),
        versions=model.versions,
        link=model.link,
        variants=_read_variants(node.find("variants")) if model.variants else (),
        output_varies=model.output_varies,
        corrupts_memory=model.corrupts_memory,
        output=_read_output(model.output) if model.output else None,
        symptoms=_several(model.symptom),
        excuses="; ".join(f"{key}: {child.spelled()}" for key, child in stated.items()),
    )
    if deviation.output and "fail" not in deviation.statuses:
        raise node.find("output").error("only a `fail` has an output; add it to `status`, or remove `output`")
    for status in filter(deviation.is_open, deviation.statuses if format > 1 else ()):
        fix = f"`output`: {_OUTPUT_TAKES}" if status == "fail" else "`symptom`, such as SIGABRT or ValueError"
        raise node.error(f"{model.name} would excuse any {status}; add {fix}")
    return deviation


def _read_output(node: Node) -> WrongOutput:
    if isinstance(node.value, str) and node.value.lower() == "any":
        return WrongOutput()
    model = read(_OutputModel, node, "output")
    wrong = WrongOutput(
        arithmetic=_read_names(model.arithmetic, "arithmetic", arithmetic_names()) if model.arithmetic else (),
        elements=read_elements(model.elements) if model.elements else (),
        distance=read_tolerance(model.distance)[0] if model.distance else None,
        values=_several(model.values),
        distinct_values=model.distinct_values,
        dtype=model.dtype,
        shape=model.shape,
        of=tuple(name.lower() for name in _several(model.of)),
    )
    if wrong.is_open:
        raise node.error(f"output is {node.quote()}; it takes {_OUTPUT_TAKES}")
    return wrong


def _read_variants(node: Node) -> tuple[str, ...]:
    return _read_names(node, "variant", sorted({name for each in profiles().values() for name in each if name}))


def _read_names(node: Node, what: str, known: list[str]) -> tuple[str, ...]:
    names = {str(entry.value).lower(): entry for entry in one_or_more(node)}
    for name in (name for name in names if name not in known):
        raise names[name].error(f"there is no {what} {names[name].quote()}; {suggestion(name, known)}")
    return tuple(names)


def _several(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
