import pytest

from tests.browser.room import Room, chromium
from tests.browser.seeded import SeededServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("served")) as running:
        yield running


# Not for the whole session: the ORM refuses to work while Playwright's loop is running.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def room(server, browser):
    with Room(server, browser) as opened:
        yield opened
    assert opened.faults == []
    assert "Traceback" not in server.log
