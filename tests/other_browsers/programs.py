"""Starting the browsers' programs, and waiting for them."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 30  # seconds


class DriverError(Exception):
    """The browser did not carry out a command."""


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise RuntimeError(
        f"{names[0]} is missing. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb"
    )


@contextmanager
def running(command, home, stdout=None, **variables):
    """A program that keeps its files in `home`, and ends together with whatever it has started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with subprocess.Popen(command, env=environment, stdout=stdout, start_new_session=True) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def wait_for(look, what):
    """Gives the first true value of `look()`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.03)
    return found
