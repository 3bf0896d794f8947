"""Known deviations: where a runtime is wrong, and why. docs/deviations.md has the format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from opconform.case import Case
from opconform.judge.predicate import Facts, Predicate, read_predicate
from opconform.ops.parameters import either, words
from opconform.result import FAILURES, Result
from opconform.spec.document import Node, load_document, read
from opconform.spec.models import Name, Nested, Strict

FORMAT = 1
_Failure: Any = words(*FAILURES)


class _FileModel(Strict):
    format: int = Field(FORMAT, ge=1, le=FORMAT, description=f"{FORMAT}; a later format needs a later opconform")
    include: tuple[str, ...] = Field((), description="a list of other files of deviations, beside this one")
    deviations: Nested = Field(None, description="a list of deviations")


class _DeviationModel(Strict):
    name: Name = Field(description="a short name")
    when: Nested = Field(description="conditions on the case, or a list of alternatives")
    status: _Failure | tuple[_Failure, ...] = Field("fail", description=f"how it shows: {either(FAILURES)}, or a list")
    reason: str = Field(min_length=1, description="what the runtime does wrong")
    versions: str = Field(min_length=1, description="the versions in which it was seen")
    link: str = Field("", description="the address of an upstream report")
    output_varies: bool = Field(False, description="true or false")
    variants: tuple[str, ...] = Field((), description="a list of the profile's variants that have it")


@dataclass(frozen=True)
class Deviation:
    name: str
    when: Predicate
    statuses: tuple[str, ...]
    reason: str
    versions: str
    link: str
    variants: tuple[str, ...]  # none is all
    output_varies: bool = False  # from run to run, so results leave it out and stay comparable


def read_deviations(path: Path, including: tuple[Path, ...] = ()) -> tuple[Deviation, ...]:
    root = load_document(path)
    model = read(_FileModel, root, "a file of deviations")
    if path.resolve() in including:
        raise root.find("include").error("the file includes itself; break the circle")
    included = [read_deviations(path.parent / name, (*including, path.resolve())) for name in model.include]
    own = map(_read_deviation, model.deviations.items("deviations") if model.deviations else ())
    return tuple(deviation for part in (own, *included) for deviation in part)


def _read_deviation(node: Node) -> Deviation:
    model = read(_DeviationModel, node, "a deviation")
    statuses = (model.status,) if isinstance(model.status, str) else model.status
    reason = " ".join(model.reason.split())
    return Deviation(
        model.name,
        read_predicate(model.when),
        statuses,
        reason,
        model.versions,
        model.link,
        model.variants,
        model.output_varies,
    )


def matching(deviations: Sequence[Deviation], case: Case) -> list[Deviation]:
    if case.reject:
        return []
    facts = Facts(case)
    return [deviation for deviation in deviations if deviation.when.holds(facts)]


def excuse(result: Result, deviations: Sequence[Deviation], variant: str) -> Result:
    """Apply the deviations that match the result's case. One excuses only the kind of failure that it names."""
    for deviation in deviations:
        if deviation.variants and variant not in deviation.variants:
            continue
        if result.status in deviation.statuses:
            if deviation.output_varies and result.status == "fail":
                message = "the output is wrong, and varies from run to run"
                result = replace(result, message=message, samples=(), digest="", differing=None, distance=None)
            return replace(result, status="xfail", deviation=deviation.name)
        if result.status == "pass":
            return replace(result, status="xpass", deviation=deviation.name)
    return result
