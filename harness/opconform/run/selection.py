"""Which cases a plan runs."""

import codecs
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from opconform.errors import UserError
from opconform.execute.executors import Executors, Workers
from opconform.generate.suite import Spec, load_specs
from opconform.generate.template import CaseTemplate
from opconform.judge.goldens import Golden, read_goldens
from opconform.run.golden_files import GoldenFiles
from opconform.run.plan import Plan
from opconform.run.sample import sampled
from opconform.run.suite_cache import cached_specs, with_small_cases_drawn
from opconform.spec.names import files_by_name
from opconform.spec.suite import find_specs
from opconform.text import counted

_FEW_SPECS = 16  # they load before an executor has started


@dataclass(frozen=True)
class Selection:
    specs: Sequence[Spec] = ()  # with only the selected cases
    digest: str = ""  # of the cases before sharding, to tell shards of different suites apart
    unsharded: Sequence[Spec] = ()  # if this is a shard
    warnings: tuple[str, ...] = ()

    @property
    def templates(self) -> list[CaseTemplate]:
        return [template for spec in self.specs for template in spec.templates]


def select(plan: Plan, executors: Executors | None = None) -> Selection:
    specs = select_specs(plan.spec_paths(), plan.select, executors)
    if plan.only is not None and not (specs := _keep(specs, plan.only)):
        raise UserError("none of the cases that failed last time is among these; run without --last-failed")
    warnings: tuple[str, ...] = ()
    if plan.sample and plan.sample < (total := sum(len(spec.templates) for spec in specs)):
        specs = _keep(specs, sampled(specs, plan.sample))
        warnings = (f"this is a sample of {plan.sample:,} of the {total:,} cases; the others were not checked",)
    ids = [template.id for spec in specs for template in spec.templates]
    if plan.shard is None:
        return Selection(specs, warnings=warnings)
    index, count = plan.shard
    if index > len(ids):
        raise UserError(
            f"shard {index}/{count} is empty, as the selection has {counted(len(ids), 'case')}; use fewer shards"
        )
    # Dealt out in turn, so that each shard gets its share of every spec, cheap or costly.
    return Selection(_keep(specs, frozenset(ids[index - 1 :: count])), _digest(specs, ids), specs, warnings)


def select_specs(
    paths: Sequence[Path], texts: str | Sequence[str] = (), executors: Executors | None = None
) -> list[Spec]:
    """Load the specs, by name, with only the cases whose id contains one of `texts`. Each text must find one."""
    texts = [texts] if isinstance(texts, str) else list(texts) or [""]
    files = find_specs(paths)
    is_wide = len(files) > _FEW_SPECS and not all("/" in text for text in texts)  # with a slash, it names its specs
    suite = find_specs([]) if executors and is_wide else []
    if suite and set(suite) <= set(files):
        if others := [file for file in files if file not in suite]:
            files_by_name(files)  # it raises if two specs have one name
        whole = cached_specs(suite, partial(_load, suite, [""], executors, draw=True))
        specs = [*(whole if "" in texts else _containing(whole, texts)), *_load(others, texts, executors)]
    else:
        specs = _load(files, texts, executors)
    for text in texts:
        if not any(text in template.id for spec in specs for template in spec.templates):
            raise UserError(f"no case's id contains '{text}'; `opconform list cases` shows the ids")
    return sorted(specs, key=lambda spec: spec.name)


def _containing(specs: Sequence[Spec], texts: Sequence[str]) -> list[Spec]:
    ids = (template.id for spec in specs for template in spec.templates)
    return _keep(specs, frozenset(id for id in ids if any(text in id for text in texts)))


def _load(
    files: Sequence[Path], texts: Sequence[str], executors: Executors | None, *, draw: bool = False
) -> list[Spec]:
    by_name = files_by_name(files)
    wanted = {file for text in texts for file in _files_to_read(by_name, text)}
    tasks = [(file, texts, draw) for file in files if file in wanted]
    if executors and executors.jobs > 1 and len(tasks) > _FEW_SPECS:
        answers = dict(executors.map(_try_loading, tasks))
        loaded = [answers[position] for position in range(len(tasks))]
    else:
        loaded = [_load_file(*task) for task in tasks]
    specs = []
    for answer in loaded:
        if isinstance(answer, UserError):
            raise answer  # the first in order, whichever executor was quickest
        specs += [spec for spec in answer if spec.templates]
    return specs


def _files_to_read(by_name: Mapping[str, Path], text: str) -> list[Path]:
    """List the files that may have ids that contain `text`: all, unless it starts with a spec's name and a slash."""
    start, slash, _ = text.partition("/")
    if slash and start in by_name:
        return [file for name, file in by_name.items() if name.endswith(start)]
    return list(by_name.values())


def _load_file(file: Path, texts: Sequence[str], draw: bool) -> list[Spec]:
    specs = load_specs(file, texts)
    return list(map(with_small_cases_drawn, specs)) if draw else specs


def _try_loading(workers: Workers, task: tuple[Path, Sequence[str], bool]) -> list[Spec] | UserError:
    try:
        return _load_file(*task)
    except UserError as error:
        return error


def stored_goldens(specs: Sequence[Spec]) -> dict[str, Golden]:
    files = GoldenFiles()
    return {id: golden for spec in specs for id, golden in read_goldens(files.to_read(spec)).goldens.items()}


def _keep(specs: Sequence[Spec], ids: frozenset[str]) -> list[Spec]:
    kept = (
        replace(spec, templates=tuple(template for template in spec.templates if template.id in ids)) for spec in specs
    )
    return [spec for spec in kept if spec.templates]


def _digest(specs: Sequence[Spec], ids: Sequence[str]) -> str:
    """Digest the ids and, since an explicit case's id says nothing of its content, the files but for line endings."""
    digest = hashlib.sha256("\n".join(ids).encode(errors="backslashreplace"))
    for spec in specs:
        digest.update(spec.path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r", b""))
        for values in spec.stated_values():
            digest.update(values.tobytes())
    return digest.hexdigest()[:12]
