import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from lifesearch.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_catalog(tmp_path, monkeypatch):
    path = tmp_path / "catalog.sqlite"
    monkeypatch.setenv("LIFESEARCH_CATALOG", str(path))
    return path


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.lines
        return only

    def refused(self, cause):
        """Whether this was bad input, told in one line that names the cause."""
        return self.status == 2 and not self.out and len(self.err.splitlines()) == 1 and cause in self.err


@pytest.fixture
def lifesearch(tmp_path, monkeypatch, capfd):
    """Run the command in this process, in an empty folder. Its workers see what a test has patched."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        capfd.readouterr()
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as piped,
            monkeypatch.context() as patched,
        ):
            piped.write(stdin)
            piped.seek(0)
            piped.buffer.raw.name = "<stdin>"
            patched.setattr(sys, "stdin", piped)
            status = main.run(list(map(str, arguments)))
        return Outcome(status, *capfd.readouterr())

    return run


@pytest.fixture
def as_process(tmp_path):
    """Like `lifesearch`, but as a process of its own, which takes half a second longer."""

    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "lifesearch", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False
        )
        return Outcome(done.returncode, done.stdout, done.stderr)

    return run
