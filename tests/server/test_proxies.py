"""What is believed of a proxy, and what a visitor is told when one gets in the way."""

import asyncio
from ipaddress import ip_network

import pytest
from django.test import Client

from config.bench.browser import Browser
from config.origins import same_origin_only
from config.proxies import ADDRESS_COOKIE, behind_proxies

OWN, PUBLIC, OTHER = "127.0.0.1:8000", "https://table.test", "https://other.test"
REWRITTEN = {"x-forwarded-proto": "https", "x-forwarded-host": "table.test"}
OUR_PAGE = {"sec-fetch-site": "same-origin", "referer": f"{PUBLIC}/join/"}


def passed_on(headers, peer="127.0.0.1", kind="http"):
    """The origin that the application is given, and the cookie that is added. None if it is refused."""
    sent = []

    async def application(scope, receive, send):
        origin = f"{scope['scheme']}://{dict(scope['headers'])[b'host'].decode()}"
        await send({"type": "http.response.start", "headers": [], "origin": origin})

    async def send(message=None):
        sent.append(message)

    lines = [(name.encode(), value.encode()) for name, value in ({"host": OWN} | headers).items()]
    scope = {"type": kind, "scheme": "http", "client": [peer, 1], "headers": lines}
    guarded = same_origin_only(application) if kind == "websocket" else application
    asyncio.run(behind_proxies(guarded)(scope, send, send))
    cookie = dict(sent[-1].get("headers", [])).get(b"Set-Cookie", b"")
    return sent[-1].get("origin"), cookie.decode().partition(";")[0]


@pytest.mark.parametrize(
    ("headers", "origin"),
    [
        ({}, f"http://{OWN}"),
        ({"host": "[::1]:8000", "sec-fetch-site": "none"}, "http://[::1]:8000"),
        ({"host": "table.test", "x-forwarded-proto": "https"}, PUBLIC),
        ({"host": "table.test", "sec-fetch-site": "none"}, PUBLIC),
        ({"host": "table.test", "x-forwarded-proto": "http", "origin": PUBLIC}, PUBLIC),
        ({"host": "table.test", "x-forwarded-proto": "https", "origin": "http://table.test"}, PUBLIC),
        ({"x-forwarded-host": "table.test:81"}, "http://table.test:81"),
        (REWRITTEN, PUBLIC),
        ({"x-forwarded-proto": "HTTPS, http", "x-forwarded-host": "Table.test:443, inner"}, PUBLIC),
        (OUR_PAGE, PUBLIC),
        (REWRITTEN | {"sec-fetch-site": "same-origin", "origin": f"{PUBLIC}:8443"}, f"{PUBLIC}:8443"),
        (REWRITTEN | {"sec-fetch-site": "same-site", "origin": OTHER}, PUBLIC),
        ({"origin": OTHER, "cookie": f"{ADDRESS_COOKIE}={OTHER}:unsigned"}, f"http://{OWN}"),
    ],
)
def test_a_proxy_on_this_machine_is_believed_and_no_other(headers, origin):
    assert passed_on(headers)[0] == origin
    assert passed_on(headers, peer="192.0.2.1") == (f"http://{headers.get('host', OWN)}", "")


def test_named_proxies_take_the_place_of_loopback(settings):
    settings.TRUSTED_PROXIES = [ip_network("192.0.2.0/24")]
    assert passed_on(REWRITTEN, peer="192.0.2.1")[0] == PUBLIC
    assert passed_on(REWRITTEN)[0] == f"http://{OWN}"


def test_with_a_public_address_no_other_is_taken_up(settings):
    settings.PUBLIC_URL = PUBLIC
    assert passed_on(REWRITTEN)[0] == PUBLIC
    assert passed_on(REWRITTEN | {"x-forwarded-host": "other.test"})[0] == f"http://{OWN}"


def test_a_socket_opens_only_from_our_page_when_the_proxy_hides_its_address():
    _, cookie = passed_on(OUR_PAGE)
    assert passed_on({"origin": PUBLIC, "cookie": cookie}, kind="websocket")[0] == "wss://table.test"
    assert passed_on({"origin": OTHER, "cookie": cookie}, kind="websocket")[0] is None
    assert passed_on({"origin": PUBLIC}, kind="websocket")[0] is None
    assert passed_on(REWRITTEN | OUR_PAGE) == (PUBLIC, "")


@pytest.mark.parametrize(
    ("peer", "public", "site", "says"),
    [
        ("192.0.2.1", "", "same-origin", "add its address to FACEDOWN_PROXIES"),
        ("127.0.0.1", "", None, "send X-Forwarded-Host"),
        ("127.0.0.1", "http://table.test", None, "correct or unset FACEDOWN_PUBLIC_URL"),
        ("192.0.2.1", "", "cross-site", "That form has expired"),
    ],
)
def test_a_refused_form_names_what_mends_it(settings, peer, public, site, says):
    settings.PUBLIC_URL = public
    headers = {"Origin": OTHER} | ({"Sec-Fetch-Site": site} if site else {})
    response = Client(enforce_csrf_checks=True).post("/join/", headers=headers, REMOTE_ADDR=peer)
    assert (response.status_code, says in response.text, OTHER in response.text) == (403, True, False)


def test_a_refused_host_names_the_setting(client, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC, ["table.test"]
    assert "FACEDOWN_PUBLIC_URL" in client.get("/login/", headers={"Host": "other.test"}).text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("peer", "headers", "says"),
    [
        ("192.0.2.1", {"X-Forwarded-For": "192.0.2.9"}, "until it is in FACEDOWN_PROXIES"),
        ("127.0.0.1", {}, "until it sends X-Forwarded-For"),
    ],
)
def test_a_limit_that_a_proxy_makes_everyone_share_says_so(client, peer, headers, says):
    for _ in range(11):
        response = client.post("/join/", {"code": "AAAAAA"}, secure=True, headers=headers, REMOTE_ADDR=peer)
    assert (response.status_code, says in response.text) == (429, True)


def test_with_no_settings_each_visitor_of_a_tunnel_has_their_own_guesses(server):
    def guess(forwarded):
        return Browser(server.port).post("/join/", {"code": "AAAAAA"}, **{"X-Forwarded-For": forwarded})

    # The tunnel adds the last address. The visitor wrote any before it.
    assert [guess(f"198.51.100.{n}, 192.0.2.1").status for n in range(11)] == [200] * 10 + [429]
    assert guess("192.0.2.2").status == 200
