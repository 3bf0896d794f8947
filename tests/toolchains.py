"""For tests that need a cross compiler and an emulator."""

import os
import shutil

import pytest

from opconform.backends.c.targets.programs import EMULATED


def require_target(name):
    """Skip where the tools are missing, except in CI, which must not pass without them."""
    platform = EMULATED.get(name)
    if platform and not (shutil.which(platform.compiler) and shutil.which(platform.emulator[0])):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs: apt install {platform.packages}")
