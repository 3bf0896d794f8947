"""For tests of a runtime that has no wheel on some platforms. The extra `all` in pyproject.toml says on which."""

import tomllib

import pytest
from packaging.requirements import Requirement

from spec_helpers import ROOT

EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def extras_of_all(**platform):
    """What `.[all]` brings on this platform, or on one that differs from it in these environment markers."""
    requirements = map(Requirement, EXTRAS["all"])
    return {extra for r in requirements if not r.marker or r.marker.evaluate(platform) for extra in r.extras}


_OPTIONAL = {"tflite-micro": "micro", "onert": "onert"}
WITHOUT_WHEEL = {backend for backend, extra in _OPTIONAL.items() if extra not in extras_of_all()}


def needs_wheel(backend):
    return pytest.mark.skipif(backend in WITHOUT_WHEEL, reason=f"{backend} has no wheel for this Python or processor")
