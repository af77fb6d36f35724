"""Headless Chromium, driven by the DevTools protocol over a pipe, so that it needs no driver and no port."""

import base64
import json
import os
import subprocess
from pathlib import Path

_FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    # Containers run as root, where the sandbox cannot start. The pages are our own files.
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
)
_NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
DESKTOP, PHONE = (1280, 800), (390, 760)


class Browser:
    """One tab. `problems` holds its uncaught errors and failed loads, `requests` what it asked for."""

    def __init__(self, program, profile):
        # Chromium reads commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 >/dev/null',
                "-",
                program,
                *_FLAGS,
                f"--user-data-dir={profile}",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._unread, self._sent, self._tab = b"", 0, {}
        self.problems, self.requests = [], []
        target = self.send("Target.createTarget", url="about:blank")
        self._tab = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def send(self, method, **parameters):
        self._sent += 1
        command = {"id": self._sent, "method": method, "params": parameters, **self._tab}
        os.write(self._process.stdin.fileno(), json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._sent:
            pass
        assert "error" not in message, message
        return message["result"]

    def open(self, path, window=DESKTOP, query=""):
        phone = window == PHONE
        size = dict(zip(("width", "height"), window, strict=True))
        self.send("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1 + phone, mobile=phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=2)
        self.problems, self.requests, self._loaded = [], [], False
        self.send("Page.navigate", url=Path(path).as_uri() + query)
        self._await_load()

    def follow(self, selector):
        self._loaded = False
        self._press(self.centre(selector))
        self._await_load()

    def run(self, script):
        answer = self.send("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_until(self, condition):
        self.run(f"""new Promise((done, fail) => {{
            setInterval(() => ({condition}) && done(), 10);
            setTimeout(() => fail(new Error("never came true")), 60000);
        }})""")
        self.settle()

    def settle(self):
        self.run(_NEXT_FRAME)

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def texts(self, selector):
        return self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.innerText)"
        )

    def centre(self, selector):
        return self.run(f"""{{
            const found = document.querySelector({json.dumps(selector)});
            found.scrollIntoView({{ block: "nearest", inline: "nearest" }});
            const {{ x, y, width, height }} = found.getBoundingClientRect();
            [x + width / 2, y + height / 2];
        }}""")

    def click(self, selector):
        self.drag(self.centre(selector))

    def drag(self, *points):
        """With the mouse's left button. One point is a click."""
        self._press(*points)
        self.settle()

    def touch(self, *moments):
        """Each moment is a list with a point for each finger."""
        for place, fingers in enumerate(moments):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            starts = not place or len(fingers) > len(moments[place - 1])
            self.send(
                "Input.dispatchTouchEvent", type="touchStart" if starts else "touchMove", touchPoints=points
            )
            self.settle()
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def key(self, key, **more):
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key, **(more if kind == "keyDown" else {}))
        self.settle()

    def type(self, selector, text):
        """Replace a field's text, and leave the field."""
        field = f"document.querySelector({json.dumps(selector)})"
        self.run(f"{field}.focus(), {field}.select()")
        self.send("Input.insertText", text=text)
        self.run(f"{field}.blur()")
        self.settle()

    def choose(self, selector, value):
        """Set a list or a slider, whose own parts are out of a page's reach."""
        self.run(f"""{{
            const field = document.querySelector({json.dumps(selector)});
            field.value = {json.dumps(value)};
            for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {{ bubbles: true }}));
        }}""")
        self.settle()

    def screenshot(self):
        """A PNG's bytes."""
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def close(self):
        # Chromium quits when its commands end.
        self._process.communicate()

    def _press(self, *points):
        moves = [("mouseMoved", each) for each in points[1:]]
        for kind, (x, y) in [("mousePressed", points[0]), *moves, ("mouseReleased", points[-1])]:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def _await_load(self):
        while not self._loaded:
            self._receive()
        self.settle()

    def _receive(self):
        while b"\0" not in self._unread:
            chunk = os.read(self._process.stdout.fileno(), 2**20)
            assert chunk, "Chromium has quit"
            self._unread += chunk
        line, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(line)
        match message.get("method"), message.get("params"):
            case "Page.loadEventFired", _:
                self._loaded = True
            case "Network.requestWillBeSent", {"request": {"url": url}}:
                self.requests.append(url)
            case ("Runtime.exceptionThrown", details) | (
                "Log.entryAdded",
                {"entry": {"level": "error"}} as details,
            ):
                self.problems.append(details)
        return message
