"""Checks Redis at start-up and watches for outages, since pushes published during one are lost."""

import asyncio
import logging
from collections.abc import Callable

import redis
import redis.asyncio
from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac

from campaigns.engine.refusal import Refused

logger = logging.getLogger(__name__)


def check() -> None:
    """Refuse to start without Redis, and warn if this process cannot read the others' cookies."""
    key_digest = salted_hmac(__name__, "").hexdigest()
    try:
        previous = cache.get("secret-key-mark", key_digest)
        cache.set("secret-key-mark", key_digest, timeout=None)
    except redis.RedisError as error:
        raise Refused(f"Cannot reach Redis at REDIS_URL: {error}") from None
    if previous != key_digest:
        logger.warning(
            "The last process to start had a different secret key. "
            "Give them all one data folder, or the same FACEDOWN_SECRET_KEY."
        )


async def watch(on_gap: Callable[[], None]) -> None:
    """Call `on_gap` when Redis goes and when it is back: either way a push may have been missed."""
    pool = redis.asyncio.ConnectionPool.from_url(settings.REDIS_URL, socket_timeout=3)
    away = False
    while True:
        # A bare connection, because the client would reconnect in silence.
        connection = pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            await connection.connect()
            while True:
                await connection.send_command("PING")
                await connection.read_response()
                if away:
                    away = False
                    logger.warning("Redis is back.")
                    on_gap()
                await asyncio.sleep(0.5)
        except (redis.RedisError, OSError) as error:
            if not away:
                away = True
                logger.warning("Redis is away, so tables get no pushes: %s", error)
                on_gap()
        finally:
            await connection.disconnect(nowait=True)
        await asyncio.sleep(0.5)
