"""Walks every route, socket, command and dialog as everyone who might try it."""

import importlib
import pkgutil
import re
from collections import Counter
from dataclasses import dataclass

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.routing import websocket_urlpatterns
from tests import permissions
from tests.cast import message
from tests.permissions.kit import MARKER, PLAYER, SCREEN, WARDEN, Who

SOCKETS = {
    "c/<slug:key>/socket/": WARDEN,
    "t/<slug:key>/socket/": PLAYER,
    "screen/<slug:key>/socket/": SCREEN,
}
INLINE = re.compile(r"<script(?![^>]*\s(src|type=.application/json))|<style|<[^<>]*\s(style|on[a-z]+)=[\"']")


def patterns(resolver, prefix="", arguments=0):
    """Each route's full name, and how many arguments it takes."""
    for route in resolver.url_patterns:
        count = arguments + route.pattern.regex.groups
        if isinstance(route, URLResolver):
            yield from patterns(route, f"{prefix}{route.namespace}:" if route.namespace else prefix, count)
        else:
            yield prefix + (route.name or str(route.pattern)), count


PATTERNS = list(patterns(get_resolver()))
STATED = [
    pytest.param(name, route, id=f"{module.name}-{name}")
    for module in pkgutil.iter_modules(permissions.__path__)
    if not module.name.startswith("test_")
    for name, route in getattr(
        importlib.import_module(f"tests.permissions.{module.name}"), "ROUTES", {}
    ).items()
]


@dataclass
class Visitor:
    client: Client
    tokens: list[str]
    own_campaign: str = ""

    def tries(self, argument, campaign):
        """The argument that this visitor puts in a URL.

        Anyone may know an id, but in place of a token that they were never given, they try their own.
        """
        guarded = argument in (campaign.join_token, campaign.screen_token, campaign.report_token)
        return self.tokens[0] if guarded and argument not in self.tokens else argument


def visitors(table, other):
    ours, guess = table.campaign, "a" * 22
    return {
        Who.WARDEN: Visitor(table.warden.client, [ours.join_token, ours.screen_token, ours.report_token]),
        Who.PLAYER: Visitor(table.alice.client, [ours.join_token]),
        Who.SCREEN: Visitor(table.screen.client, [ours.screen_token]),
        Who.READER: Visitor(Client(), [ours.report_token]),
        Who.OTHER_WARDEN: Visitor(other.warden.client, [guess], other.id),
        Who.OTHER_PLAYER: Visitor(other.alice.client, [guess], other.id),
        Who.STRANGER: Visitor(table.stranger, [guess]),
    }


def stored_rows():
    with connection.cursor() as cursor:
        rows = set()
        for model in apps.get_models():
            if not model.__module__.startswith("django.contrib.") or model.__name__ == "User":
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(model._meta.db_table)}")
                rows |= {(model.__name__, repr(row)) for row in cursor.fetchall()}
        return rows


def visit(client, path):
    """A GET and an empty POST. Gives both responses and the rows afterwards, and undoes what they did."""
    with transaction.atomic():
        responses = client.get(path), client.post(path)
        rows = stored_rows()
        transaction.set_rollback(True)
    return responses, rows


def body(response):
    return response.getvalue().decode(errors="replace")


def shut(response):
    return response.status_code in (404, 405) or response.get("Location", "").startswith("/login/?next=")


def check_page(response):
    assert response.status_code < 500
    assert "script-src 'self';" in response["Content-Security-Policy"]
    if response.get("Content-Type", "").startswith("text/html"):
        assert "<img src=x" not in body(response)
        assert not INLINE.search(body(response))


def test_every_route_has_a_name_of_its_own_and_its_permissions():
    names = Counter(name for name, _ in PATTERNS)
    assert list(names - Counter({stated.values[0] for stated in STATED})) == [], "See permissions/kit.py."


@pytest.mark.parametrize(("name", "route"), STATED)
def test_a_route_opens_to_those_it_names_and_no_one_else(make_table, name, route):
    other = make_table(route.system)
    other.user.set_password("so that the first account has been made")
    other.user.save()
    other.warden.client.force_login(other.user)
    theirs = stored_rows()
    table = make_table(route.system)
    table.settings(name=MARKER)
    table.put(replace(table.piece("Bob"), name=MARKER))
    args = route.args(table.campaign) if route.args else [table.id] * dict(PATTERNS)[name]
    campaign, before = Campaign.objects.get(id=table.id), stored_rows()

    for who, visitor in visitors(table, other).items():
        path = reverse(name, args=[visitor.tries(argument, campaign) for argument in args])
        responses, after = visit(visitor.client, path)
        for response in responses:
            check_page(response)
        # The Warden hands the tokens out, so can open whatever they open.
        if who in route.allowed or (who is WARDEN and set(args) & set(visitor.tokens)):
            assert not all(map(shut, responses)), f"{who.name} is shut out"
        else:
            assert all(map(shut, responses)), f"{who.name} gets in"
            assert after == before, f"{who.name} changes something"
            assert not any("Zq" in body(response) and "src=x" in body(response) for response in responses)

        if visitor.own_campaign and table.id in args and len(args) > 1:
            path = reverse(name, args=[other.id if argument == table.id else argument for argument in args])
            responses, after = visit(visitor.client, path)
            assert before - theirs <= after, f"{who.name} changes our object through their own campaign"
            assert not any("src=x" in body(response) for response in responses), f"{who.name} reads it"


def test_only_the_warden_can_use_a_command_or_dialog_that_is_not_for_players(table):
    table.start("Warehouse ambush")
    before = stored_rows()
    for name, command in registry.commands.items():
        if not command.players:
            reply = table.alice.send(message(name, stage=table.token)).json()
            assert reply["errors"] == {"": "That cannot be done from here."}, name
    for name, dialog in registry.dialogs.items():
        assert table.alice.get(f"dialog/{name}/").status_code == (200 if dialog.players else 404), name
    assert stored_rows() == before


async def converse(path, client, origin="http://table.test", say=""):
    """The first frame, or the reply to `say`; None if the socket is refused."""
    from config.asgi import application

    cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = [(b"host", b"table.test"), (b"origin", origin.encode()), (b"cookie", cookies.encode())]
    socket = WebsocketCommunicator(application, path, headers)
    try:
        if not (await socket.connect(timeout=20))[0]:
            return None
        frame = await socket.receive_json_from(timeout=20)
        if say:
            await socket.send_to(say)
            frame = await socket.receive_json_from(timeout=20)
        return frame
    finally:
        await socket.disconnect(timeout=20)


@pytest.mark.django_db(transaction=True)
def test_each_socket_opens_only_to_its_own_role_and_from_our_own_pages(make_table):
    assert sorted(str(pattern.pattern) for pattern in websocket_urlpatterns) == sorted(SOCKETS)
    table, other = make_table(), make_table()
    for route, allowed in SOCKETS.items():
        key = table.campaign.screen_token if allowed is SCREEN else table.id
        for who, visitor in visitors(table, other).items():
            path = "/" + route.replace("<slug:key>", visitor.tries(key, table.campaign))
            may = who in allowed or (allowed is SCREEN and who is WARDEN)
            assert (async_to_sync(converse)(path, visitor.client) is not None) is may, (route, who)
            assert async_to_sync(converse)(path, visitor.client, "http://table.test:81") is None
    assert async_to_sync(converse)("/nowhere/", table.warden.client) is None

    for name in registry.commands:
        reply = async_to_sync(converse)(f"{table.screen.path}socket/", table.screen.client, say=message(name))
        assert reply["errors"] == {"": "That cannot be done from here."}, name
