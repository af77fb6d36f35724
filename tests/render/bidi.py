"""Headless Chromium or Firefox, and a WebDriver BiDi connection to it on the loopback address."""

import json
import os
import re
import signal
from contextlib import ExitStack
from subprocess import PIPE, STDOUT, Popen

from websockets.sync.client import connect

# The programs that each browser needs, the one that is started first.
PROGRAMS = {"chromium": ("chromedriver", "chromium"), "firefox": ("firefox-esr",)}

_LISTENING = re.compile(r"(?:ws://127.0.0.1:|successfully on port )(\d+)")
_CHROMIUM_FLAGS = (
    "--headless",
    # Containers run as root, where the sandbox cannot start. The pages are our own files.
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "dom.w3c_touch_events.enabled": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    # A process for each site would take longer to start than most tests take.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Connection:
    """`on_event` hears each event that arrives while an answer is awaited."""

    def __init__(self, name, folder, on_event):
        self.downloads, self._on_event, self._sent = folder / "downloads", on_event, 0
        self.downloads.mkdir(parents=True)
        arguments, options = (_firefox if name == "firefox" else _chromium)(folder, self.downloads)
        with ExitStack() as stack:
            command = [PROGRAMS[name][0], *arguments]
            process = stack.enter_context(
                Popen(command, stdout=PIPE, stderr=STDOUT, text=True, start_new_session=True)
            )
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
            port = next(filter(None, map(_LISTENING.search, process.stdout)))[1]
            address = f"ws://127.0.0.1:{port}/session"
            self._socket = stack.enter_context(
                connect(address, proxy=None, max_size=None, ping_interval=None)
            )
            self.send("session.new", capabilities={"alwaysMatch": options})
            self.close = stack.pop_all().close

    def send(self, method, **parameters):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": parameters}))
        while (message := self.receive()).get("id") != self._sent:
            pass
        assert message["type"] == "success", message
        return message["result"]

    def receive(self):
        message = json.loads(self._socket.recv(timeout=90))
        if message["type"] == "event":
            self._on_event(message["method"], message["params"])
        return message


def _chromium(folder, downloads):
    flags = [*_CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    options = {"args": flags, "prefs": {"download.default_directory": str(downloads)}}
    return ["--port=0"], {"goog:chromeOptions": options}


def _firefox(folder, downloads):
    preferences = {**_FIREFOX_PREFERENCES, "browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    return ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"], {}
