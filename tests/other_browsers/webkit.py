"""WebKitGTK, which has Safari's engine, driven by WebDriver on a virtual screen."""

import json
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.cluster.services import free_port
from tests.other_browsers.programs import PATIENCE, DriverError, program, running, wait_for

NO_DESKTOP = {"NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Window:
    def __init__(self, port, proxy_port, size):
        self.port, self.path = port, "/session"
        # MiniBrowser ignores WebDriver's own `proxy` capability.
        options = {"args": ["--automation", f"--proxy=socks5://127.0.0.1:{proxy_port}"]}
        session = self.call("", capabilities={"alwaysMatch": {"webkitgtk:browserOptions": options}})
        self.path += "/" + session["sessionId"]
        # Its toolbar keeps it about 450 px wide at least, which is a large phone.
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.call("/window/rect", width=size[0] + frame[0], height=size[1] + frame[1])

    def call(self, path, **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as driver:
            driver.request("POST", self.path + path, json.dumps(body))
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(value)
        return value

    def go(self, url):
        self.call("/url", url=url)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self.call("/actions", actions=[source])


@contextmanager
def webkit(home, proxy_port):
    """Gives a function that opens a window of some size. Each has its own screen and driver."""
    with ExitStack() as programs:

        def open_window(size):
            xvfb = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1200x24", "-nolisten", "tcp"]
            display = programs.enter_context(running(xvfb, home, subprocess.PIPE)).stdout.readline()
            port = free_port()
            command = [program("WebKitWebDriver"), f"--port={port}"]
            programs.enter_context(running(command, home, DISPLAY=f":{int(display)}", **NO_DESKTOP))
            wait_for(lambda: is_listening(port), "WebKitWebDriver")
            return Window(port, proxy_port, size)

        yield open_window
