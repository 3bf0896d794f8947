"""Passes that make attributes plainer."""

from collections.abc import Iterator
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.ops.base import REQUIRED
from opconform.ops.describe import stated_attributes
from opconform.ops.reads import Element


def defaults(case: Case, wrong: Element | None) -> Iterator[Case]:
    declared = ops.operator(case.op).attributes
    for name in stated_attributes(case):
        if declared[name].default is not REQUIRED:
            dependent = [other for other, each in declared.items() if each.only_with and each.only_with[0] == name]
            yield ops.completed(case.with_attrs(**{key: declared[key].default for key in (name, *dependent)}))


def smaller_numbers(case: Case, wrong: Element | None) -> Iterator[Case]:
    declared = ops.operator(case.op).attributes
    for name, value in stated_attributes(case).items():
        for smaller in declared[name].smaller(value):
            if declared[name].takes_value(smaller):
                yield case.with_attrs(**{name: smaller})


def not_constant(case: Case, wrong: Element | None) -> Iterator[Case]:
    return (case.with_input(i, replace(x, constant=False)) for i, x in enumerate(case.inputs) if x.constant)
