"""The addresses that the terminal prints."""

from contextlib import suppress

from django.conf import settings

from campaigns.accounts import wardens
from campaigns.accounts.addresses import is_local, phone_hosts
from campaigns.table.outages import disk_warning
from config import environment
from config.folder import ADDRESS_FILE


def own_origin() -> str:
    """Where a browser on this machine finds the server that last ran on this data folder."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    with suppress(OSError):
        if address := (settings.DATA_DIR / ADDRESS_FILE).read_text().strip():
            return str(address)
    return f"http://localhost:{environment.text('FACEDOWN_PORT', '8000')}"


def warden_link() -> str:
    return own_origin() + ("/" if wardens.anyone_can_sign_in() else wardens.first_account_path())


def greeting(host: str, port: int) -> str:
    """What `facedown serve` prints. Also saves the address, for the links that other commands print."""
    origin = settings.PUBLIC_URL or local_origin(host, port)
    save_address(origin)
    lines = [f"Facedown is running, with its data in {settings.DATA_DIR}. Ctrl+C stops it.", ""]
    if warning := disk_warning():
        lines += [warning, ""]
    if wardens.anyone_can_sign_in():
        lines += [f"Warden:  {origin}/"]
    else:
        lines += [
            f"Warden:  {origin}{wardens.first_account_path()}",
            "         This link makes your account, once.",
        ]
    return "\n".join([*lines, *_phone_lines(host, port)])


def save_address(origin: str) -> None:
    with suppress(OSError):
        (settings.DATA_DIR / ADDRESS_FILE).write_text(origin + "\n")


def local_origin(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::", "127.0.0.1"):
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _phone_lines(host: str, port: int) -> list[str]:
    hosts = phone_hosts(host)
    if settings.PUBLIC_URL:
        return [f"Phones:  {settings.PUBLIC_URL}/", "", f"It listens on {host}, port {port}."]
    if not hosts and host not in ("0.0.0.0", "::") and is_local(host):
        return ["", "It listens on this machine only. For phones, start it with --host 0.0.0.0."]
    phones = [f"http://{address}:{port}/" for address in hosts] or [
        "none yet: connect this machine to the Wi-Fi"
    ]
    return [
        f"Phones:  {phones[0]}",
        *(f"     or  {other}" for other in phones[1:3]),
        "",
        "It listens on the LAN, so anyone on this network can reach it. --host 127.0.0.1 keeps it private.",
    ]
