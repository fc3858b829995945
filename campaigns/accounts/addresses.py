"""Where phones can reach this server, and where a request came from."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Bridges and tunnels of containers, virtual machines and VPNs: a phone on the Wi-Fi reaches none of them.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v", "bridge")
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")

_shared_origin = ""


def share_at(origin: str) -> None:
    """Records the address of this process's tunnel, or with "" that there is none."""
    global _shared_origin
    _shared_origin = origin


def public_origin() -> str:
    """The address that was set, or that of an open tunnel, or else ""."""
    return str(settings.PUBLIC_URL or _shared_origin)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the room's Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL + TUNNELS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(ranked)]


def is_local(host: str) -> bool:
    """Whether this name or address means "this machine" to whichever machine uses it."""
    address = _parsed(host)
    if address is None:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_private(origin: str) -> bool:
    """Whether a link that starts with this is sure to be dead outside the server's own network."""
    host = urlsplit(origin).hostname or ""
    address = _parsed(host)
    if address:
        return not address.is_global
    return "." not in host or host.endswith((".localhost", ".local", ".lan", ".home.arpa", ".internal"))


def phone_hosts(listening_on: str) -> list[str]:
    """Where other devices can reach a server that listens on this address."""
    address = _parsed(listening_on)
    if address and address.is_unspecified:
        return lan_addresses()
    return [] if is_local(listening_on) else [f"[{address}]" if ":" in listening_on else listening_on]


def phone_origin(request: HttpRequest) -> str:
    """The scheme, host and port for a link that will be opened on another device."""
    if public := public_origin():
        return public
    own = urlsplit(f"{request.scheme}://{request.get_host()}")
    if is_local(own.hostname or "") and (addresses := phone_hosts(settings.LISTEN_HOST)):
        # Over https, the browser's port is a proxy's, which may not be open to the LAN.
        port = request.get_port() if request.is_secure() else own.port
        return f"http://{addresses[0]}" + (f":{port}" if port else "")
    return own.geturl()


def is_proxy(peer: str) -> bool:
    """Whether forwarded headers are believed from this address."""
    address = _parsed(peer)
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)


def client_address(request: HttpRequest) -> str:
    """The client's IP address. X-Forwarded-For is believed only as far back as the proxies are trusted."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    while forwarded and is_proxy(str(address)):
        if not (behind := _parsed(forwarded.pop().strip())):
            break
        address = behind
    return str(address or "")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
