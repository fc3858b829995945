"""Firefox, driven by WebDriver BiDi. It speaks that itself, and Debian has no geckodriver."""

import itertools
import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.other_browsers.programs import PATIENCE, DriverError, program, running, wait_for

# The remote agent turns off updates and telemetry. Whatever is left meets the proxy, with no way round it.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,
}


class Window:
    def __init__(self, call, size):
        self.call = call
        self.context = call("browsingContext.create", type="window")["context"]
        viewport = {"width": size[0], "height": size[1]}
        call("browsingContext.setViewport", context=self.context, viewport=viewport)

    def go(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        answer = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]

    def perform(self, source):
        self.call("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox(home, proxy_port):
    """Gives a function that opens a window of some size."""
    preferences = PREFERENCES | {"network.proxy.socks_port": proxy_port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines))
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--remote-debugging-port=0",
        "--profile",
        home,
    ]
    address, ids = home / "WebDriverBiDiServer.json", itertools.count()

    def call(method, **params):
        socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
        answer = json.loads(socket.recv(PATIENCE))
        if answer["type"] == "error":
            raise DriverError(answer["message"])
        return answer["result"]

    # Without the second variable, Firefox ignores `services.settings.server`.
    with running(command, home, MOZ_CRASHREPORTER_DISABLE="1", MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        port = json.loads(wait_for(lambda: address.exists() and address.read_text(), "Firefox"))["ws_port"]
        url = f"ws://127.0.0.1:{port}/session"
        with connect(url, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None) as socket:
            call("session.new", capabilities={})
            yield lambda size: Window(call, size)
