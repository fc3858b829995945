"""The only addresses that the server calls.

They come from users, so each is matched whole. No URL parser gets to disagree about where the host ends.
"""

import re

_PUSH = re.compile(
    r"https://"
    r"(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]{1,63}\.){1,3}(push\.apple\.com|notify\.windows\.com))"
    r"/[!-~]{1,2000}"
)
_WEBHOOK = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<webhook>\d{1,24}/[\w-]{1,200})/?(?P<thread>\?thread_id=\d{1,24})?",
    re.ASCII,
)


def is_push_service(endpoint: str) -> bool:
    return _PUSH.fullmatch(endpoint) is not None


def discord_webhook(address: str) -> str | None:
    """The webhook's address at discord.com, or None if this is not one."""
    found = _WEBHOOK.fullmatch(address)
    return found and f"https://discord.com/api/webhooks/{found['webhook']}{found['thread'] or ''}"
