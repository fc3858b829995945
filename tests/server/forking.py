"""A server that restarts cheaply: each is forked from a parent that has done the imports, and no more."""

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

from config.bench.processes import PACKAGES, Server, clean_environment


class ForkedServer(Server):
    """Each start opens the port, the lock and the database afresh. It also takes deadlines of any length."""

    def __enter__(self):
        with (self.folder / "server.log").open("a") as log:
            self.parent = subprocess.Popen(
                [sys.executable, "-m", __name__, self.folder],
                cwd=PACKAGES,
                env=clean_environment(**self.settings),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.pid = None
        return super().__enter__()

    def __exit__(self, *_):
        self.kill()
        self.parent.communicate()

    def start(self):
        print(json.dumps(self.arguments()[1:]), file=self.parent.stdin, flush=True)
        self.pid = int(self._read("forked "))
        self.port = int(self._read("Warden:").split(":")[2].partition("/")[0])

    def kill(self):
        if self.pid:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            self._read("ended")

    def _read(self, start):
        for line in self.parent.stdout:
            if line.startswith("ended"):
                self.pid = None
            if line.startswith(start):
                return line.removeprefix(start)
            if line.startswith("ended"):
                break
        raise AssertionError(f"The server stopped by itself: {self.log}")


def _import_everything(folder):
    from config.bootstrap import load_django

    load_django(folder)
    from django.db.migrations.loader import MigrationLoader
    from django.template import engines
    from django.urls import reverse
    from PIL import Image

    from campaigns.table.actions.deadline import MoveForm

    # Not `daphne.server`, which makes the event loop: each server must have its own.
    for module in (
        "config.asgi",
        "campaigns.pictures.encoding",
        "daphne.http_protocol",
        "daphne.ws_protocol",
    ):
        import_module(module)
    Image.init()
    MigrationLoader(None)
    reverse("home")
    templates = engines["jinja2"].env
    for name in templates.list_templates(["html"]):
        templates.get_template(name)
    MoveForm.base_fields["hours"].validators.clear()
    gc.freeze()


def _fork_on_request():
    from config.cli import main

    for line in sys.stdin:
        if (pid := os.fork()) == 0:
            print("forked", os.getpid(), flush=True)
            sys.exit(main(json.loads(line)))
        os.waitpid(pid, 0)
        print("\nended", flush=True)


if __name__ == "__main__":
    _import_everything(sys.argv[1])
    _fork_on_request()
