from ipaddress import ip_network

import ifaddr
import pytest

from campaigns.accounts.addresses import client_address, phone_origin
from config.announce import greeting

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def laptop(monkeypatch, settings, tmp_path):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.LISTEN_HOST, settings.DATA_DIR = "0.0.0.0", tmp_path


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:8000", "http://10.0.0.7:8000"),
        ("127.0.0.1", "http://10.0.0.7"),
        ("[::1]:81", "http://10.0.0.7:81"),
        ("0.0.0.0:8000", "http://10.0.0.7:8000"),
        ("table.test:8000", "http://table.test:8000"),
    ],
)
def test_a_link_for_phones_never_says_localhost(rf, host, origin):
    assert phone_origin(rf.get("/", HTTP_HOST=host)) == origin


def test_a_link_made_through_a_proxy_on_localhost_leads_to_the_servers_own_port(rf):
    request = rf.get("/", secure=True, HTTP_HOST="localhost:8443", SERVER_PORT="8000")
    assert phone_origin(request) == "http://10.0.0.7:8000"


def test_no_lan_address_is_offered_that_the_server_does_not_listen_on(rf, settings):
    settings.LISTEN_HOST = "127.0.0.1"
    assert phone_origin(rf.get("/", HTTP_HOST="localhost:8000")) == "http://localhost:8000"


def test_the_public_address_comes_first(rf, settings):
    settings.PUBLIC_URL = "https://table.test"
    assert phone_origin(rf.get("/", HTTP_HOST="localhost")) == "https://table.test"


def test_the_terminal_gives_the_wi_fi_address_and_says_who_can_reach_it():
    text = greeting("0.0.0.0", 8000)
    assert "Phones:  http://10.0.0.7:8000/" in text
    assert "listens on the LAN" in text


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.9, nonsense", "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_speaks_for_someone_else(rf, settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client
