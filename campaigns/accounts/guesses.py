"""Slows down anyone who guesses at passwords or join codes."""

from contextlib import suppress
from ipaddress import ip_network

from django.core.cache import cache
from django.http import HttpRequest

from campaigns.accounts.addresses import client_address, is_proxy
from campaigns.engine.limits import GUESSES_A_MINUTE
from campaigns.engine.refusal import Refused


class TooManyGuesses(Refused):
    """Answered with status 429."""


def spend_guess(request: HttpRequest, kind: str) -> None:
    """Count a guess before it is looked at, so that many sent at once cannot slip past the limit."""
    key = _key(request, kind)
    cache.add(key, 0, timeout=60)
    with suppress(ValueError):  # The minute ran out between the two calls.
        if cache.incr(key) > GUESSES_A_MINUTE:
            refund_guess(request, kind)
            raise TooManyGuesses(
                f"Too many tries: the limit is {GUESSES_A_MINUTE} a minute. Wait a minute and try again."
                + _shared_limit_advice(request)
            )


def refund_guess(request: HttpRequest, kind: str) -> None:
    """Takes a correct guess off the count, because a whole room of players may share one address."""
    with suppress(ValueError):
        cache.decr(_key(request, kind))


def _shared_limit_advice(request: HttpRequest) -> str:
    """Says what to mend if a proxy makes all its visitors count as one."""
    peer, forwarded = request.META.get("REMOTE_ADDR", ""), "X-Forwarded-For" in request.headers
    if forwarded and not is_proxy(peer):
        return f" All who come by the proxy at {peer} share that limit, until it is in FACEDOWN_PROXIES."
    if not forwarded and is_proxy(peer) and request.is_secure():
        return " All who come by this proxy share that limit, until it sends X-Forwarded-For."
    return ""


def _key(request: HttpRequest, kind: str) -> str:
    address = client_address(request)
    if ":" in address:  # One IPv6 customer has a whole /64 to choose from.
        address = str(ip_network((address, 64), strict=False))
    return f"guesses:{kind}:{address}"
