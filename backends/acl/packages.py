"""Arm Compute Library from Debian 13's arm64 packages, unpacked into the cache. It changes nothing on the system."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from opconform.errors import UserError
from opconform.execute.cache import cache_folder

SUITE = "trixie"  # Debian 12 has 20.08, which lacks 3-D pooling
PACKAGES = ("libarm-compute43", "libarm-compute-dev", "libc6", "libstdc++6", "libgcc-s1")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
LIBRARIES = Path("usr/lib/aarch64-linux-gnu")
_VERSIONS = "versions.txt"


def root() -> Path:
    """The folder that holds the unpacked packages, whole or not at all."""
    return cache_folder() / f"acl-{SUITE}"


def version() -> str:
    """Of the library's package, such as 24.11+dfsg-3."""
    return dict(line.split() for line in (root() / _VERSIONS).read_text().splitlines())[PACKAGES[0]]


def set_up(mirror: str | None = None) -> Path:
    """Download and unpack the packages, unless that is done. Raises `UserError`."""
    if root().exists():
        return root()
    if not shutil.which("apt-get") or not KEYRING.exists():
        raise UserError("this needs apt and Debian's keys; on Debian or Ubuntu run: apt install debian-archive-keyring")
    mirror = mirror or _system_mirror()
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder(), prefix="acl-temporary-") as name:
        temporary = Path(name)
        _unpack(_download(mirror, temporary), temporary / "root")
        if not root().exists():  # another set-up may have finished first
            (temporary / "root").rename(root())
    return root()


def _system_mirror() -> str:
    """Where apt gets Debian's main archive. The security archive has another label."""
    listing = _run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"])
    if not listing.split():
        raise UserError("apt knows no Debian mirror; run apt-get update, or name one: make acl MIRROR=URL")
    return listing.split()[0]


def _download(mirror: str, folder: Path) -> list[Path]:
    """With lists and sources of its own, apt keeps the system's proxy settings and checks every signature."""
    for name in ("lists/partial", "cache/archives/partial", "empty"):
        (folder / name).mkdir(parents=True)
    (folder / "status").touch()
    (folder / "sources.list").write_text(f"deb [arch=arm64 signed-by={KEYRING}] {mirror} {SUITE} main\n")
    settings = {
        "APT::Architecture": "arm64",
        "Acquire::Languages": "none",
        "Dir::Cache": folder / "cache",
        "Dir::Etc::Preferences": folder / "status",
        "Dir::Etc::PreferencesParts": folder / "empty",
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "empty",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::Status": folder / "status",
    }
    # The system's hooks would act on the system's own lists and archives.
    (folder / "apt.conf").write_text("#clear APT::Update;\n#clear APT::Architectures;\n")
    apt = ["apt-get", "-qq", "-c", str(folder / "apt.conf"), *(f"-o{key}={value}" for key, value in settings.items())]
    _run([*apt, "update", "--error-on=any"])
    _run([*apt, "download", *PACKAGES], folder)
    return sorted(folder.glob("*.deb"))


def _unpack(archives: Sequence[Path], target: Path) -> None:
    for archive in archives:
        _run(["dpkg-deb", "--extract", str(archive), str(target)])
    (target / "lib").symlink_to("usr/lib")  # programs ask for /lib/ld-linux-aarch64.so.1
    (target / _VERSIONS).write_text("".join(_run(["dpkg-deb", "--show", str(archive)]) for archive in archives))


def _run(command: Sequence[str], folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"{command[0]} failed:\n{done.stderr.strip()}")
    return done.stdout
