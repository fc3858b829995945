"""Runs Cloudflare's quick tunnel beside the server, for `facedown serve --share`."""

import re
import subprocess
import threading
from collections.abc import Callable

# An error names api.trycloudflare.com, which is where tunnels are asked for.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_INSTALL = (
    "Install it (macOS: brew install cloudflared; Windows: winget install Cloudflare.cloudflared; "
    "Linux: see pkg.cloudflare.com), then start Facedown again in a new terminal."
)
_TRY_AGAIN = "Check this machine's internet connection, then start Facedown again for a new address."
SECONDS_TO_OPEN = 45
SECONDS_TO_STOP = 2


class Tunnel:
    """Calls `on_open` with the public address, and `on_failure`, at most once, with what to do."""

    def __init__(
        self, target: str, on_open: Callable[[str], None], on_failure: Callable[[str], None]
    ) -> None:
        # An update would restart it under a new name.
        self._command = ["cloudflared", "tunnel", "--no-autoupdate", "--url", target]
        self._on_open, self._on_failure = on_open, on_failure
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._deadline = threading.Timer(SECONDS_TO_OPEN, self._give_up)

    def start(self) -> None:
        try:
            # In our own process group, so that closing the terminal ends it too.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
        except FileNotFoundError:
            self._on_failure(f"cloudflared is not installed. {_INSTALL}")
        except OSError as error:
            self._on_failure(f"cloudflared cannot be run: {error.strerror}. {_INSTALL}")
        else:
            self._deadline.start()
            threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._deadline.cancel()
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:  # It would wait half a minute for open connections.
                self._process.kill()
                self._process.wait()

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        """Reads its log to the end, since a full pipe would stall it."""
        opened, last_line = False, ""
        with process:
            for raw in process.stdout or ():
                line = raw.decode(errors="replace").strip()
                last_line = line or last_line
                if not (opened or self._stopping.is_set()) and (found := _ADDRESS.search(line)):
                    opened = True
                    self._deadline.cancel()
                    self._on_open(found[0])
        self._deadline.cancel()
        # Ctrl+C reaches it as well as us, and it may be the first to go.
        if not self._stopping.wait(1):
            what = "stopped, and its address is dead" if opened else "could not open a tunnel"
            said = f' It last logged: "{_readable(last_line)}"' if last_line else ""
            self._on_failure(f"cloudflared {what}. {_TRY_AGAIN}{said}")

    def _give_up(self) -> None:
        self.stop()
        self._on_failure(f"cloudflared gave no address in {SECONDS_TO_OPEN} seconds. {_TRY_AGAIN}")


def _readable(line: str) -> str:
    """Without the addresses of requests, which carry tokens, or anything that would steer a terminal."""
    line = re.sub(r"(https?://[^/\s]+)/[^\s\"]*", r"\1", line)
    return "".join(filter(str.isprintable, line))[:300]
