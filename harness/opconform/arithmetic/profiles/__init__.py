"""A profile picks the arithmetic that a backend is held to, case by case.

Any module here, and any plugin, adds profiles by setting `PROFILES`. Where the arithmetic depends on the CPU or on the
runtime's version, a profile has several variants, and one of them must fit a whole run.

A profile's name may go on with behaviours and with changed steps, and further profiles may follow for some operators
and types: `xnnpack+winograd, golden+rescale=single_rounding for conv int8:avx2`. The variant comes last.

A module that declares steps may say beside them who takes which, in `PROFILE_RULES`. Those rules come last:

    PROFILE_RULES = [(("xnnpack", "onnxruntime:arm64"), rule("my_op", STEP.to(function)))]
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from opconform.arithmetic import CHOICES, Pick, Step
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.profiles.rules import EVERY_OPERATOR, Rule, Rules, admitting, rule
from opconform.core.scope import Scope
from opconform.errors import UserError, suggestion
from opconform.registry import registered, registered_by_name, table

__all__ = ["Pick", "Variants", "parts_of", "pinned", "profiles", "steps", "variants_of"]

Variants = Mapping[str, Pick]  # by name, the most common first; a lone variant is called ""

PROFILES = {"golden": Rules()}


@table
def profiles() -> Mapping[str, Variants]:
    found = registered_by_name(__name__, "PROFILES", "a profile")
    names = sorted(found, key=lambda name: (name != "golden", name))
    merged = {name: dict(_as_variants(name, found[name])) for name in names}
    for module, entries in registered("opconform.arithmetic", "PROFILE_RULES"):
        for profile, rules in ((profile, rules) for profiles, rules in entries for profile in profiles):
            name, _, variant = profile.partition(":")
            if name not in merged or (variant and variant not in merged[name]):
                raise UserError(f"{module.__file__}: PROFILE_RULES names '{profile}', which is no profile or variant")
            for each in [variant] if variant else list(merged[name]):
                merged[name][each] = _then(merged[name][each], rules)
    return merged


def _then(first: Pick, rules: Rule | Rules) -> Pick:
    if isinstance(first, Rules):
        return Rules(first, rules)
    later = Rules(rules)
    return lambda case, arithmetic: later(case, first(case, arithmetic))


def _as_variants(name: str, profile: Pick | Variants) -> Variants:
    variants = profile if isinstance(profile, Mapping) else {"": profile}
    if not variants or not all(map(callable, variants.values())):
        raise UserError(f"profile {name} must be Rules(...), or a mapping from each variant's name to its Rules")
    if any(word != word.lower() or ":" in word for word in (name, *variants)):
        raise UserError(f"profile {name} needs names in lower case, without a colon")
    return variants


@table
def variants_of(profile: str) -> Variants:
    """The variants of the profile `name`, or the one that `name:variant` pins."""
    whole, _, variant = profile.lower().partition(":")
    if rest := re.search("[+,].*", variant):
        raise UserError(f"the variant of a profile comes last; write {whole}{rest[0]}:{variant[: rest.start()]}")
    parts = [(scope, _changed(text)) for scope, text in parts_of(whole)]
    names = list(dict.fromkeys(name for _, own in parts for name in own if name)) or [""]
    if variant and variant not in names:
        raise UserError(f"profile {whole} has no variant '{variant}'; {suggestion(variant, filter(None, names))}")
    return {name: _by_scope(parts, name) for name in ([variant] if variant else names)}


def parts_of(profile: str) -> list[tuple[Scope, str]]:
    """Split a profile into those for some cases, of which the first that fits counts, and the one for all others."""
    general, *others = (part.strip() for part in profile.partition(":")[0].split(","))
    if " for " in general:
        general, others = "golden", [general, *others]
    for part in (part for part in others if " for " not in part):
        raise UserError(f"a further profile needs its operators or types, as in '{part} for softmax int16'")
    return [
        *((Scope.of(part.partition(" for ")[2]), part.partition(" for ")[0]) for part in others),
        (Scope(), general),
    ]


def _by_scope(parts: Sequence[tuple[Scope, Variants]], variant: str) -> Pick:
    picks = [(scope, own.get(variant) or next(iter(own.values()))) for scope, own in parts]
    if len(picks) == 1:
        return picks[0][1]
    return lambda case, arithmetic: next(pick for scope, pick in picks if scope.holds(case))(case, arithmetic)


def _changed(text: str) -> Variants:
    """Read a profile with what follows its plus signs. Alone, that stands for `golden` with it."""
    name, *changes = (word.strip() for word in text.split("+"))
    if name not in profiles() and (name in tuple(Behaviour) or "=" in name):
        name, changes = "golden", [name, *changes]
    if name not in profiles():
        raise UserError(f"there is no profile '{name}'; {suggestion(name, [*profiles(), *Behaviour])}")
    added = rule(EVERY_OPERATOR, *map(_change, changes))
    return {variant: _then(pick, added) if changes else pick for variant, pick in profiles()[name].items()}


def _change(word: str) -> Pick:
    if word in tuple(Behaviour):
        return admitting(Behaviour(word))
    name, equals, choice = (part.strip() for part in word.partition("="))
    if not equals:
        raise UserError(f"there is no behaviour '{word}' to add to a profile; {suggestion(word, Behaviour)}")
    if name not in steps():
        raise UserError(f"there is no step '{name}' to change; {suggestion(name, steps())}")
    if choice not in (choices := CHOICES[step := steps()[name]]):
        raise UserError(f"step {name} has no choice '{choice}'; {suggestion(choice, choices)}")
    return lambda case, arithmetic: arithmetic.without_tail().using(step, choices[choice])


def steps() -> Mapping[str, Step[Any]]:
    """List the steps that a profile's name can change."""
    profiles()
    return dict(sorted({step.name.lower().replace(" ", "_"): step for step in CHOICES}.items()))


def pinned(profile: str, variant: str) -> str:
    """The name that stands for this one variant of the profile."""
    return f"{profile.partition(':')[0].lower()}:{variant}".removesuffix(":")
