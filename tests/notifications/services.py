"""A stand-in on loopback for the push services and Discord. It checks what the real ones would."""

import base64
import json
import os
import queue
import threading
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from requests.adapters import HTTPAdapter

WEBHOOK = "https://discord.com/api/webhooks/1234567890/the-secret_token"
SILENCE = "silence"

_send = HTTPAdapter.send


def diverted_to(port):
    """A replacement for `HTTPAdapter.send` that takes every request to this port, whatever its address."""

    def send(adapter, request, **options):
        diverted = request.copy()
        diverted.headers["Meant-For"], diverted.url = request.url, f"http://127.0.0.1:{port}/"
        return _send(adapter, diverted, **options | {"proxies": {}})

    return send


def _encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


class Inbox:
    """One address at a service. `answers` has its next ones: SILENCE, or a status, headers and a body."""

    def __init__(self):
        self.answers, self.calls, self.arrivals = [], 0, queue.Queue()

    def take(self):
        """The messages that have arrived since the last look."""
        return [self.arrivals.get() for _ in range(self.arrivals.qsize())]

    def texts(self):
        return [message[self.TEXT] for message in self.take()]


class Browser(Inbox):
    TEXT = "text"

    def __init__(self, endpoint):
        super().__init__()
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {"endpoint": endpoint, "p256dh": _encoded(point), "auth": _encoded(self.secret)}
        self.server_key = None  # what it subscribed with

    def read(self, headers, body):
        assert len(body) <= 4096
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        self._check_signature(headers["Authorization"])
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))

    def _check_signature(self, authorization):
        parts = dict(part.strip().split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
        assert _decoded(parts["k"]) == self.server_key
        signed, _, signature = parts["t"].rpartition(".")
        halves = _decoded(signature)[:32], _decoded(signature)[32:]
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), self.server_key).verify(
            utils.encode_dss_signature(*map(int.from_bytes, halves)),
            signed.encode(),
            ec.ECDSA(hashes.SHA256()),
        )
        claims = json.loads(_decoded(signed.partition(".")[2]))
        assert claims["aud"] == f"https://{urlsplit(self.subscription['endpoint']).hostname}"
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() < 24 * 60 * 60


class Channel(Inbox):
    TEXT = "content"

    def read(self, headers, body):
        message = json.loads(body)
        assert message["allowed_mentions"] == {"parse": []}
        assert 0 < len(message["content"]) <= 2000
        return message


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        inbox = self.server.inboxes[self.headers["Meant-For"]]
        inbox.calls += 1
        message = inbox.read(self.headers, body)
        answer = inbox.answers.pop(0) if inbox.answers else None
        if answer == SILENCE:
            self.server.silent.set()
            self.server.released.wait()
            return
        if answer is None:
            inbox.arrivals.put(message)
        status, headers, text = answer or (201, {}, "")
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(text)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Services(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.channel, self.faults = Channel(), []
        self.inboxes = {f"{WEBHOOK}?wait=true": self.channel}
        self.silent, self.released = threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def handle_error(self, request, address):
        self.faults.append(traceback.format_exc())

    def new_browser(self):
        endpoint = f"https://fcm.googleapis.com/fcm/send/browser-{len(self.inboxes)}"
        self.inboxes[endpoint] = Browser(endpoint)
        return self.inboxes[endpoint]
