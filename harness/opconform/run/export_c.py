"""Writing a selection of cases as C: which cases, which expected values, and where the files go."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from opconform.arithmetic.profiles import variants_of
from opconform.core.case import Tolerance
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.executors import Executors
from opconform.explain.export import Check, Settings, c
from opconform.files import write_all
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.judge.tolerance import governing
from opconform.run.attempts import attempt_all
from opconform.run.export import Exported
from opconform.run.one_case import find_case, first_variant
from opconform.run.plan import Plan
from opconform.run.selection import select_specs, stored_goldens
from opconform.run.subjects import start_backends
from opconform.text import counted


def export_c(text: str | None, plan: Plan, output: Path, *, force: bool = False) -> Exported:
    """One case, or else the plan's selection. `output` is a folder or a .c file. The plan has at most one backend."""
    id = find_case(text, plan.spec_paths())[0].id if text else None
    specs = select_specs(plan.spec_paths(), id or plan.select)
    templates = [template for spec in specs for template in spec.templates if id in (None, template.id)]
    goldens = stored_goldens(specs)
    profile, misalign, notes = plan.profile, plan.misalign, []
    tolerances = (plan.tolerance, *load_config(plan.config).tolerances)
    if plan.backends:  # the run settles the variant of its profile
        with Executors(plan.jobs) as executors:
            subjects, (record,) = start_backends(executors, plan)
            (column,) = attempt_all(executors, subjects, templates, goldens, lambda *_: None)
        profile, tolerances = column.subject.profile, column.subject.tolerances
        misalign = "misalign" in record.details
        statuses = Counter(attempt.result.status for attempt in column.attempts)
        notes.append(f"On {record.name}: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}")
    profile = first_variant(profile)[0]
    checks = [_check(template, goldens, profile, tolerances) for template in templates]
    is_file = output.suffix.lower() == ".c"
    try:
        contents = c.FORMATS["c"](checks, Settings(output.name if is_file else "", misalign=misalign))
    except NotImplementedError as error:
        raise UserError(f"cannot export as C: {error}") from None
    files = {(output.parent if is_file else output) / name: content for name, content in contents.items()}
    files = {path: content for path, content in files.items() if not _is_there(path, content)}
    write_all(files, force=force)
    return Exported(list(files), [f"{counted(len(checks), 'case')}, with the values of profile {profile}", *notes])


def _check(
    template: CaseTemplate, goldens: Mapping[str, Golden], profile: str, tolerances: tuple[Tolerance, ...]
) -> Check:
    case = generate_case(template)
    if case.reject:
        return Check(Expected(case, np.empty(0), ""), None)
    (pick,) = variants_of(profile).values()
    expected = Expectations(case, goldens.get(case.id)).for_profile(pick)
    return Check(expected, governing(case.output, (*tolerances, *case.tolerances)))


def _is_there(path: Path, content: bytes) -> bool:
    """Reproducers in one folder share the header."""
    return path.name == c.HEADER and path.is_file() and path.read_bytes() == content
