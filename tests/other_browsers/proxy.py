"""The browsers' only way out: a SOCKS5 proxy that leads to the test's server and to no other host."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

# Not localhost, where browsers allow what a phone on plain http does not get.
DOMAIN = "table.test"
NO_PASSWORD, GRANTED, REFUSED = b"\5\0", b"\5\0\0\1" + bytes(6), b"\5\2\0\1" + bytes(6)
BY_NAME = 3


class Connection(socketserver.BaseRequestHandler):
    def read(self, count):
        return self.request.recv(count, socket.MSG_WAITALL)

    def wanted_host(self):
        """Reads the greeting and the request. A host that is given by its number counts as none."""
        _version, methods = self.read(2)
        self.read(methods)
        self.request.sendall(NO_PASSWORD)
        *_, kind = self.read(4)
        if kind != BY_NAME:
            return ""
        (length,) = self.read(1)
        return self.read(length + 2)[:length].decode()

    def handle(self):
        with suppress(ConnectionError, ValueError):  # a browser may hang up at any point
            if not self.wanted_host().endswith(f".{DOMAIN}"):
                self.request.sendall(REFUSED)
                return
            with socket.create_connection(("127.0.0.1", self.server.leads_to)) as facedown:
                self.request.sendall(GRANTED)
                relay(self.request, facedown)


def relay(browser, facedown):
    other_end = {browser: facedown, facedown: browser}
    while True:
        for end in select.select(other_end, [], [])[0]:
            if not (data := end.recv(65536)):
                return
            other_end[end].sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64


@contextmanager
def proxy_to(port):
    """Gives the proxy's own port."""
    with Proxy(("127.0.0.1", 0), Connection) as proxy:
        proxy.leads_to = port
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
