"""A tab of a real browser, used through its mouse, touch and keyboard events."""

import base64
import json
import time
from pathlib import Path

from tests.render.bidi import Connection

_NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
DESKTOP, PHONE, TURNED_PHONE = (1280, 800), (390, 760), (844, 390)
_KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "Left": "\ue012",
    "Up": "\ue013",
    "Right": "\ue014",
    "Down": "\ue015",
}


class Browser:
    """`problems` holds its uncaught errors and failed loads, `requests` what it asked for."""

    def __init__(self, name, folder):
        self.name, self.problems, self.requests, self._window = name, [], [], None
        self._connection = Connection(name, folder, self._hear)
        self._tab = self._connection.send("browsingContext.create", type="tab")["context"]
        events = ["log.entryAdded", "network.beforeRequestSent", "network.fetchError"]
        self._connection.send("session.subscribe", events=events, contexts=[self._tab])

    def open(self, path, window=DESKTOP, query=""):
        self.resize(window)
        self.problems, self.requests = [], []
        self._send("browsingContext.navigate", url=Path(path).as_uri() + query, wait="complete")
        self.settle()

    def resize(self, window):
        if window != self._window:
            self._window, size = window, dict(zip(("width", "height"), window, strict=True))
            self._send("browsingContext.setViewport", viewport=size)
            self.wait_until(f"innerWidth === {window[0]} && innerHeight === {window[1]}")

    def reload(self):
        self._send("browsingContext.reload", wait="complete")
        self.settle()

    def follow(self, selector):
        self._leave(lambda: self._press(self.centre(selector)))

    def back(self):
        self._leave(lambda: self._send("browsingContext.traverseHistory", delta=-1))

    def run(self, script):
        """The value of the last statement, as JSON holds it."""
        expression = (
            f"Promise.resolve((0, eval)({json.dumps(script)})).then((it) => JSON.stringify(it ?? null))"
        )
        answer = self._connection.send(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_until(self, condition):
        self.run(f"""new Promise((done, fail) => {{
            const timer = setInterval(() => ({condition}) && done(clearInterval(timer)), 10);
            setTimeout(() => fail(new Error("never came true")), 30000);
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
        """Each moment is a list with a point for each finger. All are lifted at the end."""
        fingers = []
        for finger in range(len(moments[-1])):
            points = [each[finger] for each in moments if finger < len(each)]
            waits = [{"type": "pause"}] * 2 * (len(moments) - len(points))
            steps = [_move(points[0]), _DOWN]
            for point in points[1:]:
                steps += [_move(point), {"type": "pause", "duration": 20}]
            fingers.append(_pointer(f"finger {finger}", "touch", [*waits, *steps, _UP]))
        self._send("input.performActions", actions=fingers)
        self.settle()

    def key(self, *chords):
        """Each is a key or keys that are held together, such as "n", "Tab" or "Control+v"."""
        steps = []
        for chord in chords:
            keys = [_KEYS.get(each, each) for each in chord.split("+")]
            steps += [{"type": "keyDown", "value": each} for each in keys]
            steps += [{"type": "keyUp", "value": each} for each in reversed(keys)]
        self._send("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])
        self.settle()

    def type(self, selector, text):
        """Replace a field's text, and leave the field."""
        self.run(f"""{{
            const field = document.querySelector({json.dumps(selector)});
            field.focus();
            field.select();
            document.execCommand("insertText", false, {json.dumps(text)});
            field.blur();
        }}""")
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
        return base64.b64decode(self._send("browsingContext.captureScreenshot")["data"])

    def downloaded(self, name):
        """The text of a file, once it is whole."""
        path = self._connection.downloads / name
        _poll(lambda: path.exists() and path.stat().st_size)
        text = path.read_text("utf-8")
        path.unlink()
        return text

    def close(self):
        self._connection.close()

    def _send(self, method, **parameters):
        return self._connection.send(method, context=self._tab, **parameters)

    def _press(self, *points):
        steps = [_move(points[0]), _DOWN, *map(_move, points[1:]), _UP]
        self._send("input.performActions", actions=[_pointer("mouse", "mouse", steps)])

    def _leave(self, action):
        """A page that comes out of the browser's cache sends no load event, so the address is watched."""
        before = self.run("location.href")
        action()

        def has_arrived():
            try:
                return self.run(
                    f"location.href !== {json.dumps(before)} && document.readyState === 'complete'"
                )
            except AssertionError:  # The old page went away while it was asked.
                return False

        _poll(has_arrived)
        self.settle()

    def _hear(self, method, details):
        if method == "network.beforeRequestSent":
            self.requests.append(details["request"]["url"])
        elif method == "network.fetchError" or details["level"] == "error":
            self.problems.append(details)


_DOWN, _UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def _move(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1])}


def _pointer(name, kind, steps):
    return {"type": "pointer", "id": name, "parameters": {"pointerType": kind}, "actions": steps}


def _poll(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
