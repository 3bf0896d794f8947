"""Shell completion, through the scripts that real shells load."""

import subprocess

import pytest

from opconform.backends.c.targets.programs import EMULATED
from opconform.cli.completion import TARGETS
from report_helpers import program, shell_environment

CONFIG = "backends: {Mine: {sources: k.c, targets: {corner: {}}}}\ntargets: {corvus: {}}\n"
# Outside a line editor the builtins that take the answers do not work, so these print what they are given.
SCRIPTS = {
    "bash": """
        eval "$(opconform completion bash)"; compopt() { echo "<files>"; }
        read -ra COMP_WORDS <<< "$LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _opconform_completion opconform; printf '%s\\n' "${COMPREPLY[@]}"
    """,
    "zsh": """
        compdef() {}; compadd() { print -l $completions }; _path_files() { print "<files>" }
        eval "$(opconform completion zsh)"; words=(${=LINE}); CURRENT=$#words; _opconform_completion
    """,
    "fish": 'opconform completion fish | source; complete --do-complete "$LINE"',
}


def complete(cli, line, **variables):
    """Asks as the script for bash does."""
    protocol = {"_OPCONFORM_COMPLETE": "bash_complete", "COMP_WORDS": f"opconform {line}"}
    return cli(env={**protocol, "COMP_CWORD": str(len(line.split(" "))), **variables})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("di", ["plain,diff"]),
        ("report r.json --ju", ["plain,--junit"]),
        ("run sp", ["file,sp"]),
        ("diff old.json ", ["file,"]),
        ("run --shard nonsense -b tflite-m", ["file,tflite-m", "plain,tflite-micro"]),
        ("shrink case -b mi", ["file,mi", "plain,mine"]),
        ("golden update --from NUM", ["file,NUM", "plain,numpy"]),
        ("run --config other.yaml -b the", ["file,the", "plain,theirs"]),
        ("run --profile gol", ["plain,golden"]),
        ("run --target cor", ["plain,corvus", "plain,corner", "plain,cortex-m4", "plain,cortex-m55"]),
    ],
)
def test_what_completes(cli, line, expected):
    cli.write("opconform.yaml", CONFIG)
    cli.write("other.yaml", "backends: {theirs: }")
    done = complete(cli, line)
    assert (done.status, done.stdout.split(), done.stderr) == (0, expected, "")


@pytest.mark.parametrize("content", [b"backends: [", b"- a", b"backends: 3", b"\xff\x00\xfe"])
def test_a_broken_configuration_is_passed_over_in_silence(cli, content):
    (cli.folder / "opconform.yaml").write_bytes(content)
    done = complete(cli, "run -b num")
    assert (done.status, done.stdout.split(), done.stderr) == (0, ["file,num", "plain,numpy"], "")


def test_completing_a_backend_imports_nothing_heavy(cli):
    cli.write("opconform.yaml", CONFIG)
    imports = complete(cli, "run -b ", PYTHONPROFILEIMPORTTIME="1").stderr.split()
    assert "click" in imports
    assert not {"numpy", "pydantic", "rich", "jinja2"} & set(imports)


@pytest.mark.parametrize("shell", SCRIPTS)
def test_a_real_shell_offers_backends_and_their_files(cli, shell):
    cli.write("numbers.py", "")
    environment = shell_environment(LINE="opconform run -b num", HOME=str(cli.folder))
    command = [program(shell), "-c", SCRIPTS[shell]]
    done = subprocess.run(command, cwd=cli.folder, env=environment, capture_output=True, text=True, timeout=120)
    assert sorted(done.stdout.split()) == ["numbers.py" if shell == "fish" else "<files>", "numpy"], done.stderr


def test_every_built_in_target_completes():
    assert set(TARGETS) == {"host", *EMULATED}
