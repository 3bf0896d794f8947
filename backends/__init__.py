"""The built-in backends. The harness finds them through entry points, as it finds a third party's."""

from pathlib import Path

DEVIATIONS = Path(__file__).parent / "deviations"
