"""As much of a browser as a script needs: cookies, forms and a socket."""

import gzip
import ssl
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import connect


@dataclass(frozen=True)
class Page:
    path: str
    status: int
    headers: Message
    body: bytes
    transferred: int  # bytes, with the headers and any redirects

    @property
    def text(self) -> str:
        return self.body.decode()


class Browser:
    """An HTTP and socket client. It connects only to loopback, whatever host name it sends."""

    def __init__(self, port: int, host: str = "", tls: ssl.SSLContext | None = None) -> None:
        self.port = port
        self.host = host or f"127.0.0.1:{port}"
        self.tls = tls
        self.cookies: dict[str, str] = {}

    def get(self, path: str) -> Page:
        return self.request("GET", path)

    def post(self, path: str, form: dict[str, Any] | None = None, **headers: str) -> Page:
        if "csrftoken" not in self.cookies:
            self.get(path)
        token = self.cookies.get("csrftoken", "")
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token} | headers
        return self.request("POST", path, urlencode(form or {}, doseq=True).encode(), **headers)

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Page:
        """Follows redirects."""
        transferred = 0
        for _ in range(10):
            status, received, content = self._exchange(method, path, body, headers)
            transferred += len(content) + len(received.as_bytes())
            if status not in (301, 302, 303):
                break
            target = urlsplit(received["Location"])
            method, path, body = "GET", target._replace(scheme="", netloc="", fragment="").geturl(), None
        if received["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Page(path, status, received, content, transferred)

    def socket(self, path: str, origin: str = "", **options: Any) -> connect:
        headers = self.headers()
        usual: dict[str, Any] = {
            "host": "127.0.0.1",
            "port": self.port,
            "ssl": self.tls,
            "proxy": None,
            "additional_headers": {"Cookie": headers["Cookie"], "Origin": origin or headers["Origin"]},
            "compression": None,
            "max_size": None,
            "ping_interval": None,
            "open_timeout": 30,
            "close_timeout": 1,
        }
        return connect(f"{'wss' if self.tls else 'ws'}://{self.host}{path}", **usual | options)

    def headers(self) -> dict[str, str]:
        return {
            "Host": self.host,
            "Origin": f"{'https' if self.tls else 'http'}://{self.host}",
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }

    def _exchange(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str]
    ) -> tuple[int, Message, bytes]:
        connection = (
            HTTPSConnection("127.0.0.1", self.port, timeout=60, context=self.tls)
            if self.tls
            else HTTPConnection("127.0.0.1", self.port, timeout=60)
        )
        try:
            connection.request(method, path, body, self.headers() | headers)
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(line).items()}
            return response.status, response.headers, response.read()
        finally:
            connection.close()
