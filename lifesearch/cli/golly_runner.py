"""Run lifesearch for the Golly script, and stop it when standard input closes.

Lua cannot end a process, but it can close a pipe. The arguments are a working folder, then lifesearch's.
Installed scripts name this file by its path, so it must stay here.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path


def main(folder: str, *arguments: str) -> int:
    # These may have been set for the Python that runs Golly's own scripts.
    variables = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "PYTHONPATH")
    }
    if (root := str(Path(__file__).parents[2])) not in sys.path:
        variables["PYTHONPATH"] = root
    command = [sys.executable, "-P", "-m", "lifesearch", *arguments]
    search = subprocess.Popen(command, cwd=folder, env=variables, stdin=subprocess.DEVNULL)

    def stop_when_closed() -> None:
        os.read(sys.stdin.fileno(), 1)
        search.terminate()

    threading.Thread(target=stop_when_closed, daemon=True).start()
    return search.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
