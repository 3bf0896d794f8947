"""For tests that need an outside program, such as a cross compiler or an emulator."""

import os
import shutil

import pytest

from opconform.backends.c.targets.programs import EMULATED


def missing(what):
    """Skip the test, except in CI, which must not pass without it."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs: {what}")


def emulated(*values):
    """One row of `parametrize` that needs an emulator."""
    return pytest.param(*values, marks=pytest.mark.needs("emulator"))


def require_target(name):
    platform = EMULATED.get(name)
    if platform and not (shutil.which(platform.compiler) and shutil.which(platform.emulator[0])):
        missing(f"apt install {platform.packages}")
