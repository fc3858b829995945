"""One call to a service, and what came of it. The HTTP client is imported only when it is first needed."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from requests import Response, Session

logger = logging.getLogger(__name__)

TIMEOUT = 5.0  # seconds to connect, and again to answer
USUAL_WAIT, LONGEST_WAIT = 60.0, 3600.0


@dataclass(frozen=True)
class Message:
    title: str
    text: str
    path: str
    deadline: datetime | None = None
    lifetime: int = 60  # seconds for which a push service keeps it for a phone that is off


class Status(Enum):
    SENT = auto()
    GONE = auto()  # the address must never be used again
    BUSY = auto()  # the service has asked for a wait
    FAILED = auto()  # another try may work
    REFUSED = auto()  # another try would not


@dataclass(frozen=True)
class Result:
    status: Status
    why: str = ""  # for the user; it never holds the address
    wait: float = 0  # seconds


def call(service: str, post: Callable[[Session, float], Response], *, gone: tuple[int, ...]) -> Result:
    """Runs `post` with a session that follows no redirect. `gone` has the statuses that end an address."""
    import requests

    # The errors' own words are not passed on, since they quote the address.
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            response = post(session, TIMEOUT)
    except requests.TooManyRedirects:
        return Result(Status.REFUSED, f"{service} answered with a redirect, which is never followed.")
    except requests.Timeout:
        return Result(Status.FAILED, f"{service} did not answer within {TIMEOUT:g} seconds.")
    except requests.exceptions.SSLError:
        return Result(Status.FAILED, f"{service} could not be reached securely. Check the server's clock.")
    except requests.RequestException:
        return Result(Status.FAILED, f"{service} could not be reached. Is the server online?")
    except Exception as error:
        # One bad call must not lose the results of the others in its batch, which would be sent again.
        logger.error("A notification failed with %s.", type(error).__name__)
        return Result(Status.REFUSED, "That went wrong on the server. Its log names the error.")
    return _read(service, response, gone)


def _read(service: str, response: Response, gone: tuple[int, ...]) -> Result:
    code = response.status_code
    if 200 <= code < 300:
        return Result(Status.SENT)
    if code in gone:
        return Result(Status.GONE, f"{service} no longer knows this address ({code}), so it is turned off.")
    if code == 429:
        wait = _wait_asked_for(response)
        return Result(Status.BUSY, f"{service} asks for a wait of {wait:.0f} s (429).", wait)
    if code >= 500:
        return Result(Status.FAILED, f"{service} has a fault of its own ({code}).")
    return Result(Status.REFUSED, f"{service} refused the message ({code}).")


def _wait_asked_for(response: Response) -> float:
    try:
        seconds = float(response.headers.get("Retry-After") or response.json()["retry_after"])
    except (ValueError, KeyError, TypeError):
        return USUAL_WAIT
    return min(LONGEST_WAIT, max(1.0, seconds))
