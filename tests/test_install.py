"""Installed from a wheel or a git URL, opconform works with no checkout in sight."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from wheels import EXTRAS, extras_of_all

CHECKOUT = Path(__file__).parents[1]
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="installs the files that git tracks")


def call(*command, cwd):
    # Under a git hook, GIT_DIR and its like would point git back at the checkout.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_repository(folder):
    for name in call("git", "ls-files", "-z", cwd=CHECKOUT).split("\0")[:-1]:
        if os.path.lexists(CHECKOUT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name, follow_symlinks=False)
    call("git", "init", cwd=folder)
    call("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    call("git", *identity, "commit", "-m", "Copy the checkout", cwd=folder)


def make_venv(folder):
    """It borrows our dependencies. Python reads no .pth file among them, so our editable install stays out."""
    venv.create(folder, symlinks=True)
    (site,) = folder.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return site


def data_files(package):
    folders = ("specs", "golden", "backends", "reports")
    files = (path for folder in folders for path in (package / folder).rglob("*") if path.is_file())
    return {path.relative_to(package) for path in files if path.suffix not in (".pyc", ".md")}


@pytest.mark.parametrize("form", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_runs_the_built_in_suite(cli, tmp_path_factory, form):
    repository, environment = tmp_path_factory.mktemp("repository"), tmp_path_factory.mktemp("venv")
    copy_repository(repository)
    shipped = data_files(repository / "harness/opconform")
    package, python = make_venv(environment) / "opconform", environment / "bin/python"
    source = f"git+{repository.as_uri()}"
    if form == "wheel":  # by way of an sdist, as a release is built
        call(sys.executable, "-m", "build", "--no-isolation", cwd=repository)
        (source,) = repository.glob("dist/*.whl")
    call(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", "--no-compile", source, cwd=cli.folder)
    shutil.rmtree(repository)
    assert data_files(package) == shipped

    # A mark that only the installed copy has.
    with (package / "reports/html/page.html").open("a") as template:
        template.write("<!-- the installed template -->")
    stem = min(path.stem for path in (package / "golden").glob("*.txt") if "mul" in path.stem.split("_"))

    env = {"OPCONFORM_CACHE": str(cli.folder / "cache"), "PYTHONPATH": ""}
    spy = cli.write("spy.sh", 'echo "$@" >> compiled; exec cc "$@"')
    outcome = cli("run", "-k", f"{stem}/", env=env | {"CC": f"sh {spy}"}, program=[environment / "bin/opconform"])
    assert outcome.status == 0, outcome.output
    passed = {(r["backend"], r["expected_from"]) for r in outcome.results if r["status"] == "pass"}
    assert passed >= {("numpy", "golden"), ("tflite", "golden"), ("c", "golden")}
    assert str(package / "backends/c/kernels") in (cli.folder / "compiled").read_text()
    assert "the installed template" in (cli.folder / "opconform-report/report.html").read_text(encoding="utf-8")

    (package / "golden" / f"{stem}.txt").write_text("emptied")
    damaged = cli("run", "-k", f"{stem}/", env=env, program=[environment / "bin/opconform"])
    assert (damaged.status, str(package / "golden") in damaged.stderr) == (2, True)


@pytest.mark.parametrize(
    ("python", "machine", "left_out"),
    [
        ("3.11", "x86_64", set()),
        ("3.12", "x86_64", set()),
        ("3.13", "x86_64", {"onert"}),
        ("3.12", "aarch64", {"micro"}),
        ("3.14", "aarch64", {"micro", "onert"}),
    ],
)
def test_all_is_every_extra_that_has_a_wheel(python, machine, left_out):
    found = extras_of_all(sys_platform="linux", python_version=python, platform_machine=machine)
    assert found == set(EXTRAS) - {"all", "dev", "pytorch", "executorch"} - left_out  # PyTorch may bring all of CUDA
