"""Writing a selection of cases as C: which cases, which expected values, and where the files go."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from opconform.arithmetic.profiles import variants_of
from opconform.case import Tolerance
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.lanes import Lanes
from opconform.explain.export import Check, Settings, c
from opconform.files import write_all
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.judge.tolerance import governing
from opconform.session.attempts import attempt_all
from opconform.session.export import Exported
from opconform.session.one_case import find_case, first_variant
from opconform.session.plan import Plan
from opconform.session.selection import select_specs, stored_goldens
from opconform.session.subjects import start_backends
from opconform.spec.draft import Draft
from opconform.spec.fill import fill
from opconform.text import counted


def export_c(text: str | None, plan: Plan, output: Path, *, force: bool = False) -> Exported:
    """One case, or else the plan's selection. `output` is a folder or a .c file. The plan has at most one backend."""
    id = find_case(text, plan.spec_paths())[0].id if text else None
    specs = select_specs(plan.spec_paths(), id or plan.select)
    drafts = [draft for spec in specs for draft in spec.drafts if id in (None, draft.id)]
    goldens = stored_goldens(specs)
    profile, misalign, notes = plan.profile, plan.misalign, []
    tolerances = (plan.tolerance, *load_config(plan.config).tolerances)
    if plan.backends:  # the run settles the variant of its profile
        with Lanes(plan.jobs) as lanes:
            subjects, (record,) = start_backends(lanes, plan)
            (column,) = attempt_all(lanes, subjects, drafts, goldens, lambda *_: None)
        profile, tolerances = column.subject.profile, column.subject.tolerances
        misalign = "misalign" in record.details
        statuses = Counter(attempt.result.status for attempt in column.attempts)
        notes.append(f"On {record.name}: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}")
    profile = first_variant(profile)[0]
    checks = [_check(draft, goldens, profile, tolerances) for draft in drafts]
    is_file = output.suffix.lower() == ".c"
    try:
        contents = c.FORMATS["c"](checks, Settings(output.name if is_file else "", misalign=misalign))
    except NotImplementedError as error:
        raise UserError(f"cannot export as C: {error}") from None
    files = {(output.parent if is_file else output) / name: content for name, content in contents.items()}
    files = {path: content for path, content in files.items() if not _is_there(path, content)}
    write_all(files, force=force)
    return Exported(list(files), [f"{counted(len(checks), 'case')}, with the values of profile {profile}", *notes])


def _check(draft: Draft, goldens: Mapping[str, Golden], profile: str, tolerances: tuple[Tolerance, ...]) -> Check:
    case = fill(draft)
    if case.reject:
        return Check(Expected(case, np.empty(0), ""), None)
    (pick,) = variants_of(profile).values()
    expected = Expectations(case, goldens.get(case.id)).for_profile(pick)
    return Check(expected, governing(case.output, (*tolerances, *case.tolerances)))


def _is_there(path: Path, content: bytes) -> bool:
    """Reproducers in one folder share the header."""
    return path.name == c.HEADER and path.is_file() and path.read_bytes() == content
