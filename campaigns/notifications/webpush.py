"""Sends a message to one browser. pywebpush is slow to import, so that waits until the first push."""

import base64
import json
import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_private_key,
)

from campaigns.accounts.addresses import public_origin
from campaigns.notifications.addresses import is_push_service
from campaigns.notifications.calling import Message, Result, Status, call
from campaigns.notifications.models import Destination, SigningKey

_SIGNATURE_SECONDS = 12 * 60 * 60  # the services allow a day, and clocks differ


def signing_key() -> ec.EllipticCurvePrivateKey:
    """The server's key, which is made at its first use."""
    stored, _ = SigningKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})
    key = load_pem_private_key(stored.pem.encode(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def public_key() -> str:
    """What a browser subscribes with, in base64."""
    point = signing_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.b64encode(point).decode()


def are_browser_keys(p256dh: str, auth: str) -> bool:
    """Whether a push can be encrypted for these: a point on P-256, and a secret of 16 bytes."""
    try:
        point, secret = (base64.b64decode(key + "=" * (-len(key) % 4), "-_", True) for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def _new_origin(destination: Destination) -> str:
    """Where a player now finds this server, if not where they subscribed, as after a tunnel's restart."""
    return public_origin() if destination.device_id and public_origin() != destination.origin else ""


def send(destination: Destination, message: Message, key: ec.EllipticCurvePrivateKey) -> Result:
    from py_vapid import Vapid
    from pywebpush import WebPusher

    if not is_push_service(destination.address):
        return Result(Status.GONE, "That is not the address of a known push service, so it is turned off.")
    claims = {
        "aud": f"https://{urlsplit(destination.address).hostname}",
        "sub": f"https://{urlsplit(destination.origin).hostname}",
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
    }
    headers = Vapid(key, conf={"no-strict": True}).sign(claims) | {"Urgency": "high"}
    subscription = {"endpoint": destination.address, "keys": destination.keys}
    payload = {
        "title": message.title,
        "text": message.text,
        "path": _new_origin(destination) + message.path,
        "deadline": message.deadline and message.deadline.isoformat(),
    }
    data = json.dumps(payload, ensure_ascii=False).encode()
    return call(
        "The browser's push service",
        lambda session, timeout: WebPusher(subscription, session).send(
            data, headers, ttl=message.lifetime, timeout=timeout
        ),
        gone=(404, 410),
    )
