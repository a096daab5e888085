"""Drives the viewer as a user would: in Chromium through Playwright, and in Firefox through Marionette."""

import json
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

# Everything but the map, whose markers would make each search slow.
CONTROLS = "#bar, #side, #door, dialog, #corner, #floors, #zoom, #messages, #blank"


class Visitor:
    """A browser tab. Each action waits until the page has settled."""

    def __init__(self, page, url, token):
        self.page, self._url, self._token = page, url, token

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]:not(:has([aria-busy=true]))", state="attached")
        return self

    def open(self, query=""):
        self.page.goto(f"{self._url}/{query}" + (f"#token={self._token}" if self._token else ""))
        return self.settle()

    def go(self, query):
        """Go to another view as the browser's Back and Forward do, without loading the page again."""
        script = "url => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')) }"
        self.page.evaluate(script, query)
        return self.settle()

    def control(self, name):
        """The button or link with this name. An open dialog hides all others."""
        scope = self.page.locator("dialog" if self.page.query_selector("dialog") else CONTROLS)
        named = {"name": name, "exact": True}
        return scope.get_by_role("button", **named).or_(scope.get_by_role("link", **named)).first

    def click(self, *names):
        for name in names:
            self.control(name).click()
            self.settle()

    def field(self, label):
        return self.page.locator(CONTROLS).get_by_label(label, exact=True).last

    def type(self, label, text, then="Tab"):
        self.field(label).fill(text)
        self.field(label).press(then)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def point(self, drawing, x, y, lift=0):
        """Where on the screen the picture's frame puts a point of the map."""
        box, frame = self.page.locator("#sheet").bounding_box(), drawing["frame"]
        (a, b, c, d, e, f), scale = frame["matrix"], box["width"] / frame["width"]
        return box["x"] + (a * x + c * y + e) * scale, box["y"] + (b * x + d * y + f - lift) * scale

    def click_cell(self, drawing, x, y, lift=0):
        self.page.mouse.click(*self.point(drawing, x, y, lift))
        self.settle()

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()
        self.settle()

    def text(self, selector):
        return self.page.text_content(selector)

    def count(self, selector):
        return self.page.locator(selector).count()

    def shows(self, words):
        """Whether the words are anywhere in the page, its pictures included."""
        sources = "all => all.map(each => (each.shadowRoot ?? each).innerHTML).join()"
        return words in self.page.locator("html, .picture").evaluate_all(sources)

    @contextmanager
    def stalling(self, pattern):
        """Requests that match get no answer within the block."""
        stalled = []
        self.page.route(pattern, lambda route: stalled.append(route))
        yield stalled
        for route in stalled:
            route.continue_()
        self.page.unroute(pattern)
        self.settle()

    @property
    def query(self):
        return {key: " ".join(values) for key, values in parse_qs(urlsplit(self.page.url).query).items()}

    @property
    def crumbs(self):
        return self.page.locator("#crumbs > :is(a, h1)").all_text_contents()

    @property
    def focused(self):
        return self.page.evaluate("document.activeElement.id || document.activeElement.textContent")


@contextmanager
def firefox(program, profile, until):
    """A function that sends a WebDriver command to Firefox. Playwright drives only its own build."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = int(until(lambda: announced.exists() and announced.read_text()))
            with socket.create_connection(("127.0.0.1", port), 120) as link, link.makefile("rb") as stream:

                def receive():
                    length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                    return json.loads(stream.read(int(length)))

                def send(name, **parameters):
                    message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                    link.sendall(b"%d:%b" % (len(message), message))
                    _, _, error, result = receive()
                    assert error is None, error
                    return result

                receive()
                send("NewSession")
                yield send
        finally:
            process.terminate()
