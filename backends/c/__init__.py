"""Kernels in C, on any target: the user's own, or the built-in ones in portable C99."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches

from opconform import __version__
from opconform.backends.c.host import host_backend
from opconform.backends.c.kernel_set import KernelSet
from opconform.backends.c.options import COptions
from opconform.backends.c.targets.board import board_backend
from opconform.backends.c.targets.programs import EMULATED, program_backend
from opconform.backends.c.targets.sanitized import sanitized_backend
from opconform.errors import UserError, suggestion
from opconform.execute.adapters import BadOption
from opconform.execute.backend import Backend


def load(options: COptions) -> Backend:
    _check_target_names(options)
    backend = _on_target(options.kernels(), options)
    checks = {name: getattr(options, name) for name in ("slack", "misalign", "always_aligned", "sanitize")}
    checks |= {"model": options.model} if options.model else {}
    details = {**backend.details, **{name: str(value).lower() for name, value in checks.items() if value}}
    origin = {**backend.origin, **{f"option {name}": details.get(name, "") for name in ("target", *checks)}}
    origin["the processor's features"] = details.get("features", "")
    return replace(
        backend,
        version=__version__ if options.built_in else "",
        details=details,
        origin=origin,
        warnings=(*_unused_entries(options), *options.database.warnings, *_idle_flags(details)),
    )


def _check_target_names(options: COptions) -> None:
    """With its entry misspelt, the target of this run would pass without the sources that the entry adds."""
    if options.target in options.targets:
        return
    known = _known_targets(options)
    for name in (name for name in options.targets if name not in known):
        same_model = _digits(name) in ("", _digits(options.target))  # cortex-m7 may be another backend's board
        if same_model and get_close_matches(name, known, n=1) == [options.target]:
            problem = f"target '{name}' is not built in, and has no 'run' command as a board would"
            raise BadOption(f"{problem}; did you mean '{options.target}'?", "targets", name)


def _known_targets(options: COptions) -> list[str]:
    boards = [name for name, own in options.targets.items() if options.run or own.run or own.build or own.memory]
    return ["host", *EMULATED, *boards]


def _unused_entries(options: COptions) -> Iterator[str]:
    """Sources under `targets` that the run would seem to have tested."""
    if options.target in options.targets:
        return
    for name, own in options.targets.items():
        if name not in _known_targets(options):
            yield f"target '{name}' is not built in and has no 'run' command, so its entry is not used"
        elif options.built_in and own.sources and name in EMULATED:
            yield f"it has sources only for {name}, so opconform's own kernels ran on {options.target}"


def _idle_flags(details: Mapping[str, str]) -> Iterator[str]:
    if "--coverage" in details["flags"].split():
        yield "--coverage among its flags reports nothing; drop it there, and give it to opconform"


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))


def _on_target(kernels: KernelSet, options: COptions) -> Backend:
    name = options.target
    if name != "host" and name not in EMULATED and not options.run:
        if name in options.targets:
            raise UserError(f"target {name} is not built in, so it is a board; give it a 'run' command")
        raise UserError(f"there is no target '{name}'; {suggestion(name, ['host', *EMULATED, *options.targets])}")
    if options.sanitize and (name != "host" or options.run):
        raise UserError("the sanitizers run on the host only; drop either sanitize or the target")
    if options.run:
        return board_backend(kernels, options)
    if name in EMULATED:
        return program_backend(kernels, EMULATED[name])
    return sanitized_backend(kernels) if options.sanitize else host_backend(kernels)
