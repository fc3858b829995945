"""Opens the port, or says in one line why not."""

import errno
import socket
import sys
from contextlib import suppress

from campaigns.engine.refusal import Refused

BACKLOG = 1024
WINDOWS_SOCKETS = 512  # that Python's select() can watch. One more would stop Daphne's event loop.
SPARE_FILES = 64  # for the database, static files, and connections that are paused


def listen(host: str, port: str) -> socket.socket:
    if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        raise Refused(f"The port must be a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, int(port), family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        raise Refused(_why_not(error, host, port)) from None
    listener.setblocking(False)
    return listener


def allow_many_sockets() -> None:
    """Raises the limit on open files. The usual one, 256 on a Mac, is used up by 36 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, hard):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                break


def most_connections() -> int:
    """How many connections the server can hold and still work."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS - SPARE_FILES
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files == resource.RLIM_INFINITY else files - min(SPARE_FILES, files // 2)


def _why_not(error: Exception, host: str, port: str) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop what is using it, or choose another with --port."
    if code == errno.EACCES:
        return f"You may not listen on port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {host}, which is not an address of this machine. Choose another with --host."
