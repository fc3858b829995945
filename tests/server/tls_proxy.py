"""A real HTTPS proxy on loopback, which sends the headers that a test chooses."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "{visitor}"}
# What each kind of proxy sets. It passes on every other header.
KINDS = {
    "keeps Host": FORWARDED,
    "rewrites Host": FORWARDED | {"Host": "{upstream}", "X-Forwarded-Host": "{host}"},
    "rewrites Host and tells nothing": {"Host": "{upstream}"},
}


@contextmanager
def tls_proxy(upstream_port, sets, folder):
    """Gives the port that it listens on."""
    tls, started, running = self_signed(folder), threading.Event(), {}

    async def relay(from_browser, to_browser):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await from_browser.readuntil(b"\r\n\r\n")
            from_server, to_server = await asyncio.open_connection("127.0.0.1", upstream_port)
            visitor = to_browser.get_extra_info("peername")[0]
            to_server.write(rewritten(head, sets, visitor=visitor, upstream=f"127.0.0.1:{upstream_port}"))
            await asyncio.gather(copy(from_browser, to_server), copy(from_server, to_browser))
        to_browser.close()

    async def serve():
        server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls)
        stop = asyncio.Event()
        running.update(port=server.sockets[0].getsockname()[1], loop=asyncio.get_running_loop(), stop=stop)
        started.set()
        await stop.wait()
        server.close()

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    assert started.wait(30)
    try:
        yield running["port"]
    finally:
        running["loop"].call_soon_threadsafe(running["stop"].set)
        thread.join()


def rewritten(head, sets, **facts):
    first, *lines = head.decode("latin-1").strip().split("\r\n")
    headers = {name.title(): value for name, _, value in (line.partition(": ") for line in lines)}
    headers |= {name: value.format(host=headers["Host"], **facts) for name, value in sets.items()}
    if "Upgrade" not in headers:
        headers["Connection"] = "close"  # Only a connection's first request is rewritten.
    return "\r\n".join([first, *map(": ".join, headers.items()), "", ""]).encode("latin-1")


async def copy(reader, writer):
    try:
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()


def self_signed(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=table.test")
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem = serialization.Encoding.PEM
    (folder / "proxy.pem").write_bytes(
        certificate.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "proxy.pem")
    return tls
