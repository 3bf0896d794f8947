"""Source files in C and its neighbours."""

from pathlib import Path

import opconform

INCLUDE = (Path(opconform.__file__).parent / "backends" / "c" / "include").resolve()  # the folder of opconform.h

# As compilers read them, so the letter case counts: .C is C++, and .S is preprocessed.
SUFFIXES = {
    ".c": "c",
    **dict.fromkeys((".cc", ".cpp", ".cxx", ".c++", ".C", ".CPP"), "c++"),
    **dict.fromkeys((".s", ".S", ".sx"), "assembly"),
}


def language(path: Path) -> str | None:
    return SUFFIXES.get(path.suffix)
