"""Posts a message to a Discord webhook."""

import re
from typing import Any

from campaigns.accounts.addresses import is_private
from campaigns.notifications.addresses import discord_webhook
from campaigns.notifications.calling import Message, Result, Status, call

_NO_LINK_PREVIEWS = 1 << 2


def send(address: str, message: Message, origin: str) -> Result:
    if (webhook := discord_webhook(address)) is None:
        return Result(Status.GONE, "That is not the address of a Discord webhook, so it is turned off.")
    body: dict[str, Any] = {
        "content": content(message, origin),
        "allowed_mentions": {"parse": []},
        "flags": _NO_LINK_PREVIEWS,
    }
    return call(
        "Discord",
        # Without `wait`, Discord reports no error for a message that it loses.
        lambda session, timeout: session.post(webhook, params={"wait": "true"}, json=body, timeout=timeout),
        gone=(401, 404, 410),
    )


def content(message: Message, origin: str) -> str:
    lines = [f"**{literal(message.title)}**: {literal(message.text)}"]
    if message.deadline:
        # Discord shows these in each reader's own time.
        stamp = int(message.deadline.timestamp())
        lines.append(f"Deadline: <t:{stamp}:f> (<t:{stamp}:R>)")
    if not is_private(origin):
        lines.append(f"<{origin}{message.path}>")
    return "\n".join(lines)


def literal(text: str) -> str:
    """The text on one line, with nothing that Discord would read as formatting, a mention or a link."""
    return re.sub(r"[\\*_~`|<>\[\]()#@:/]", r"\\\g<0>", " ".join(text.split()))
