"""A matrix: axes of values, less what is excluded or invalid, covered as far as the spec asks."""

from functools import cache
from itertools import product

from opconform.errors import InvalidCase, TooLarge
from opconform.generate.cover import Cover, Partial, Row, combination_count
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate
from opconform.spec.axes import MAX_COMBINATIONS, Matrix
from opconform.spec.checked import CheckedSpec

MAX_INVALID_ROWS = 100_000  # that a cover may try in its search for valid ones


def expand_matrix(matrix: Matrix, spec: CheckedSpec) -> tuple[list[CaseTemplate], int]:
    """The templates, and how many combinations were invalid."""
    node, varied, strength = matrix.node, matrix.varied, matrix.strength
    problems: dict[str, None] = {}
    misses: set[Row] = set()
    tried: set[Row] = set()

    def excluded(partial: Partial) -> bool:
        return any(all(partial.get(axis) in values for axis, values in rule.items()) for rule in matrix.exclusions)

    @cache
    def template(row: Row) -> CaseTemplate | None:
        chosen = {name: values[index] for (name, values), index in zip(varied.items(), row, strict=True)}
        try:
            return template_of_row(spec.name, spec.op, {**matrix.fixed, **chosen}, spec.tolerances)
        except TooLarge as error:
            raise node.find("shape").error(str(error)) from None
        except InvalidCase as error:
            problems[str(error)] = None
            return None

    def is_valid(row: Row) -> bool:
        tried.add(row)
        if template(row) is None:
            misses.add(row)
        if len(misses) > MAX_INVALID_ROWS:
            raise node.error(
                f"more than the limit of {MAX_INVALID_ROWS:,} rows of the matrix are invalid, as where "
                f"{next(reversed(problems))}; remove such values, or exclude them"
            )
        return row not in misses

    def is_later(row: Row) -> bool:
        return (found := template(row)) is not None and spec.op.is_later_addition(found.case)

    sizes = [len(values) for values in varied.values()]
    if (count := combination_count(sizes, strength)) > MAX_COMBINATIONS:
        raise node.error(
            f"the matrix has {count:,} combinations to cover, more than the limit of {MAX_COMBINATIONS:,}; "
            "use a smaller `cover`, or fewer values"
        )
    if strength == len(sizes):
        rows = [row for row in product(*map(range, sizes)) if not excluded(dict(enumerate(row)))]
        invalid = sum(template(row) is None for row in reversed(rows))  # a case past a limit tends to come last
    else:
        cover = Cover(sizes, strength, excluded, is_valid)
        rows, invalid = cover.rows(), cover.invalid
        has_later = any(map(is_later, tried))
        if has_later and (strength == 1 or not all(map(is_later, rows))):
            # They join the rows that the matrix gave without them, which goldens may hold.
            earlier = Cover(sizes, strength, excluded, lambda row: is_valid(row) and not is_later(row))
            rows = [*earlier.rows(), *filter(is_later, rows)]
    templates = {found.id: found for row in rows if (found := template(row))}  # rows that mean the same are one case
    if not templates:
        raise node.error(f"the matrix has no valid case: {next(reversed(problems), 'exclude removes them all')}")
    return list(templates.values()), invalid
