"""The README's and the tutorials' commands do what they show, and every link in the manual leads somewhere."""

import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from report_helpers import shell_environment
from spec_helpers import ROOT
from toolchains import require_target

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/README.md")])
SET_UP = ("python3 -m venv", "pip install", "make run", "make test", "source .venv")  # the test runs in their result


def blocks(page):
    """Each fenced block's language, the file that it names, and its text."""
    fences = (token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.type == "fence")
    return [(*re.match(r'(\w*)(?: title="(.*)")?', fence.info).groups(), fence.content) for fence in fences]


class Reader:
    """Follows a page in a folder that stands for a clone."""

    def __init__(self, folder):
        self.folder, self.commands = folder, 0
        shutil.copytree(ROOT / "examples", folder / "examples")

    def follow(self, page):
        for language, file, text in blocks(page):
            if language == "diff":
                self.edit(self.folder / file, text.splitlines())
            elif file:
                (self.folder / file).write_text(text)
            elif language == "sh":
                for command in (line for line in text.splitlines() if not line.startswith(SET_UP)):
                    assert self.run(command).returncode == 0, command
            elif language == "console":
                self.compare(*text.removeprefix("$ ").split("\n", 1))

    def edit(self, path, lines):
        for old, new in zip(lines[::2], lines[1::2], strict=True):
            assert path.read_text().count(f"{old[1:]}\n") == 1
            path.write_text(path.read_text().replace(f"{old[1:]}\n", f"{new[1:]}\n"))

    def run(self, command):
        self.commands += 1
        done = subprocess.run(
            command, shell=True, cwd=self.folder, env=shell_environment(), capture_output=True, text=True
        )
        if entered := re.search(r"&& cd (\S+)", command):
            self.folder /= entered[1]
        return done

    def compare(self, command, shown):
        done = self.run(command)
        pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
        assert re.search(pattern, done.stdout, re.S), f"{command}\n{done.stdout}{done.stderr}"
        assert done.returncode == ("Does not conform" in shown), done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("name", "commands"), [("kernels", 5), ("runtime", 7), ("model", 6)])
def test_a_tutorial_goes_as_it_is_written(tmp_path, name, commands):
    require_target("cortex-m55" if name == "kernels" else "host")
    reader = Reader(tmp_path)
    reader.follow(ROOT / f"docs/tutorials/{name}.md")
    assert reader.commands == commands


@pytest.mark.slow
def test_the_readmes_commands_go_as_they_are_written(tmp_path):
    reader = Reader(tmp_path)
    reader.follow(ROOT / "README.md")
    assert reader.commands >= 3


def anchors(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    titles = (tokens[i + 1].content for i, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_a_heading():
    headings, broken = {page: anchors(page) for page in PAGES}, []
    for page in PAGES:
        inline = [
            child
            for token in MarkdownIt().enable("table").parse(page.read_text("utf-8"))
            for child in token.children or ()
        ]
        for link in filter(None, (token.attrs.get("href") or token.attrs.get("src") for token in inline)):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if "://" not in link and not (target.exists() and (not anchor or anchor in headings.get(target, ()))):
                broken.append((page.name, link))
    assert broken == []
