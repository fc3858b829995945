"""Puts a tunnel's address in every invitation while it lasts, and tells the terminal how it fares."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_network

from django.conf import settings

from campaigns.accounts.addresses import share_at
from config.announce import local_origin, save_address
from config.server.bounds import clock
from config.server.tunnel import Tunnel


@contextmanager
def sharing(host: str, listener: socket.socket) -> Iterator[None]:
    bound, port = listener.getsockname()[:2]
    own = "127.0.0.1" if bound in ("0.0.0.0", "::") else bound
    # The tunnel's requests come from the address that it calls, whatever FACEDOWN_PROXIES lists.
    settings.TRUSTED_PROXIES.append(ip_network(own))

    def withdraw() -> None:
        share_at("")
        save_address(local_origin(host, port))

    def opened(origin: str) -> None:
        share_at(origin)
        save_address(origin)
        print(
            f"\nFriends: {origin}/\n"
            "         QR codes and join links now use this address, which anyone can reach.\n"
            "         It may take a minute to answer, and lasts until Facedown stops.",
            flush=True,
        )

    def failed(advice: str) -> None:
        withdraw()
        print(f"\nNot shared: {advice}\nFacedown is still running at the addresses above.", flush=True)

    tunnel = Tunnel(f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}", opened, failed)
    # At once on a signal, without waiting for the server to close its connections.
    clock.addSystemEventTrigger("before", "shutdown", tunnel.stop)
    print("\nAsking cloudflared for a public address ...", flush=True)
    tunnel.start()
    try:
        yield
    finally:
        tunnel.stop()
        withdraw()
