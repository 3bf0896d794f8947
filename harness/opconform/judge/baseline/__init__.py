"""A baseline: the failures that a team knows of, and the cases that ran. docs/guides/ci.md has the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opconform.core.result import BackendRecord, Result
from opconform.judge.symptoms import UNJUDGED, spoils_output

FORMAT = 2
ANY = "*"
NO_DIGEST = "-"  # the values are right, or there are none

Key = tuple[str, str]  # a case's id, and the name of a backend's build

_CHECKS = ("sanitize", "misalign")


def build_name(backend: BackendRecord) -> str:
    """The backend's name with what else decides its failures, as in `mine@cortex-m4+misalign`."""
    target = backend.details.get("target", "host")
    checks = [check for check in _CHECKS if backend.details.get(check)]
    return "+".join([backend.name if target == "host" else f"{backend.name}@{target}", *checks])


@dataclass(frozen=True)
class Entry:
    status: str
    digest: str
    symptoms: tuple[str, ...] = ()
    reason: str = ""
    comments: tuple[str, ...] = ()  # whole lines above it

    @property
    def is_open(self) -> bool:
        """Whether it also excuses failures other than the recorded one."""
        return self.digest == ANY or not {ANY, UNJUDGED}.isdisjoint(self.symptoms)

    def change(self, result: Result) -> str:
        """How a failure departs from this one. Empty if it does not."""
        if self.status != result.status:
            return f"the baseline has the status {self.status}"
        if self.symptoms not in ((ANY,), result.symptoms):
            was, now = ("; ".join(each) or "wrong values only" for each in (self.symptoms, result.symptoms))
            return f"the baseline has {was}, and now there is {now}"
        if self.digest in (ANY, result.digest or NO_DIGEST):
            return ""
        if self.digest != NO_DIGEST:
            return "the baseline has another output"
        # Format 1 kept no digest beside a misuse of memory, and some misuses always come with wrong values.
        return "" if ANY in self.symptoms and spoils_output(result.symptoms) else "the baseline has no wrong values"

    def updated(self, result: Result) -> "Entry":
        """A `*` for the digest is the user's, and stays."""
        varies = self.digest == ANY and self.status == result.status
        digest = ANY if varies else result.digest or NO_DIGEST
        return replace(self, status=result.status, digest=digest, symptoms=result.symptoms)


@dataclass(frozen=True)
class Baseline:
    failures: Mapping[Key, Entry] = field(default_factory=dict)
    ran: frozenset[Key] = frozenset()  # without a failure
    comments: tuple[str, ...] = ()  # whole lines that stand above no entry
    format: int = FORMAT

    def name_for(self, backend: BackendRecord) -> str:
        """Format 1 did not tell builds apart, so its entries hold for all of a backend's."""
        return backend.name if self.format == 1 else build_name(backend)

    def migrated(self, backends: Iterable[BackendRecord]) -> "Baseline":
        """In today's format. The entries of format 1 become those of the plain builds, and of these ones too."""
        copies = {backend.name: build_name(backend) for backend in backends} if self.format == 1 else {}
        failures = {(id, copies[name]): entry for (id, name), entry in self.failures.items() if name in copies}
        ran = {(id, copies[name]) for id, name in self.ran if name in copies}
        return Baseline({**failures, **self.failures}, self.ran | ran, self.comments)

    def builds(self) -> set[str]:
        return {build for _, build in (*self.failures, *self.ran)}

    def apply(self, result: Result, build: str) -> Result:
        """The result as the gate sees it."""
        key = result.case, build
        entry = self.failures.get(key)
        if result.status == "unsupported" and (entry or key in self.ran):
            was = f"was {entry.status}" if entry else "passed"
            return replace(
                result, fatal=True, baseline=f"it {was} when the baseline was recorded, and is now unsupported"
            )
        if entry and result.status == "pass":
            return replace(result, status="xpass", baseline=entry.reason or "recorded")
        if entry and result.failed and (change := entry.change(result)):
            return replace(result, baseline=f"changed: {change}")
        if entry and result.failed:
            return replace(result, status="xfail", baseline=entry.reason or "recorded")
        return result

    def updated(self, backend: BackendRecord, results: Sequence[Result], whole: bool) -> "Baseline":
        """With one backend's results. If their specs ran `whole`, those specs' other cases are gone.

        A spec that has no case in common with the entries may be another of the same name, so it removes none.
        """
        build = build_name(backend)
        known = (r.case for r in results if (r.case, build) in self.failures or (r.case, build) in self.ran)
        specs = {case.partition("/")[0] for case in known if whole}

        def is_gone(key: Key) -> bool:
            return key[1] == build and key[0].partition("/")[0] in specs

        failures = {key: entry for key, entry in self.failures.items() if not is_gone(key)}
        ran = {key for key in self.ran if not is_gone(key)}
        for result in results:
            key = result.case, build
            failures.pop(key, None)
            ran.discard(key)
            if result.failed:
                first = Entry("", "", reason=" ".join(result.cause.split()))
                failures[key] = self.failures.get(key, first).updated(result)
            elif result.status != "unsupported":
                ran.add(key)
        orphans = (line for key, entry in self.failures.items() if key not in failures for line in entry.comments)
        return Baseline(failures, frozenset(ran), (*self.comments, *orphans))
