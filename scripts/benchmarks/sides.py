"""The two that are compared: this checkout, and a commit of its repository in a venv of its own."""

import subprocess
import sys
from pathlib import Path

import platformdirs
from benchmarks.harness import Side, clean_environment

ROOT = Path(__file__).resolve().parents[2]


def checkout() -> Side:
    """pip gives the baseline its byte code, so the checkout gets it too."""
    _output(sys.executable, "-m", "compileall", "-q", ROOT / "lifesearch")
    return Side(Path(sys.executable), ROOT / "lifesearch")


def baseline(commit: str) -> Side:
    """It is installed once for each commit and version of Python, in the user's cache folder."""
    digest = _output("git", "-C", ROOT, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}")
    venv = platformdirs.user_cache_path("lifesearch-benchmark") / f"{digest}-{sys.implementation.cache_tag}"
    python, archive, finished = venv / "bin/python", venv / "source.tar.gz", venv / "finished"
    if not finished.exists():
        print(f"Installing {commit} in {venv}. This happens once, and takes about a minute.", file=sys.stderr)
        _output(sys.executable, "-m", "venv", "--clear", venv)
        _output("git", "-C", ROOT, "archive", "--prefix=source/", "--output", archive, digest)
        _output(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", archive)
        finished.touch()
    # With -I, only the venv itself can supply the package.
    return Side(python, Path(_output(python, "-I", "-c", "import lifesearch; print(*lifesearch.__path__)")))


def _output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True, env=clean_environment()).strip()
