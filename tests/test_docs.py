"""Each page's `sh` and `python` examples run, in order, in an empty folder. Slow ones are marked `text`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@each_page
def test_the_examples_run(page, tmp_path):
    variables = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    scripts = [
        ["bash", "-eo", "pipefail", "-c", each] for each in blocks(page, "sh") if "lifesearch " in each
    ]
    scripts = [each for each in scripts if not re.search(r"scripts/|pip ", each[-1])]
    for command in [*scripts, [sys.executable, "-c", "\n".join(blocks(page, "python"))]]:
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        assert done.returncode == 0, (command[-1], done.stderr.decode())


def test_the_readmes_first_commands_run_in_the_checkout():
    command = ["bash", "-e", "-c", blocks(ROOT / "README.md", "sh")[0]]
    said = subprocess.check_output(command, cwd=ROOT, stdin=subprocess.DEVNULL, encoding="utf-8")
    for words in (
        "Garden of Eden, proved: this 10x10",
        "a father but no grandfather",
        "Period-30 oscillator",
    ):
        assert words in said


@each_page
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles]
