"""Installing the script, and the runner that it starts. `scripts/check_golly` runs the script in Golly."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest


def installed(script):
    """The Python, the runner and the options, as Lua reads them."""
    block = re.search(r"(?s)local installation = \{\n(.*?)\n\}\n", Path(script).read_text("ascii"))[1]
    strings = re.findall(rb'"([^"\n]*)"', block.encode())
    assert not any(re.search(rb"\\(?!\d{3})", each) for each in strings)
    return [os.fsdecode(re.sub(rb"\\(\d{3})", lambda code: bytes([int(code[1])]), each)) for each in strings]


def start_runner(lifesearch, folder, *arguments):
    python, runner, *options = installed(lifesearch("golly", "scripts").out.strip())
    command = [python, "-E", "-P", runner, folder, *arguments, *options]
    return subprocess.Popen(command, env={}, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("system", "folder"), [("linux", ".golly/Scripts"), ("darwin", "Application Support/Golly/Scripts")]
)
def test_it_installs_in_gollys_folder(lifesearch, tmp_path, monkeypatch, system, folder):
    import platformdirs.macos

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platformdirs, "PlatformDirs", platformdirs.macos.MacOS)
    done = lifesearch("golly")
    assert done.status == 0 and "Run Script" in done.err
    assert done.out.startswith(str(tmp_path)) and done.out.endswith(f"{folder}/lifesearch.lua\n")
    assert installed(done.out.strip())[0] == sys.executable


def test_paths_stay_text(lifesearch, tmp_path, monkeypatch):
    awkward = 'it\'s "a" \\1 ]] $HOME\né'
    monkeypatch.setattr(sys, "executable", f"/{awkward}/python")
    assert lifesearch("golly", awkward, "--catalog", awkward + "2", "--timeout", 7, "--no-save").status == 0
    python, _, *options = installed(tmp_path / awkward / "lifesearch.lua")
    assert python == sys.executable
    assert options == ["--timeout=7", f"--catalog={tmp_path / awkward}2", "--no-save"]


def test_an_unchanged_script_is_replaced(lifesearch):
    lifesearch("golly", ".")
    assert lifesearch("golly", ".", "--timeout", 9).status == 0
    assert "--timeout=9" in installed("lifesearch.lua")


@pytest.mark.parametrize("was_installed", [False, True])
def test_a_users_own_script_is_kept(lifesearch, was_installed):
    if was_installed:
        lifesearch("golly", ".")
    with (script := Path("lifesearch.lua")).open("a") as file:
        file.write("-- mine\n")
    before = script.read_bytes()
    assert lifesearch("golly", ".").refused("--force") and script.read_bytes() == before
    assert lifesearch("golly", ".", "--force").status == 0 and b"-- mine" not in script.read_bytes()


def test_bad_input_installs_nothing(lifesearch):
    Path("file").touch()
    assert lifesearch("golly", "file").refused("is a file")
    assert lifesearch("golly", "new", "--timeout", -1).refused("timeout") and not Path("new").exists()


def test_the_runner_needs_no_environment(lifesearch, tmp_path):
    (tmp_path / "selection.rle").write_text("3o!")
    (tmp_path / "click.py").write_text("raise SystemExit('a script of the user was imported')")
    with start_runner(lifesearch, tmp_path, "classify", "selection.rle") as runner:
        assert "blinker" in runner.stdout.read() and runner.wait() == 0


def test_closing_the_runners_input_stops_the_search(lifesearch, tmp_path):
    with start_runner(lifesearch, tmp_path, "father", "--text", "HELLO", "-g", "30") as runner:
        # This returns only when every process that holds the output has ended.
        assert runner.communicate(timeout=20)[0] == "" and runner.returncode != 0
