"""Typed readers of the environment variables that docs/commands.md lists. An empty one counts as unset."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs

from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed

LOOPBACK = "127.0.0.1,::1"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise Refused(f"{name} must be 1 or 0, not {value}.")
    return value in {"1", "true", "yes", "on"}


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) <= 9):
        raise Refused(f"{name} must be a whole number, such as {default}, not {value}.")
    return int(value)


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in text(name, default).replace(",", " ").split()]
    except ValueError:
        raise Refused(f"{name} must list addresses or networks, such as 127.0.0.1,10.0.0.0/8.") from None


def data_dir() -> Path:
    given = text("FACEDOWN_DATA_DIR")
    return Path(given).expanduser().absolute() if given else platformdirs.user_data_path("facedown", False)


def _url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    # The value is never echoed: it may hold a password.
    try:
        url = urlsplit(text(name))
        _ = url.port
    except ValueError:
        raise Refused(f"{name} is not a valid URL. Check its host and port.") from None
    if url.scheme not in schemes:
        raise Refused(f"{name} must start with {listed([f'{scheme}://' for scheme in schemes], 'or')}.")
    return url


def origin(name: str) -> str:
    """The address as a browser writes it in `Origin`: lower case, and without a default port."""
    url = _url(name, "https", "http")
    if url is None:
        return ""
    if not url.hostname or url.username or url.path.strip("/") or url.query or url.fragment:
        raise Refused(f"{name} must be a host with no path, such as https://table.example.org.")
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def redis_url(name: str) -> str:
    return text(name) if _url(name, "redis", "rediss", "unix") else ""


def postgres(name: str) -> dict[str, Any]:
    """Django's settings for the database at a PostgreSQL URL, or nothing."""
    if _url(name, "postgresql", "postgres") is None:
        return {}
    database = dj_database_url.parse(text(name), conn_health_checks=True)
    if not (database_name := database["NAME"].strip("/")):
        raise Refused(f"{name} must end with the database's name, such as /facedown.")
    return {**database, "NAME": database_name}
