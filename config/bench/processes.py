"""Servers on loopback, each in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Self

from campaigns.engine.refusal import Refused

PACKAGES = Path(__file__).parents[2]


def clean_environment(**settings: str) -> dict[str, str]:
    """This environment without Facedown's settings, so that no real data is ever in reach."""
    ours = ("FACEDOWN_", "DATABASE_URL", "REDIS_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | settings


class Server:
    """`facedown serve` on a scratch folder. A restart keeps the port."""

    def __init__(self, folder: Path, **settings: str) -> None:
        self.folder = folder
        self.settings = settings
        self.port = 0
        self.greeting = ""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def arguments(self) -> list[str]:
        return ["config", "serve", "--host=127.0.0.1", f"--port={self.port}", f"--data-dir={self.folder}"]

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *self.arguments()],
                cwd=PACKAGES,
                env=clean_environment(**self.settings),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.greeting = ""
        try:
            for line in self.process.stdout or ():
                self.greeting += line
                if line.startswith("It listens"):
                    self.port = int(re.findall(r"(?:localhost:|port )(\d+)", self.greeting)[-1])
                    return
            raise Refused(f"The server did not start: {self.log}")
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdout:
            self.process.stdout.close()

    @property
    def warden_path(self) -> str:
        """The path of the Warden's link that it printed. On a first start, that makes the first account."""
        return str(re.findall(r"Warden: +\w+://[^/]+(\S+)", self.greeting)[0])

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def peak_megabytes(self) -> float | None:
        """The most memory it has held, in millions of bytes. Only Linux tells."""
        kilobytes = self._status("VmHWM")
        return kilobytes and kilobytes * 1024 / 1e6

    def threads(self) -> int | None:
        return self._status("Threads")

    def _status(self, name: str) -> int | None:
        try:
            status = Path(f"/proc/{self.process.pid}/status").read_text()
        except OSError:
            return None
        return int(re.findall(rf"{name}:\s*(\d+)", status)[0])
