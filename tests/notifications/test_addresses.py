"""The allow-lists and Discord's escaping, as pure functions."""

import pytest

from campaigns.notifications import discord
from campaigns.notifications.addresses import discord_webhook, is_push_service
from campaigns.notifications.calling import Message


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:DEF_1-2",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QAbc",
        "https://wns2-par02p.notify.windows.com/w/?token=AB%2bc%3d",
    ],
)
def test_the_browsers_push_services_are_allowed(endpoint):
    assert is_push_service(endpoint)


def test_nothing_else_is_a_push_service():
    others = [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.notify.windows.com/a",
        "https://notpush.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\nb",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 2001,
        "https://127.0.0.1/a",
    ]
    assert list(filter(is_push_service, others)) == []


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", "12/a-B_c"),
        ("https://ptb.discordapp.com/api/v10/webhooks/12/abc/", "12/abc"),
        ("https://discord.com/api/webhooks/12/abc?thread_id=34", "12/abc?thread_id=34"),
    ],
)
def test_a_webhook_is_always_called_at_discord_com(pasted, kept):
    assert discord_webhook(pasted) == f"https://discord.com/api/webhooks/{kept}"


def test_nothing_else_is_a_webhook():
    others = [
        "http://discord.com/api/webhooks/12/abc",
        "https://discord.com.example.org/api/webhooks/12/abc",
        "https://discord.com@example.org/api/webhooks/12/abc",
        "https://discord.com/channels/12/34",
        "https://discord.com/api/webhooks/12/../../users",
        "https://discord.com/api/webhooks/12/abc/slack",
        "https://discord.com/api/webhooks/12/abc?wait=false",
        "https://discord.com/api/webhooks/١٢/abc",
    ]
    assert list(filter(discord_webhook, others)) == []


def test_discord_reads_users_text_as_text():
    message = Message("**@everyone\\", "<@1> [a](https://b.example)\n# ||c|| `d` _e_", "/t/1/")
    assert discord.content(message, "https://table.example.org") == (
        r"**\*\*\@everyone\\**: \<\@1\> \[a\]\(https\:\/\/b.example\) \# \|\|c\|\| \`d\` \_e\_"
        "\n<https://table.example.org/t/1/>"
    )


def test_discord_gets_no_link_that_works_only_at_home():
    assert discord.content(Message("Haul", "Go.", "/t/1/"), "http://192.168.1.5:8000") == "**Haul**: Go."
